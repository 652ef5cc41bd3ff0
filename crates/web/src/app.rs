//! Joins the reducer to the browser: events go in, effects come out.

use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use sandtable_runtime::TICK_MS;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser::{self, Address, Download, FocusKeeper, Workers};
use crate::parts::Code;
use crate::state::{Action, Effect, State};
use crate::view;

pub(crate) struct App {
    state: State,
    act: Callback<Action>,
    code: Rc<Code>,
    workers: Workers,
    address: Address,
    save: view::Saver,
    /// Runs only while something is awaited.
    clock: Option<Interval>,
    focus_keeper: FocusKeeper,
    _listeners: Vec<EventListener>,
}

impl App {
    fn carry_out(&mut self, effect: Effect) {
        let act = self.act.clone();
        match effect {
            Effect::Pool(command) => self.workers.obey(command),
            Effect::Fetch(part) => {
                let code = self.code.clone();
                spawn_local(async move { code.fetch(part, &act).await });
            }
            Effect::Playtests(effect) => self.code.carry_out(effect, act),
            Effect::Save { title, extension, text } => {
                self.save.save(Download::new(&title, extension, text))
            }
            Effect::KeepDraft { text, was } => browser::drafts::keep(&text, was.as_deref()),
            Effect::OpenWhole(fragment) => Address::open_beside(&fragment),
            Effect::Push(fragment) => self.address.push(fragment),
            Effect::Replace(fragment) => self.address.replace(fragment),
        }
    }
}

impl Component for App {
    type Message = Action;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let act = context.link().callback(|action| action);
        act.emit(Action::Arrived(Address::fragment()));
        let mut listeners = vec![
            Address::on_navigation(act.reform(Action::Arrived)),
            browser::ignore_second_clicks(),
        ];
        listeners.extend(browser::catch_dropped_files(act.reform(|()| {
            Action::Notify(Some(
                "To open a file, drop it while Shelf, Playtests or Armies is open.".to_owned(),
            ))
        })));
        Self {
            state: State::new(browser::catalog(), browser::cores()),
            code: Rc::default(),
            workers: Workers::new(act.clone()),
            address: Address::default(),
            save: view::Saver::default(),
            clock: None,
            focus_keeper: FocusKeeper::default(),
            _listeners: listeners,
            act,
        }
    }

    fn update(&mut self, _: &Context<Self>, action: Action) -> bool {
        let (has_arrived, now) = (matches!(action, Action::Arrived(_)), js_sys::Date::now());
        if has_arrived {
            self.address = Address::default();
        }
        if matches!(action, Action::WorkerFailed(_)) {
            browser::reload_if_outdated();
        }
        let changed = self.state.apply(action, now);
        if has_arrived && Address::has_editor() {
            self.state.apply(Action::ReopenEditor, now);
        }
        for effect in self.state.take_effects() {
            self.carry_out(effect);
        }
        let is_written = self.address.write(self.state.is_editing);
        if is_written && !self.state.is_waiting() {
            self.clock = None;
        } else if self.clock.is_none() {
            let act = self.act.clone();
            self.clock = Some(Interval::new(TICK_MS, move || act.emit(Action::Tick)));
        }
        let work = &self.state.work;
        let setup = work.answer.as_ref().map(|answer| &answer.setup).or(work.setup.as_ref());
        browser::swap_colours(setup.is_some_and(|setup| setup.swaps_colours()));
        self.focus_keeper.renew();
        changed
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        std::mem::take(&mut self.focus_keeper).keep();
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! { <view::Downloads save={self.save.clone()}>{ view::page(&self.state, self.code.views(), &self.act) }</view::Downloads> }
    }
}
