//! Real web workers, with every way in which one can fail turned into an action.

use std::collections::BTreeMap;

use gloo_events::EventListener;
use sandtable_runtime::{Command, ToWorker, WorkerId};
use wasm_bindgen::JsCast;
use web_sys::{ErrorEvent, MessageEvent, Worker};
use yew::Callback;

use super::boot::start_worker;
use crate::state::Action;

pub(crate) struct Workers {
    running: BTreeMap<WorkerId, (Worker, [EventListener; 3])>,
    act: Callback<Action>,
}

impl Workers {
    pub(crate) fn new(act: Callback<Action>) -> Self {
        Self { running: BTreeMap::new(), act }
    }

    pub(crate) fn obey(&mut self, command: Command) {
        match command {
            Command::Spawn(id, ruleset) => self.spawn(id, &ruleset),
            Command::Send(id, message) => self.send(id, &message),
            Command::Terminate(id) => {
                self.running.remove(&id).iter().for_each(|(worker, _)| worker.terminate())
            }
        }
    }

    fn spawn(&mut self, id: WorkerId, ruleset: &str) {
        let Ok(worker) = start_worker(&format!("worker-{ruleset}")) else {
            return self.act.emit(Action::WorkerFailed("the browser would not start it".into()));
        };
        let listen = |kind: &'static str, action: fn(WorkerId, &web_sys::Event) -> Action| {
            let act = self.act.clone();
            EventListener::new(&worker, kind, move |event| act.emit(action(id, event)))
        };
        let listeners = [
            listen("message", |id, event| {
                let data = event.unchecked_ref::<MessageEvent>().data();
                serde_wasm_bindgen::from_value(data)
                    .map_or_else(|_| garbled(), |news| Action::Heard(id, news))
            }),
            listen("messageerror", |_, _| garbled()),
            listen("error", |_, event| {
                let why = event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message);
                Action::WorkerFailed(why.unwrap_or_else(|| "its script did not load".into()))
            }),
        ];
        self.running.insert(id, (worker, listeners));
    }

    fn send(&self, id: WorkerId, message: &ToWorker) {
        let Some((worker, _)) = self.running.get(&id) else { return };
        if !serde_wasm_bindgen::to_value(message)
            .is_ok_and(|data| worker.post_message(&data).is_ok())
        {
            self.act.emit(garbled());
        }
    }
}

fn garbled() -> Action {
    Action::WorkerFailed("a message was garbled".into())
}
