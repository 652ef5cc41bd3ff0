//! The Results tab: a chart per measure, then every figure in a table.

use sandtable_model::words::{Figure, capitalised};
use sandtable_model::{Measure, Outcome, Report};
use yew::prelude::*;

use super::chart::{AnswerChart, OUTCOMES};
use super::summary::MANY_OUTCOMES;
use super::{Act, figure};
use crate::state::{Answer, State};

pub(super) fn results(state: &State, act: &Act) -> Html {
    let Some(answer) = &state.work.answer else { return html! {} };
    let chart = |measure: Option<&Measure>| {
        let key = measure.map_or(OUTCOMES, |measure| &measure.key);
        let mode = state.chart_modes.get(key).copied().unwrap_or_default();
        let key = format!("{} {key}", answer.setup.experiment);
        html! { <AnswerChart {key} {mode} answer={answer.clone()} measure={measure.cloned()} act={act.clone()} /> }
    };
    let of_outcomes = (answer.setup.outcomes.len() >= MANY_OUTCOMES).then_some(None);
    let charted =
        of_outcomes.into_iter().chain(answer.setup.measures.iter().filter(|m| m.charted).map(Some));
    let is_dimmed = state.work.is_dimmed;
    html! {
        <div class={classes!(is_dimmed.then_some("stale"))} inert={is_dimmed}>
            <div class="charts">{ for charted.map(chart) }</div>
            { table(answer) }
        </div>
    }
}

fn table(answer: &Answer) -> Html {
    let (exact, rolled) = (answer.exact(), answer.batch());
    let trial = &answer.setup.trial;
    let row = |label: String, key: &str, read: &dyn Fn(&Report) -> (Figure, f64)| {
        let rolled = rolled.map(|report| read(report));
        html! {
            <tr>
                <th scope="row">{ label }</th>
                if let Some(exact) = exact {
                    <td>{ figure(&read(exact).0) }</td>
                }
                <td data-rolled={key.to_owned()} data-value={rolled.as_ref().map(|(_, value)| value.to_string())}>
                    { rolled.map(|(number, _)| figure(&number)) }
                </td>
            </tr>
        }
    };
    let outcome = |Outcome { key, label, .. }: &Outcome| {
        row(label.clone(), key, &|report| (Figure::chance(report, key), report.outcomes[key].p))
    };
    let measure = |measure: &Measure| {
        let key = &measure.key;
        row(measure.mean_label(), key, &|report| (measure.mean(report), report.measures[key].mean))
    };
    let outcomes = Some(answer.setup.shown_outcomes(&answer.best)).filter(|shown| shown.len() > 1);
    html! {
        <div class="figures">
            <h3>{ "All the figures" }</h3>
            <table>
                <thead>
                    <tr>
                        <td />
                        if exact.is_some() {
                            <th scope="col">{ "Exact" }</th>
                        }
                        <th scope="col">{ capitalised(&format!("{} rolled", trial.many)) }</th>
                    </tr>
                </thead>
                <tbody>
                    { for outcomes.into_iter().flatten().map(outcome) }
                    { for answer.setup.measures.iter().filter(|m| m.has_mean()).map(measure) }
                </tbody>
            </table>
            <p class="note">
                { "An exact figure weighs every way the dice can fall. A rolled one is within its ± of the truth 19 times in 20. “Usually” is the middle half." }
            </p>
        </div>
    }
}
