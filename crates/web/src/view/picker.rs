//! One card per game, with its questions.

use sandtable_model::{About, Link, Ruleset, Scenario, View};
use yew::prelude::*;

use crate::state::State;

pub(super) fn picker(state: &State) -> Html {
    let open = state.experiment().map(|(_, about)| about.id.as_str());
    html! {
        <nav class="picker" aria-label="Rulesets">
            { for state.rulesets.iter().map(|ruleset| card(ruleset, open)) }
        </nav>
    }
}

fn card(ruleset: &Ruleset, open: Option<&str>) -> Html {
    let question = |about: &About| {
        let is_open = open == Some(&about.id);
        // The open one leads nowhere, so that a stray tap loses no values.
        let href =
            (!is_open).then(|| Link::new(Scenario::new(&about.id), View::Results).to_string());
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
