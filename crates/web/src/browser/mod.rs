//! All that touches the browser, apart from drawing.

mod address;
mod boot;
mod clicks;
pub(crate) mod drafts;
mod editor;
mod files;
mod focus;
mod hooks;
mod reader;
mod saving;
pub(crate) mod shelf;
pub(crate) mod sources;
pub(crate) mod storage;
mod workers;

use js_sys::Reflect;
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition, Window};

pub(crate) use address::Address;
pub(crate) use boot::catalog;
pub(crate) use clicks::ignore_second_clicks;
pub(crate) use editor::{Editor, Underline};
pub(crate) use files::{block, catch_dropped_files, chosen_files, pasted, pasted_text};
pub(crate) use focus::{FocusKeeper, focus, focus_if_free};
pub(crate) use hooks::{use_still_under_touch, use_theme, use_typed, use_width};
pub(crate) use reader::{NO_READER, read, read_text};
pub(crate) use saving::{Download, single_file, table_as_csv};
pub(crate) use workers::Workers;

fn window() -> Window {
    web_sys::window().expect_throw("the page runs in a window")
}

pub(crate) fn element(id: &str) -> Option<Element> {
    window().document()?.get_element_by_id(id)
}

fn root_attribute(name: &str) -> Option<String> {
    window().document()?.document_element()?.get_attribute(name)
}

const SWAPPED: &str = "data-swapped";

/// The style sheet and the charts both take the sides' colours from this.
pub(crate) fn swap_colours(is_swapped: bool) {
    if let Some(root) = window().document().and_then(|document| document.document_element()) {
        _ = root.toggle_attribute_with_force(SWAPPED, is_swapped);
    }
}

pub(crate) fn colours_are_swapped() -> bool {
    root_attribute(SWAPPED).is_some()
}

/// What the build, or a download, wrote into the page.
fn meta(name: &str) -> Option<String> {
    let tag = window().document()?.query_selector(&format!("meta[name={name}]")).ok()??;
    tag.get_attribute("content").filter(|content| !content.is_empty())
}

/// The page's own text, if it is the single file.
fn own_source() -> Option<JsValue> {
    Reflect::get(&window(), &"sandtableSource".into()).ok().filter(JsValue::is_string)
}

/// A new release takes the last one's files away. guard.js looks for one when it hears this.
pub(crate) fn reload_if_outdated() {
    web_sys::Event::new("sandtable-missing")
        .iter()
        .for_each(|event| _ = window().dispatch_event(event));
}

pub(crate) fn is_single_file() -> bool {
    own_source().is_some()
}

pub(crate) fn is_framed() -> bool {
    window().top().ok().flatten().is_none_or(|top| top != window())
}

/// An embed makes do with one, since a blog may hold several.
pub(crate) fn cores() -> usize {
    if root_attribute("data-embedded").is_some() {
        1
    } else {
        window().navigator().hardware_concurrency() as usize
    }
}

/// The single file has its icon inside it.
pub(crate) fn icon() -> Option<String> {
    window().document()?.query_selector("link[rel=icon]").ok()??.get_attribute("href")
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

/// Scrolls as little as brings all of an element into view.
pub(crate) fn reveal_whole(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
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
