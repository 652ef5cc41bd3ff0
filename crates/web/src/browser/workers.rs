//! Real web workers, with every way in which one can fail turned into an action.

use gloo_events::EventListener;
use js_sys::Array;
use sandtable_model::ToWorker;
use wasm_bindgen::JsCast;
use web_sys::{Blob, ErrorEvent, MessageEvent, Worker};
use yew::Callback;

use super::root_attribute;
use crate::state::{Action, File};

pub(crate) struct Workers {
    running: Vec<(Worker, [EventListener; 3])>,
    act: Callback<Action>,
}

impl Workers {
    pub(crate) fn new(act: Callback<Action>) -> Self {
        Self { running: vec![], act }
    }

    pub(crate) fn spawn(&mut self) {
        let Ok(worker) = Worker::new(&root_attribute("data-worker").unwrap_or_default()) else {
            return self.act.emit(Action::WorkerFailed("the browser would not start it".into()));
        };
        let index = self.running.len();
        let listen = |kind: &'static str, action: fn(usize, &web_sys::Event) -> Action| {
            let act = self.act.clone();
            EventListener::new(&worker, kind, move |event| act.emit(action(index, event)))
        };
        let listeners = [
            listen("message", |index, event| {
                let data = event.unchecked_ref::<MessageEvent>().data();
                serde_wasm_bindgen::from_value(data)
                    .map_or_else(|_| garbled(), |news| Action::Heard(index, news))
            }),
            listen("messageerror", |_, _| garbled()),
            listen("error", |_, event| {
                let why = event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message);
                Action::WorkerFailed(why.unwrap_or_else(|| "its script did not load".into()))
            }),
        ];
        self.running.push((worker, listeners));
    }

    pub(crate) fn send(&self, index: usize, message: &ToWorker, file: Option<File>) {
        let Some((worker, _)) = self.running.get(index) else { return };
        let blob = file.and_then(|file| file.0.downcast_ref::<Blob>().cloned());
        let sent = serde_wasm_bindgen::to_value(message)
            .map(|data| worker.post_message(&Array::of2(&data, &blob.into())));
        if !matches!(sent, Ok(Ok(()))) {
            self.act.emit(garbled());
        }
    }

    pub(crate) fn terminate_all(&mut self) {
        self.running.drain(..).for_each(|(worker, _)| worker.terminate());
    }
}

fn garbled() -> Action {
    Action::WorkerFailed("a message was garbled".into())
}
