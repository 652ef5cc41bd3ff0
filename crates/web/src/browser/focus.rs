//! Where the keyboard is.

use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement};

use super::{element, window};

const USABLE: &str =
    "input:not([type=range], :disabled), select, textarea, button:not(:disabled, [tabindex='-1'])";

/// `None` if nothing has the focus.
fn active() -> Option<Element> {
    window().document()?.active_element().filter(|active| active.tag_name() != "BODY")
}

pub(crate) fn focus(id: &str) {
    element(id).into_iter().for_each(|element| _ = element.unchecked_into::<HtmlElement>().focus());
}

/// Moves the focus if it is within `group`, or was lost with an element that has gone.
pub(crate) fn focus_if_free(id: &str, group: &Element) {
    if active().is_none_or(|active| group.contains(Some(&active))) {
        focus(id);
    }
}

/// The button that the keyboard is on, and all that holds it.
#[derive(Default)]
pub(crate) struct FocusKeeper(Vec<Element>);

impl FocusKeeper {
    /// Yew may take another message between removing a button and saying that it has drawn.
    pub(crate) fn renew(&mut self) {
        if self.0.first().is_some_and(is_gone) {
            return;
        }
        let button =
            active().filter(|active| active.matches("button:focus-visible").unwrap_or(false));
        self.0 = std::iter::successors(button, |element| element.parent_element()).collect();
    }

    /// A button such as Remove goes when it is used. The nearest control then takes its focus.
    pub(crate) fn keep(self) {
        let Some((button, holders)) = self.0.split_first() else { return };
        if !is_gone(button) || active().is_some_and(|active| active != *button) {
            return;
        }
        let mut holders = holders.iter().filter(|holder| holder.is_connected());
        if let Some(nearest) = holders.find_map(|holder| holder.query_selector(USABLE).ok()?) {
            let options = FocusOptions::new();
            options.set_prevent_scroll(true);
            _ = nearest.unchecked_into::<HtmlElement>().focus_with_options(&options);
        }
    }
}

fn is_gone(button: &Element) -> bool {
    !button.is_connected() || button.has_attribute("disabled")
}
