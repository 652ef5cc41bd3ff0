//! The page, drawn from the state.

mod alerts;
mod answer_chart;
mod army;
mod batch;
mod battle;
mod cards;
mod chart;
mod choices;
mod control;
mod cut_link;
mod dice_page;
mod download;
mod editor;
mod embedded;
mod event;
mod form;
mod header;
mod late;
mod lists;
mod picker;
mod play;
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
mod ticks;
mod tracks;
mod trial;
mod widgets;

use sandtable_report::Figure;
use sandtable_scenario::{Mark, Pick, Ruleset, View};
use yew::prelude::*;

use crate::state::{Action, Part, State};

pub(crate) use download::{Downloads, Saver};
pub(crate) use late::{Draw, LateViews, PanelViews, StudyViews};

type Act = Callback<Action>;

pub(crate) const STUDY_VIEWS: StudyViews =
    StudyViews { tab: study::panel, embedded: study::embedded };

pub(crate) const DICE_PAGE: Draw = dice_page::dice_page;

pub(crate) const TRACKS: Draw = tracks::tracks;

pub(crate) const PANEL_VIEWS: PanelViews = PanelViews {
    tab: |state, act| match &state.view {
        View::Choices => choices::choices(state, act),
        View::Trial(Pick::Played(moves)) => play::play(state, moves, act),
        View::Trial(pick) => trial::trial(state, pick, act),
        View::Rules => rules::rules(state, act),
        View::Roster => lists::roster(state, act),
        _ => battle::armies(state, act).unwrap_or_else(|| results::results(state, None, act)),
    },
    editor: |state, act| editor::editor(state, act).unwrap_or_default(),
    share: |state, act| share::share(state, act).unwrap_or_default(),
    shelf: |state, act| {
        let shelf = |link| html! { <shelf::Shelf {link} suggestion={share::title(state)} rulesets={state.rulesets.clone()} act={act.clone()} /> };
        state.link().map(shelf).unwrap_or_default()
    },
};

pub(crate) fn page(state: &State, late: LateViews, act: &Act) -> Html {
    let doubt = cut_link::question(state, act);
    if let Some(embed) = &state.embed {
        return doubt.map_or_else(
            || embedded::embedded(state, embed, late, act),
            |doubt| html! { <main>{ doubt }</main> },
        );
    }
    html! {
        <>
            <header::Header
                question={state.title().filter(|_| !state.is_doubted)}
                share={(!state.is_doubted).then(|| late.panel(|it| it.share, state, act))}
                shelf={(!state.is_doubted).then(|| late.panel(|it| it.shelf, state, act))}
                act={act.clone()}
            />
            <main>{ doubt.unwrap_or_else(|| desk(state, late, act)) }</main>
            <footer>{ "Every die is rolled in your own browser. Nothing is sent anywhere." }</footer>
        </>
    }
}

fn desk(state: &State, late: LateViews, act: &Act) -> Html {
    if state.is_on_the_dice_page() && !state.is_starting_from_a_sheet() {
        return html! { <>{ picker::picker(state, act) }{ alerts::page_alerts(state, act) }{ late.dice_page(state, act) }</> };
    }
    if state.is_starting_from_a_sheet() {
        return html! { <>{ picker::picker(state, act) }{ alerts::page_alerts(state, act) }{ late.panel(|it| it.tab, state, act) }</> };
    }
    let (work, is_editing) = (&state.work, state.is_editing && state.script().is_some());
    let editor = is_editing.then(|| late.panel(|it| it.editor, state, act));
    // A script that has failed in every trial so far has no answer, but it can be read and replayed.
    // Nor has a scenario with a faulty list, which is mended under its own tab.
    let failed =
        work.setup.as_ref().filter(|setup| work.failure.is_some() || !setup.lists.is_empty());
    let setup = work.answer.as_ref().map(|answer| &answer.setup).or(failed);
    let panel = match Part::of(&state.view) {
        None | Some(Part::DicePage | Part::Tracks) => {
            let has_tracks = setup.is_some_and(|setup| !setup.tracks.is_empty());
            results::results(state, has_tracks.then(|| late.tracks(state, act)), act)
        }
        Some(Part::Panels) => late.panel(|it| it.tab, state, act),
        Some(Part::Studies) => late.study(|it| it.tab, state, act),
    };
    // What a link is about can be scrolled to only once its part has come.
    let is_awaited = Part::of(&state.view).is_some_and(|part| state.parts.is_loading(part));
    let jumps = if state.has_landed && is_awaited { 0 } else { state.jumps };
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
                            has_a_roster={work.setup.as_ref().unwrap_or(setup).has_a_roster()}
                            game={setup.aim.as_ref().map(|aim| play::opening(aim, &state.view))}
                            {jumps}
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
    let script =
        || state.script().and(state.title()).map(|title| format!("From a script: {title}."));
    state.experiment().map(words).or_else(script).unwrap_or_default()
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
