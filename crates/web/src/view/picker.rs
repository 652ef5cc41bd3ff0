//! One card per game, with its questions.

use sandtable_model::{About, Link, Ruleset, Scenario, View};
use yew::prelude::*;

use crate::state::State;

pub(super) fn picker(state: &State) -> Html {
    html! {
        <nav class="picker" aria-label="Rulesets">
            { for state.rulesets.iter().map(|ruleset| card(state, ruleset)) }
        </nav>
    }
}

fn card(state: &State, ruleset: &Ruleset) -> Html {
    let open = state.experiment().map(|(_, about)| about.id.as_str());
    let question = |about: &About| {
        let is_open = open == Some(&about.id);
        let scenario =
            state.left.get(&about.id).cloned().unwrap_or_else(|| Scenario::new(&about.id));
        // The open one leads nowhere, so that a stray tap loses no values.
        let href = (!is_open).then(|| Link::new(scenario, View::Results).to_string());
        html! { <li><a {href} aria-current={is_open.then_some("page")}>{ &about.question }</a></li> }
    };
    html! {
        <article class="card">
            <div>
                <h2>{ &ruleset.title }</h2>
                <p>{ format!("{} By {}; an unofficial model.", ruleset.summary, ruleset.designer) }</p>
            </div>
            <ul>{ for ruleset.experiments.iter().map(question) }</ul>
        </article>
    }
}
