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
    let source = |preset: &Preset| {
        let chosen = preset.clone();
        html! {
            <div class="published">
                <h4>{ &preset.title }</h4>
                { published::figures(state, preset) }
                <button class="link" onclick={sends(act, move || Action::UsePreset(chosen.clone()))}>
                    { if preset.dice.is_some() { "Replay it" } else { "Use these values" } }
                </button>
            </div>
        }
    };
    let mut printed = about.presets.iter().filter(|preset| !preset.published.is_empty()).peekable();
    html! {
        <div class="rules">
            <h3>{ "How it is played" }</h3>
            <p>
                <cite>{ &ruleset.title }</cite>
                { format!(" is by {}. This model is unofficial, and is made from {}.", ruleset.designer, ruleset.source) }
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
            if printed.peek().is_some() {
                <h3>{ "The published figures, beside ours" }</h3>
                <div class="sources">{ for printed.map(source) }</div>
            }
        </div>
    }
}
