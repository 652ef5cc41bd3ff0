//! The Rules tab: the mechanics, the credit, what is assumed, and the published figures. Or a script.

use sandtable_scenario::{Mark, Preset};
use yew::prelude::*;

use super::{Act, badge, published, sends};
use crate::state::{Action, State};

pub(super) fn rules(state: &State, act: &Act) -> Html {
    let Some((ruleset, about)) = state.experiment() else {
        return script(state, act).unwrap_or_default();
    };
    let mut marks: Vec<Mark> = about.rules.iter().map(|rule| rule.mark).collect();
    marks.sort_by_key(|mark| *mark as u8);
    marks.dedup();
    let printed: Vec<_> =
        about.presets.iter().filter(|preset| !preset.published.is_empty()).collect();
    let sources =
        printed.chunk_by(|a, b| is_same_figure(a, b)).map(|presets| source(state, presets, act));
    html! {
        <div class="rules">
            <h3>{ "How it is played" }</h3>
            <p>
                <cite>{ &ruleset.title }</cite>
                { format!(" is by {}. This model is unofficial, and is made from {}. The numbers below are its defaults.", ruleset.designer, ruleset.source) }
            </p>
            <ol>
                for rule in &about.rules {
                    <li>{ &rule.text }{ " " }{ badge(rule.mark) }</li>
                }
            </ol>
            for note in &about.notes {
                <p>{ note }</p>
            }
            { edit_button(state, act).map(|button| html! { <p>{ button }</p> }) }
            <dl class="marks">
                for mark in marks {
                    <div><dt>{ badge(mark) }</dt><dd>{ mark.meaning() }</dd></div>
                }
            </dl>
            if !printed.is_empty() {
                <h3>{ "The published figures, beside ours" }</h3>
                <div class="sources">{ for sources }</div>
            }
        </div>
    }
}

/// For a built-in experiment that has a script, or a script whose editor is hidden.
pub(super) fn edit_button(state: &State, act: &Act) -> Option<Html> {
    let is_script = state.script().is_some();
    let is_offered =
        if is_script { !state.is_editing } else { state.work.setup.as_ref()?.script.is_some() };
    let disabled =
        !is_script && state.work.setup.as_ref().is_some_and(|setup| !setup.problems.is_empty());
    is_offered.then(|| html! { <button class="edit" {disabled} onclick={sends(act, || Action::OpenEditor)}>{ "Edit these rules" }</button> })
}

fn script(state: &State, act: &Act) -> Option<Html> {
    let written =
        state.work.setup.as_ref().and_then(|setup| setup.written.clone()).unwrap_or_default();
    let how = match state.work.setup.iter().any(|setup| setup.map.is_some()) {
        true => {
            "This script gives the units and the dice. The table and the commanders are Sandtable’s. A commander learns the odds by rehearsing these functions, and weighs each unit’s options against the enemy’s reply. He has no plan for his army, so a good player would do better."
        }
        false => "This script plays one trial, from the top down.",
    };
    // A line that wraps hangs further in than it starts, so that its block stays plain.
    let line = |text: &str| {
        let margin: usize = text
            .chars()
            .take_while(|c| c.is_whitespace())
            .map(|c| if c == '\t' { 4 } else { 1 })
            .sum();
        html! { <li><span style={format!("--hang: {}ch", margin.min(16) + 2)}>{ text }</span></li> }
    };
    Some(html! {
        <div class="rules">
            <h3>{ state.title() }</h3>
            for note in written.about {
                <p>{ note }</p>
            }
            <p class="note">{ how }</p>
            <ol class="listing">{ for state.script()?.lines().map(line) }</ol>

            { edit_button(state, act) }
        </div>
    })
}

/// Presets that each print the same one figure make the rows of one table.
fn is_same_figure(a: &Preset, b: &Preset) -> bool {
    matches!((&a.published[..], &b.published[..]), ([x], [y]) if x.label == y.label && a.note == b.note)
}

fn source(state: &State, presets: &[&Preset], act: &Act) -> Html {
    let link = |preset: &Preset, text: &str| {
        let chosen = preset.clone();
        html! { <button class="link" onclick={sends(act, move || Action::UsePreset(chosen.clone()))}>{ text }</button> }
    };
    html! {
        <div class="published">
            if let [preset] = presets {
                <h4>{ &preset.title }</h4>
                { published::figures(state, presets, |_, checked| html! { &checked.published.label }) }
                { link(preset, if preset.dice.is_some() { "Replay it" } else { "Use these values" }) }
            } else {
                <h4>{ &presets[0].published[0].label }</h4>
                { published::figures(state, presets, |preset, _| link(preset, &preset.title)) }
            }
        </div>
    }
}
