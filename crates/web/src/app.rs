//! Joins the reducer to the browser: events go in, effects come out.

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use yew::prelude::*;

use crate::browser::{self, Address, Download, Foothold, Workers};
use crate::state::{Action, Effect, State, TICK_MS};
use crate::view;

pub(crate) struct App {
    state: State,
    act: Callback<Action>,
    workers: Workers,
    address: Address,
    save: view::Saver,
    /// Runs only while something is awaited.
    clock: Option<Interval>,
    foothold: Foothold,
    _on_navigation: EventListener,
}

impl Component for App {
    type Message = Action;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let act = context.link().callback(|action| action);
        act.emit(Action::Arrived(Address::fragment()));
        Self {
            state: State::new(browser::cores()),
            workers: Workers::new(act.clone()),
            address: Address::default(),
            save: view::Saver::default(),
            clock: None,
            foothold: Foothold::default(),
            _on_navigation: Address::on_navigation(act.reform(Action::Arrived)),
            act,
        }
    }

    fn update(&mut self, _: &Context<Self>, action: Action) -> bool {
        let (has_arrived, now) = (matches!(action, Action::Arrived(_)), js_sys::Date::now());
        if has_arrived {
            self.address = Address::default();
        }
        let changed = self.state.apply(action, now);
        if has_arrived && Address::has_editor() {
            self.state.apply(Action::ReopenEditor, now);
        }
        for effect in self.state.take_effects() {
            match effect {
                Effect::Spawn => self.workers.spawn(),
                Effect::Send(worker, message, file) => self.workers.send(worker, &message, file),
                Effect::TerminateAll => self.workers.terminate_all(),
                Effect::SaveTrials(csv) => self.save.save(Download::new("trials", "csv", csv)),
                Effect::KeepDraft { text, was } => browser::shelf::keep_draft(&text, &was),
                Effect::Push(fragment) => self.address.push(fragment),
                Effect::Replace(fragment) => self.address.replace(fragment),
            }
        }
        let is_written = self.address.write(self.state.is_editing);
        if is_written && !self.state.is_waiting() {
            self.clock = None;
        } else if self.clock.is_none() {
            let act = self.act.clone();
            self.clock = Some(Interval::new(TICK_MS, move || act.emit(Action::Tick)));
        }
        self.foothold.renew();
        changed
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        std::mem::take(&mut self.foothold).keep();
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! { <view::Downloads save={self.save.clone()}>{ view::page(&self.state, &self.act) }</view::Downloads> }
    }
}
