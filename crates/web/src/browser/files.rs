//! Files and pasted text, as handles that a worker can read.

use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use sandtable_model::text;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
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

/// A small file's text, in any of the encodings that editors save.
pub(crate) async fn read_text(file: &File, most_bytes: usize) -> Result<String, String> {
    let unreadable = || "It cannot be read.".to_owned();
    let blob = file.0.downcast_ref::<Blob>().ok_or_else(unreadable)?;
    if blob.size() > most_bytes as f64 {
        return Err(format!("It is over the limit of {} KB.", most_bytes / 1024));
    }
    let bytes =
        Uint8Array::new(&JsFuture::from(blob.array_buffer()).await.map_err(|_| unreadable())?)
            .to_vec();
    text::from_file(&bytes).map_err(|problem| problem.to_string())
}
