//! Files and pasted text, as handles that a worker can read.

use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, DragEvent, Event, EventInit, FileList, HtmlInputElement};
use yew::Callback;

use super::window;
use crate::state::File;

/// Each with its name.
pub(crate) fn chosen_files(list: Option<FileList>) -> Vec<(String, File)> {
    let files = list.iter().flat_map(|list| (0..list.length()).filter_map(|at| list.get(at)));
    files.map(|file| (file.name(), File(Rc::new(Blob::from(file))))).collect()
}

/// The clipboard's files, or else its text. The text stays in the browser, however long it is.
pub(crate) fn pasted(event: &web_sys::Event) -> Vec<(String, File)> {
    let Some(data) =
        event.dyn_ref::<web_sys::ClipboardEvent>().and_then(|event| event.clipboard_data())
    else {
        return vec![];
    };
    let get = js_sys::Reflect::get(&data, &"getData".into())
        .ok()
        .and_then(|get| get.dyn_into::<js_sys::Function>().ok());
    let text = get.and_then(|get| get.call1(&data, &"text/plain".into()).ok());
    // A spreadsheet offers a picture of its cells too, so text comes first.
    text.filter(JsValue::is_truthy)
        .and_then(|text| block(&text))
        .map_or_else(|| chosen_files(data.files()), |block| vec![block])
}

pub(crate) fn pasted_text(event: &Event) -> Option<String> {
    event.dyn_ref::<web_sys::ClipboardEvent>()?.clipboard_data()?.get_data("text/plain").ok()
}

pub(crate) fn block(text: &JsValue) -> Option<(String, File)> {
    let blob = Blob::new_with_str_sequence(&Array::of1(text)).ok()?;
    Some(("Pasted text".to_owned(), File(Rc::new(blob))))
}

/// A file that is dropped anywhere goes to the first chooser on the page. The browser would leave for it.
pub(crate) fn catch_dropped_files(has_no_place: Callback<()>) -> [EventListener; 2] {
    let hand_over = |files: Option<FileList>| {
        let chooser: HtmlInputElement =
            window().document()?.query_selector("input[type=file]").ok()??.unchecked_into();
        let options = EventInit::new();
        options.set_bubbles(true);
        chooser.set_files(files.as_ref());
        chooser.dispatch_event(&Event::new_with_event_init_dict("change", &options).ok()?).ok()
    };
    ["dragover", "drop"].map(|kind| {
        let has_no_place = has_no_place.clone();
        EventListener::new_with_options(
            &window(),
            kind,
            EventListenerOptions::enable_prevent_default(),
            move |event| {
                let data = event.dyn_ref::<DragEvent>().and_then(DragEvent::data_transfer);
                if let Some(data) = data.filter(|data| {
                    data.types().includes(&"Files".into(), 0) && !event.default_prevented()
                }) {
                    event.prevent_default();
                    if kind == "drop" && hand_over(data.files()).is_none() {
                        has_no_place.emit(());
                    }
                }
            },
        )
    })
}
