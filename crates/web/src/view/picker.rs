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
