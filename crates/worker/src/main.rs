//! The web worker: takes jobs from the page, and works on them a slice at a time.

mod file;
mod queue;

use std::cell::RefCell;
use std::io::BufReader;
use std::rc::Rc;

use sandtable_model::FromWorker;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel, MessageEvent};

use crate::file::BlobFile;
use crate::queue::Queue;

type Handler = Closure<dyn Fn(MessageEvent) -> Result<(), JsValue>>;

/// An error thrown from here reaches the page as the worker's `error` event.
fn main() {
    if let Err(error) = serve() {
        wasm_bindgen::throw_val(error);
    }
}

fn serve() -> Result<(), JsValue> {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let clock = scope.performance().ok_or("this browser has no clock")?;
    // A message to ourselves lets the page's messages in between slices, with no timer's delay.
    let alarm = MessageChannel::new()?;
    let queue = Rc::new(RefCell::new(Queue::default()));

    let on_message = Handler::new({
        let (queue, alarm) = (queue.clone(), alarm.port1());
        move |event: MessageEvent| {
            let mut queue = queue.borrow_mut();
            // A file travels beside its message, as the browser's own handle, so it is never copied.
            let parts = js_sys::Array::from(&event.data());
            let file =
                parts.get(1).dyn_into().ok().map(|blob| {
                    Box::new(BufReader::with_capacity(1 << 20, BlobFile::new(blob))) as _
                });
            queue.receive(serde_wasm_bindgen::from_value(parts.get(0))?, file);
            if queue.needs_waking() { alarm.post_message(&JsValue::NULL) } else { Ok(()) }
        }
    });
    let on_alarm = Handler::new({
        let (scope, alarm) = (scope.clone(), alarm.port1());
        move |_| {
            let mut queue = queue.borrow_mut();
            if let Some(news) = queue.work(|| clock.now()) {
                send(&scope, &news)?;
            }
            if queue.needs_waking() { alarm.post_message(&JsValue::NULL) } else { Ok(()) }
        }
    });
    scope.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    alarm.port2().set_onmessage(Some(on_alarm.into_js_value().unchecked_ref()));
    send(&scope, &FromWorker::Ready(sandtable_catalog::rulesets(), sandtable_catalog::gallery()))
}

fn send(scope: &DedicatedWorkerGlobalScope, news: &FromWorker) -> Result<(), JsValue> {
    scope.post_message(&serde_wasm_bindgen::to_value(news)?)
}
