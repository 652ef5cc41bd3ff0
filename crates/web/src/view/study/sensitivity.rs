//! The What matters tab.

use sandtable_studies::{Basis, Gap};
use yew::prelude::*;

use super::StudyContext;
use super::chart::StudyChart;
use crate::state::Finding;
use crate::view::chart::charts;

pub(super) fn controls(context: StudyContext) -> Html {
    html! { <div class="settings">{ context.metric("What moves") }</div> }
}

pub(super) fn found(context: StudyContext) -> Html {
    let Some(Finding::Sensitivity(found)) = &context.state.open_study.finding else {
        return context.says(vec![], "");
    };
    let is_over = context.state.open_study.progress().is_none();
    let rates = found.exchange_rates(context.setup);
    let idle = Vec::from_iter(
        found.effects.iter().filter(|effect| !effect.is_real).map(|effect| effect.name.clone()),
    );
    let lead = if found.method == Basis::Exact {
        "One step changes nothing in"
    } else {
        "One step changes no more than luck would in"
    };
    let chart =
        (idle.len() < found.effects.len()).then(|| StudyChart::Sensitivities(found.clone()));
    html! {
        <>
            { context.says(Vec::from_iter(found.sentence().filter(|_| is_over)), found.method.label()) }
            { charts(context.state, chart, context.act) }
            if !rates.is_empty() {
                <h3>{ "Exchange rates" }</h3>
                <ul class="rates">
                    for rate in rates {
                        <li>{ rate }</li>
                    }
                </ul>
                <p class="note">{ "Each is the ratio of two single steps, so it holds only near the values in the form." }</p>
            }
            if !idle.is_empty() {
                <p class="note">{ format!("{lead}: {}.", idle.join("; ")) }</p>
            }
            for Gap { name, why, .. } in &found.gaps {
                <p class="note">{ format!("{name} cannot take a step. {why}") }</p>
            }
        </>
    }
}
