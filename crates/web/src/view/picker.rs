//! One card per game, with its questions, one for plain dice and one for scripts.

use sandtable_scenario::{About, Link, Ruleset, Scenario, View};
use yew::prelude::*;

use super::select::Select;
use super::{Act, sends};
use crate::browser::drafts;
use crate::state::{Action, State};

pub(super) fn picker(state: &State, act: &Act) -> Html {
    let has_chosen = !state.is_browsing
        && (state.experiment().is_some()
            || state.script().is_some()
            || state.is_on_the_dice_page());
    html! {
        <nav class={classes!("picker", has_chosen.then_some("folded"))} aria-label="Rulesets">
            { for state.rulesets.iter().map(|ruleset| card(state, ruleset)) }
            { dice_card(state) }
            { own_card(state, act) }
        </nav>
    }
}

fn card(state: &State, ruleset: &Ruleset) -> Html {
    let open = state.experiment().map(|(_, about)| about.id.as_str());
    let address = |about: &About| {
        let fresh = || Link::new(Scenario::new(&about.id), View::Results);
        state.left.get(&about.id).cloned().unwrap_or_else(fresh).to_string()
    };
    let question = |about: &About| {
        let is_open = open == Some(&about.id);
        // The open one leads nowhere, so that a stray tap loses no values.
        let href = (!is_open).then(|| address(about));
        html! { <li><a {href} aria-current={is_open.then_some("page")}>{ &about.question }</a></li> }
    };
    let is_open = ruleset.experiments.iter().any(|about| open == Some(&about.id));
    let href = ruleset.experiments.first().filter(|_| !is_open).map(address);
    html! {
        <article class={classes!("card", is_open.then_some("open"))}>
            <h2><a {href}>{ &ruleset.title }</a></h2>
            <p>{ format!("{} By {}; an unofficial model.", ruleset.summary, ruleset.designer) }</p>
            <ul>{ for ruleset.experiments.iter().map(question) }</ul>
        </article>
    }
}

fn dice_card(state: &State) -> Html {
    let fresh = || Link::new(Scenario::dice("3d6,2d10,4d6kh3"), View::Results);
    let is_open = state.is_on_the_dice_page();
    let href = (!is_open)
        .then(|| state.left.get(Scenario::DICE).cloned().unwrap_or_else(fresh).to_string());
    html! {
        <article class={classes!("card", "plain-dice", is_open.then_some("open"))}>
            <h2><a {href}>{ "Dice" }</a></h2>
            <p>{ "Type a few rolls, and compare their exact odds." }</p>
        </article>
    }
}

/// The open script's title and note, or else an invitation to write one.
fn own_card(state: &State, act: &Act) -> Option<Html> {
    let fresh = |rules: &str| Link::new(Scenario::script(rules), View::Results);
    let (left, first) =
        (state.left.get(Scenario::SCRIPT).cloned(), state.gallery.first()?.rules.clone());
    let start =
        move || left.clone().unwrap_or_else(|| fresh(&drafts::latest().unwrap_or(first.clone())));
    let (script, gallery) = (state.script(), state.gallery.clone());
    let options =
        Vec::from_iter(gallery.iter().map(|example| (example.id.clone(), example.title.clone())));
    let chosen = gallery
        .iter()
        .find(|example| script.is_some_and(|rules| **rules == example.rules))
        .map(|example| example.id.clone());
    let choose = act.filter_reform(move |id: String| {
        Some(Action::TryExample(gallery.iter().find(|example| example.id == id)?.rules.clone()))
    });
    let about = state
        .work
        .setup
        .iter()
        .flat_map(|setup| &setup.written)
        .map(|written| written.about.join(" "));
    Some(html! {
        <article class={classes!("card", "scripts", script.is_some().then_some("open"))}>
            if script.is_some() {
                <h2>{ state.title() }</h2>
                <p>{ for about }</p>
                if !state.is_editing {
                    <ul>
                        <li><button onclick={sends(act, || Action::Show(View::Rules))}>{ "Read the script" }</button></li>
                        <li><button onclick={sends(act, || Action::OpenEditor)}>{ "Edit it" }</button></li>
                    </ul>
                }
            } else {
                <h2><button class="link" onclick={sends(act, move || Action::EditScript(start().into()))}>{ "Write your own rules" }</button></h2>
                <p>{ "Tell how one fight goes, in a few lines, and get its exact odds." }</p>
                <button class="link" onclick={sends(act, || Action::Show(View::Roster))}>{ "Start from your spreadsheet" }</button>
            }
            if script.is_none() || state.is_editing {
                <Select name="example-script" label="Start from an example" blank="Start from an example" {options} {chosen} onchange={move |id| { choose.emit(id); }} />
            }
        </article>
    })
}
