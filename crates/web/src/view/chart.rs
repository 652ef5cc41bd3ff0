//! One measure's chart, with its switches and its table.

use std::rc::Rc;

use sandtable_charts::{Bar, Chart, Detail, Reading};
use sandtable_model::words::{Figure, between};
use sandtable_model::{Measure, Outcome};
use yew::prelude::*;

use super::plot::{Plot, ending, split};
use super::summary::shown_outcomes;
use super::{Act, figure, sends};
use crate::browser::{use_theme, use_width};
use crate::state::{Action, Answer, ChartMode};

const HEIGHT: u32 = 230;
const READINGS: [(Reading, &str); 3] =
    [(Reading::Exactly, "Exactly"), (Reading::AtLeast, "At least"), (Reading::AtMost, "At most")];

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    pub(super) answer: Answer,
    pub(super) measure: Measure,
    pub(super) mode: ChartMode,
    pub(super) act: Act,
}

#[component]
pub(super) fn MeasureChart(Props { answer, measure, mode, act }: &Props) -> Html {
    let frame = use_node_ref();
    let (width, theme) = (use_width(&frame), use_theme());
    let ChartMode { reading, is_table } = *mode;

    let Answer { setup, best, rolled } = answer;
    let detail = if is_table { Detail::TABLE } else { Detail::for_width(width) };
    let body = match Chart::new(setup, measure, (best, rolled.as_deref()), reading, detail) {
        Some(chart) if is_table => table(&chart, answer, measure, act),
        Some(chart) if width > 0 => match chart.draw((width, HEIGHT), theme) {
            Ok(drawing) => html! {
                <Plot
                    chart={Rc::new(chart)}
                    {drawing}
                    measure={measure.clone()}
                    trial={setup.trial.clone()}
                    is_exact={answer.exact().is_some()}
                    act={act.clone()}
                />
            },
            Err(error) => html! { <p>{ format!("This chart could not be drawn: {error}") }</p> },
        },
        _ => html! {},
    };

    let set = |mode: ChartMode| {
        let key = measure.key.clone();
        sends(act, move || Action::SetChartMode(key.clone(), mode))
    };
    let switch = |(option, label): (Reading, &str)| {
        let onclick = set(ChartMode { reading: option, is_table });
        html! { <button aria-pressed={(reading == option).to_string()} {onclick}>{ label }</button> }
    };
    let toggle = set(ChartMode { reading, is_table: !is_table });
    let is_cut_short = measure.key == Measure::TURNS
        && shown_outcomes(answer).any(|o| o.key == Outcome::UNFINISHED);
    let caveat = is_cut_short
        .then(|| format!(". An unfinished {} counts as the turn limit.", setup.trial.one));
    let spread = &best.measures[&measure.key];
    let middle = between(spread.percentiles.p25, spread.percentiles.p75 + spread.bin_width - 1);
    html! {
        <figure class={classes!("chart", measure.side.is_none().then_some("wide"))} data-measure={measure.key.clone()}>
            <figcaption>
                <h3>{ &measure.label }</h3>
                <p>{ "Average " }{ figure(&Figure::mean(spread)) }{ format!(", usually {middle}") }{ caveat }</p>
            </figcaption>
            <div class="switch" role="group" aria-label={format!("How to show {}", measure.label)}>
                { for READINGS.into_iter().map(switch) }
                <button class="apart" aria-pressed={is_table.to_string()} onclick={toggle}>{ "Table" }</button>
            </div>
            <div class="frame" ref={frame}>{ body }</div>
        </figure>
    }
}

fn table(chart: &Chart, answer: &Answer, measure: &Measure, act: &Act) -> Html {
    let row = |bar: &Bar| {
        let ending = ending(measure, bar, None);
        let onclick = sends(act, move || Action::ShowEnding(ending.clone()));
        html! {
            <tr>
                <th scope="row">
                    <button class="link" {onclick}>{ &bar.label }</button>
                    <ul class="legend">
                        for (series, part) in split(chart, bar) {
                            <li class={series.ink.name()}>{ part }</li>
                        }
                    </ul>
                </th>
                <td>{ figure(&bar.figure) }</td>
                if let Some((_, rolled)) = &bar.rolled {
                    <td>{ figure(rolled) }</td>
                }
            </tr>
        }
    };
    html! {
        <div class="scroll" tabindex="0" role="group" aria-label={format!("{}, as a table", measure.label)}>
            <table>
                <thead>
                    <tr>
                        <td />
                        if answer.exact().is_some() {
                            <th scope="col">{ "Exact" }</th>
                        }
                        if answer.batch().is_some() {
                            <th scope="col">{ "Rolled" }</th>
                        }
                    </tr>
                </thead>
                <tbody>{ for chart.bars.iter().map(row) }</tbody>
            </table>
        </div>
    }
}
