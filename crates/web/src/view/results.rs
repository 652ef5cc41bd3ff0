//! The Results tab: a chart per measure, then every figure in a table.

use sandtable_report::{Figure, Report};
use sandtable_scenario::{Measure, Outcome, Quantity, Scale};
use sandtable_words::capitalised;
use yew::prelude::*;

use super::answer_chart::AnswerChart;
use super::chart::charts;
use super::summary::MANY_OUTCOMES;
use super::{Act, battle, figure};
use crate::state::{Answer, State};
use crate::view::download::WithCsv;

pub(super) fn results(state: &State, tracks: Option<Html>, act: &Act) -> Html {
    let Some(answer) = &state.work.answer else { return html! {} };
    let outcomes = (answer.setup.outcomes.len() >= MANY_OUTCOMES)
        .then(|| AnswerChart::Outcomes(answer.clone()));
    let rates =
        answer.setup.rates.iter().map(|rates| AnswerChart::Rates(answer.clone(), rates.clone()));
    let mut charted = Vec::from_iter(answer.setup.measures.iter().filter(|it| it.charted));
    // The headline's measure leads, because a phone shows only the first chart above the form.
    let focus = answer.setup.focus.as_ref().map(|focus| &focus.of);
    if let Some(at) = charted.iter().position(|it| focus == Some(&Quantity::Mean(it.key.clone()))) {
        charted[..=at].rotate_right(1);
    }
    let charted =
        charted.into_iter().map(|measure| AnswerChart::measure_of(state, answer, measure));
    let subjects = match answer.setup.map {
        Some(_) => Vec::from_iter(
            [AnswerChart::Breaks(answer.clone())].into_iter().chain(charted).chain(rates),
        ),
        None => outcomes.into_iter().chain(rates).chain(charted).collect(),
    };
    let is_dimmed = state.work.is_dimmed;
    html! {
        <div class={classes!("charted", is_dimmed.then_some("stale"))} inert={is_dimmed}>
            { charts(state, subjects, act) }
            <div class="tracks">{ tracks }</div>
            { battle::roll_call(answer) }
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
        row(measure.mean_label(), key, &|report| {
            (Figure::of_measure(measure, report), report.measures[key].mean)
        })
    };
    let is_worth_a_row = |measure: &&Measure| match measure.scale {
        Scale::YesNo => answer.best.measures[&measure.key].mean > 0.0,
        _ => measure.has_mean(),
    };
    let outcomes = Some(answer.best.shown_outcomes(&answer.setup)).filter(|shown| shown.len() > 1);
    html! {
        <div class="figures">
            <h3>{ "All the figures" }</h3>
            <WithCsv title="All the figures">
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
                        { for answer.setup.measures.iter().filter(is_worth_a_row).map(measure) }
                    </tbody>
                </table>
            </WithCsv>
            <p class="note">
                { "An exact figure weighs every way the dice can fall. A rolled one is within its ± of the truth 19 times in 20. “Usually” is the middle half." }
            </p>
        </div>
    }
}
