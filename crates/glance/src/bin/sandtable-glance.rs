//! The first answer to a built-in game.

use sandtable_glance::{draw, scenario};
use sandtable_scenario::Scenario;
use wasm_bindgen::prelude::wasm_bindgen;

fn main() {}

#[wasm_bindgen]
pub fn glance(fragment: &str, width: u32, is_dark: bool) -> Option<String> {
    let scenario = match fragment {
        "" => Scenario::new(sandtable_catalog::first_experiment()),
        _ => scenario(fragment)?,
    };
    draw(&sandtable_catalog::open_built_in(&scenario).ok()?, width, is_dark)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_has_a_first_answer_and_a_chart() {
        for about in
            sandtable_catalog::rulesets().into_iter().flat_map(|ruleset| ruleset.experiments)
        {
            let html = glance(&format!("#v1/{}?engine=2", about.id), 328, false);
            assert!(html.is_some_and(|html| html.contains("<svg")), "{}", about.id);
        }
        assert!(glance("", 328, true).unwrap().contains(">61.2%</strong> of fights"));
    }

    #[test]
    fn names_stay_text_and_a_doubtful_link_is_left_to_the_page() {
        let firefight =
            |query: &str| glance(&format!("#v1/ordre-mixte/firefight?{query}"), 328, false);
        let html = firefight("a.name=<img+src=x>&engine=2").unwrap();
        assert!(html.contains("&lt;img src=x&gt; wins") && !html.contains("<img"));
        assert_eq!(
            [firefight("a.ce=44"), firefight("a.ce=0&engine=2"), firefight("a.ec=4&engine=2")],
            [None, None, None]
        );
    }
}
