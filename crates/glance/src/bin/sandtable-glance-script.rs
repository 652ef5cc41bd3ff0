//! The first answer to a script.

use sandtable_glance::{draw, scenario};
use wasm_bindgen::prelude::wasm_bindgen;

fn main() {}

#[wasm_bindgen]
pub fn glance(fragment: &str, width: u32, is_dark: bool) -> Option<String> {
    draw(&sandtable_language::open(&scenario(fragment)?).ok()?, width, is_dark)
}

#[cfg(test)]
mod tests {
    use sandtable_scenario::{Link, Scenario, View};

    use super::*;

    fn of(rules: &str) -> Option<String> {
        glance(&Link::new(Scenario::script(rules), View::Results).to_string(), 328, false)
    }

    #[test]
    fn every_example_has_a_first_answer_and_a_chart() {
        for example in sandtable_catalog::gallery() {
            assert!(of(&example.rules).is_some_and(|html| html.contains("<svg")), "{}", example.id);
        }
    }

    #[test]
    fn labels_stay_text_and_a_faulty_script_is_left_to_the_page() {
        let html = of("x = d6\nmeasure m = x \"<img src=x>\"").unwrap();
        assert!(html.contains("&lt;img src=x&gt;") && !html.contains("<img"));
        assert_eq!(
            ["x = ", "while True: pass", "x = 1 // (d6 - 1)\nmeasure m = x"].map(of),
            [None, None, None]
        );
    }
}
