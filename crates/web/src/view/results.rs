//! The Results tab: a chart per measure, then every figure in a table.

use sandtable_model::words::{Figure, capitalised};
use sandtable_model::{Measure, Outcome, Report};
use yew::prelude::*;

use super::chart::MeasureChart;
use super::summary::shown_outcomes;
use super::{Act, figure};
use crate::state::{Answer, State};

pub(super) fn results(state: &State, act: &Act) -> Html {
    let Some(answer) = &state.work.answer else { return html! {} };
    let chart = |measure: &Measure| {
        let key = format!("{} {}", answer.setup.experiment, measure.key);
        let mode = state.chart_modes.get(&measure.key).copied().unwrap_or_default();
        html! { <MeasureChart {key} {mode} answer={answer.clone()} measure={measure.clone()} act={act.clone()} /> }
    };
    let is_dimmed = state.work.is_dimmed;
    html! {
        <div class={classes!(is_dimmed.then_some("stale"))} inert={is_dimmed}>
            <div class="charts">{ for answer.setup.measures.iter().filter(|m| m.charted).map(chart) }</div>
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
        let Measure { key, label, unit, .. } = measure;
        let label = if measure.label_names_unit() {
            format!("{label}, average")
        } else {
            format!("{label}, average {}", unit.many)
        };
        row(label, key, &|report| (Figure::mean(&report.measures[key]), report.measures[key].mean))
    };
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
                    { for shown_outcomes(answer).filter(|_| answer.setup.outcomes.len() > 1).map(outcome) }
                    { for answer.setup.measures.iter().map(measure) }
                </tbody>
            </table>
            <p class="note">
                { "An exact figure weighs every way the dice can fall. A rolled one is within its ± of the truth 19 times in 20. “Usually” is the middle half." }
            </p>
        </div>
    }
}
