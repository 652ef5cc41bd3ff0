//! The page, drawn from the state.

mod alerts;
mod batch;
mod battle;
mod cards;
mod chart;
mod control;
mod cut_link;
mod download;
mod editor;
mod embedded;
mod event;
mod form;
mod header;
mod picker;
mod plot;
mod published;
mod reading;
mod remarks;
mod results;
mod row;
mod rules;
mod select;
mod share;
mod shelf;
mod study;
mod subject;
mod summary;
mod tabs;
mod trial;

use sandtable_report::Figure;
use sandtable_scenario::{Mark, Ruleset, View};
use yew::prelude::*;

use crate::browser;
use crate::state::{Action, State};

pub(crate) use download::{Downloads, Saver};

type Act = Callback<Action>;

pub(crate) fn page(state: &State, act: &Act) -> Html {
    let work = &state.work;
    let glance = (work.answer.is_none() && work.is_busy()).then(browser::glance).flatten();
    // The glance crate has escaped every text in it.
    let glance = glance.map(|html| Html::from_html_unchecked(html.into()));
    let glance = cut_link::question(state, act).or(glance);
    if let Some(embed) = &state.embed {
        return glance.map_or_else(
            || embedded::embedded(state, embed, act),
            |glance| html! { <main>{ glance }</main> },
        );
    }
    html! {
        <>
            <header::Header
                question={state.title().filter(|_| !state.is_doubted)}
                share={share::share(state, act)}
                shelf={state.link().map(|link| html! { <shelf::Shelf {link} suggestion={share::title(state)} rulesets={state.rulesets.clone()} act={act.clone()} /> })}
                act={act.clone()}
            />
            <main>{ glance.unwrap_or_else(|| desk(state, act)) }</main>
            <footer>{ "Every die is rolled in your own browser. Nothing is sent anywhere." }</footer>
        </>
    }
}

fn desk(state: &State, act: &Act) -> Html {
    let (work, editor) = (&state.work, editor::editor(state, act));
    // A script that has failed in every trial so far has no answer, but it can be read and replayed.
    // Nor has a battle with a faulty army, which is mended under its own tab.
    let failed = work.setup.as_ref().filter(|setup| work.failure.is_some() || setup.map.is_some());
    let setup = work.answer.as_ref().map(|answer| &answer.setup).or(failed);
    let panel = match &state.view {
        View::Results => results::results(state, act),
        View::Armies => battle::armies(state, act).unwrap_or_else(|| results::results(state, act)),
        View::Trial(pick) => trial::trial(state, pick, act),
        View::Rules => rules::rules(state, act),
        View::Compare | View::Sweep | View::Balance | View::Sensitivity | View::Playtests => {
            study::panel(state, act)
        }
    };
    html! {
        <>
            { picker::picker(state, act) }
            { alerts::page_alerts(state, act) }
            <div class={classes!("desk", editor.is_some().then_some("editing"))}>
                <div class="bench">
                    { editor }
                    <div class="bench">{ form::form(state, act) }</div>
                </div>
                <section id="results" aria-label="Results" aria-busy={state.is_busy().to_string()}>
                    { summary::summary(state, act) }
                    { batch::method(state, act) }
                    <div class="unpinned">{ work.answer.as_ref().filter(|_| !state.is_editing).and_then(|answer| remarks::warnings(&answer.setup)) }</div>
                    { published::of_preset(state) }
                    if let Some(setup) = setup {
                        <tabs::Tabs
                            view={state.view.clone()}
                            trial={setup.trial.one.clone()}
                            has_armies={setup.map.is_some()}
                            jumps={state.jumps}
                            has_landed={state.has_landed}
                            act={act.clone()}
                        >
                            { panel }
                        </tabs::Tabs>
                    } else if state.view == View::Rules && work.failure.is_some() {
                        <div class="details">{ panel }</div>
                    }
                </section>
            </div>
        </>
    }
}

/// A handler that sends one action, whatever the event.
fn sends<E: 'static>(act: &Act, action: impl Fn() -> Action + 'static) -> Callback<E> {
    act.reform(move |_| action())
}

fn credit(state: &State) -> String {
    let words = |(ruleset, _): (&Ruleset, _)| {
        format!("An unofficial model of {}, by {}.", ruleset.title, ruleset.designer)
    };
    let script = || Some(format!("From a script: {}.", state.title()?));
    state.experiment().map(words).or_else(script).unwrap_or_default()
}

fn on_enter(submit: &Callback<()>) -> Callback<KeyboardEvent> {
    let submit = submit.clone();
    Callback::from(move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            submit.emit(());
        }
    })
}

fn figure(figure: &Figure) -> Html {
    html! {
        <>
            { &figure.text }
            if let Some(margin) = &figure.margin {
                <span class="margin">{ format!(" {margin}") }</span>
            }
        </>
    }
}

fn badge(mark: Mark) -> Html {
    let class = classes!("mark", (mark != Mark::Stated).then_some("ours"));
    html! { <span {class} title={mark.meaning()}>{ mark.label() }</span> }
}

/// Each different item, in the order first met.
fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = vec![];
    for item in items {
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen
}
