//! The What matters tab.

use sandtable_studies::{Basis, Gap};
use yew::prelude::*;

use super::Desk;
use crate::state::Finding;
use crate::view::chart::charts;
use crate::view::subject::Subject;

pub(super) fn controls(desk: Desk) -> Html {
    html! { <div class="settings">{ desk.gauge("What moves") }</div> }
}

pub(super) fn found(desk: Desk) -> Html {
    let Some(Finding::Sensitivity(found)) = &desk.state.lab.finding else {
        return desk.says(vec![], "");
    };
    let is_over = desk.state.lab.progress().is_none();
    let rates = found.exchange_rates(desk.setup);
    let idle = Vec::from_iter(
        found.effects.iter().filter(|effect| !effect.is_real).map(|effect| effect.name.clone()),
    );
    let lead = if found.method == Basis::Exact {
        "One step changes nothing in"
    } else {
        "One step changes no more than luck would in"
    };
    let chart = (idle.len() < found.effects.len()).then(|| Subject::Effects(found.clone()));
    html! {
        <>
            { desk.says(Vec::from_iter(found.sentence().filter(|_| is_over)), found.method.label()) }
            { charts(desk.state, chart, desk.act) }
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
