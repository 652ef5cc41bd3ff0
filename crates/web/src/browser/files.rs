//! Files and pasted text, as handles that a worker can read.

use std::rc::Rc;

use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, FileList};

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

pub(crate) fn block(text: &JsValue) -> Option<(String, File)> {
    let blob = Blob::new_with_str_sequence(&Array::of1(text)).ok()?;
    Some(("Pasted text".to_owned(), File(Rc::new(blob))))
}

/// An address that holds a small CSV file, for a link that downloads it.
pub(crate) fn csv_address(text: &str) -> String {
    format!("data:text/csv;charset=utf-8,{}", String::from(js_sys::encode_uri_component(text)))
}
