//! The web worker that reads a file. The page starts one for each file, and ends it afterwards.

mod file;

use std::io::BufReader;

use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::file::BlobFile;

/// An error thrown from here reaches the page as the worker's `error` event.
fn main() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let on_message = Closure::<dyn Fn(MessageEvent) -> Result<(), JsValue>>::new({
        let scope = scope.clone();
        move |event: MessageEvent| {
            // The file travels beside its job, as the browser's own handle, so it is never copied.
            let parts = js_sys::Array::from(&event.data());
            let file = BufReader::with_capacity(1 << 20, BlobFile::new(parts.get(1).dyn_into()?));
            let reply = sandtable_runtime::read_file(
                &serde_wasm_bindgen::from_value(parts.get(0))?,
                Box::new(file),
                sandtable_catalog::log,
            );
            scope.post_message(&serde_wasm_bindgen::to_value(&reply)?)
        }
    });
    scope.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    if let Err(error) = scope.post_message(&"Ready".into()) {
        wasm_bindgen::throw_val(error);
    }
}
