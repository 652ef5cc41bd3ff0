//! The Rules tab: the mechanics, the credit, what is assumed, and the published figures.

use sandtable_model::{Mark, Preset};
use yew::prelude::*;

use super::{Act, badge, published, sends};
use crate::state::{Action, State};

pub(super) fn rules(state: &State, act: &Act) -> Html {
    let Some((ruleset, about)) = state.experiment() else { return html! {} };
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
