//! All that touches the browser, apart from drawing.

mod address;
mod files;
mod hooks;
mod workers;

use js_sys::Reflect;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition, Window};

pub(crate) use address::Address;
pub(crate) use files::{block, chosen_files, csv_address, pasted};
pub(crate) use hooks::{use_theme, use_width};
pub(crate) use workers::Workers;

fn window() -> Window {
    web_sys::window().expect_throw("the page runs in a window")
}

pub(crate) fn element(id: &str) -> Option<Element> {
    window().document()?.get_element_by_id(id)
}

pub(crate) fn cores() -> usize {
    window().navigator().hardware_concurrency() as usize
}

/// Whether the form stands beside the results. The style sheet has the same width.
pub(crate) fn is_wide() -> bool {
    window().match_media("(min-width: 860px)").ok().flatten().is_some_and(|query| query.matches())
}

/// Brings an element into view, if it is not well in view already.
pub(crate) fn reveal(element: &Element) {
    let height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or(0.0);
    let top = element.get_bounding_client_rect().top();
    if !(height * 0.2..height * 0.7).contains(&top) {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Start);
        element.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

/// Moves the focus if it is within `group`, or was lost with an element that has gone.
pub(crate) fn focus_if_free(id: &str, group: &Element) {
    let active = window().document().and_then(|document| document.active_element());
    let is_free =
        active.is_none_or(|active| active.tag_name() == "BODY" || group.contains(Some(&active)));
    if let (Some(element), true) = (element(id), is_free) {
        let _ = element.unchecked_into::<HtmlElement>().focus();
    }
}

pub(crate) fn set_title(title: &str) {
    window().document().iter().for_each(|document| document.set_title(title));
}

/// False where the browser refuses, as on a plain `http` page or in a frame.
pub(crate) async fn copy(text: &str) -> bool {
    let navigator = window().navigator();
    Reflect::has(&navigator, &"clipboard".into()).unwrap_or(false)
        && JsFuture::from(navigator.clipboard().write_text(text)).await.is_ok()
}
