//! The web worker: takes jobs from the page, and works on them a slice at a time.

mod queue;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use sandtable_engine::Library;
pub use sandtable_runtime::Job;
use sandtable_runtime::{FromWorker, ToWorker};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel, MessageEvent};

use crate::queue::Queue;

type Handler = Closure<dyn Fn(MessageEvent) -> Result<(), JsValue>>;

/// The `main` of each worker. An error thrown from here reaches the page as the worker's `error` event.
pub fn serve(library: &'static dyn Library) {
    serve_in_parts(library, async |_| true);
}

/// `fetch` gets whatever code a job needs before it starts, and says whether that has come.
pub fn serve_in_parts(
    library: &'static dyn Library,
    fetch: impl AsyncFn(&Job) -> bool + Copy + 'static,
) {
    listen(library, fetch).unwrap_or_else(|error| wasm_bindgen::throw_val(error));
}

fn listen(
    library: &'static dyn Library,
    fetch: impl AsyncFn(&Job) -> bool + Copy + 'static,
) -> Result<(), JsValue> {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let clock = scope.performance().ok_or("this browser has no clock")?;
    // A message to ourselves lets the page's messages in between slices, with no timer's delay.
    let alarm = MessageChannel::new()?;
    let queue = Rc::new(RefCell::new(Queue::default()));

    let on_message = Handler::new({
        let (queue, alarm) = (queue.clone(), alarm.port1());
        // Messages wait here while code is fetched, so that they keep their order.
        let (inbox, is_fetching) =
            (Rc::new(RefCell::new(VecDeque::new())), Rc::new(Cell::new(false)));
        move |event: MessageEvent| {
            inbox.borrow_mut().push_back(serde_wasm_bindgen::from_value(event.data())?);
            if is_fetching.replace(true) {
                return Ok(());
            }
            let (queue, alarm, inbox, is_fetching) =
                (queue.clone(), alarm.clone(), inbox.clone(), is_fetching.clone());
            wasm_bindgen_futures::spawn_local(async move {
                let next = || inbox.borrow_mut().pop_front();
                while let Some(message) = next() {
                    if let ToWorker::Start { job, .. } = &message
                        && !fetch(job).await
                    {
                        // The page has been told, and ends this worker.
                        return;
                    }
                    queue.borrow_mut().receive(library, message);
                    if queue.borrow_mut().needs_waking() {
                        _ = alarm.post_message(&JsValue::NULL);
                    }
                }
                is_fetching.set(false);
            });
            Ok(())
        }
    });
    let on_alarm = Handler::new({
        let (scope, alarm, told) = (scope.clone(), alarm.port1(), Cell::new(0));
        move |_| {
            let mut queue = queue.borrow_mut();
            let (news, held) = (queue.work(|| clock.now()), megabytes());
            if told.replace(held) != held {
                send(&scope, &FromWorker::Holds(held))?;
            }
            news.iter().try_for_each(|news| send(&scope, news))?;
            if queue.needs_waking() { alarm.post_message(&JsValue::NULL) } else { Ok(()) }
        }
    });
    scope.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    alarm.port2().set_onmessage(Some(on_alarm.into_js_value().unchecked_ref()));
    send(&scope, &FromWorker::Ready(library.abouts()))
}

fn megabytes() -> u32 {
    let memory = wasm_bindgen::memory().unchecked_into::<js_sys::WebAssembly::Memory>();
    memory.buffer().unchecked_into::<js_sys::ArrayBuffer>().byte_length().div_ceil(1 << 20)
}

fn send(scope: &DedicatedWorkerGlobalScope, news: &FromWorker) -> Result<(), JsValue> {
    scope.post_message(&serde_wasm_bindgen::to_value(news)?)
}
