//! A script's warnings, and the fixes for a line that can be read two ways.

use sandtable_scenario::Setup;
use sandtable_words::{Fix, Problem};
use yew::prelude::*;

use super::{Act, sends};
use crate::state::Action;

/// Words between backticks are code.
pub(super) fn with_code(text: &str) -> Html {
    let part = |(nth, part): (usize, &str)| {
        if nth % 2 == 1 {
            html! { <code>{ part }</code> }
        } else {
            html! { part }
        }
    };
    if text.matches('`').count() % 2 == 1 {
        html! { text }
    } else {
        text.split('`').enumerate().map(part).collect()
    }
}

/// A button for each reading. They are dead while `is_current` is false, as each holds a whole script.
pub(super) fn fixes(problem: &Problem, is_current: bool, act: &Act) -> Option<Html> {
    let fixes = &problem.excerpt.as_ref().filter(|excerpt| !excerpt.fixes.is_empty())?.fixes;
    let button = |Fix { reading, written, rules }: &Fix| {
        let rules = rules.clone();
        html! {
            <button data-once="" disabled={!is_current} onclick={sends(act, move || Action::Mend(rules.clone()))}>
                { with_code(reading) }{ ": " }<code>{ written }</code>
            </button>
        }
    };
    Some(html! { <div class="offers">{ for fixes.iter().map(button) }</div> })
}

/// They stand beside the answer, since its reader may never see the script.
pub(super) fn warnings(setup: &Setup) -> Option<Html> {
    setup.warnings().first()?;
    let item = |warning: &Problem| html! { <li><b>{ "The script has a warning. " }</b>{ with_code(&warning.to_string()) }</li> };
    Some(
        html! { <div class="remarks warnings"><ul>{ for setup.warnings().iter().map(item) }</ul></div> },
    )
}
