//! One measure's chart, with its switches and its table.

use sandtable_charts::{Bar, Chart, Detail, Reading};
use sandtable_model::words::{Figure, between};
use sandtable_model::{Ending, Measure};
use yew::prelude::*;

use super::plot::Plot;
use super::{Act, figure};
use crate::browser::{use_theme, use_width};
use crate::state::{Action, Answer};

const HEIGHT: u32 = 230;
const READINGS: [(Reading, &str); 3] =
    [(Reading::Exactly, "Exactly"), (Reading::AtLeast, "At least"), (Reading::AtMost, "At most")];

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    pub(super) answer: Answer,
    pub(super) measure: Measure,
    pub(super) act: Act,
}

#[component]
pub(super) fn MeasureChart(Props { answer, measure, act }: &Props) -> Html {
    let frame = use_node_ref();
    let (width, theme) = (use_width(&frame), use_theme());
    let reading = use_state_eq(|| Reading::Exactly);
    let is_table = use_state_eq(|| false);

    let Answer { setup, best, rolled } = answer;
    let detail = if *is_table { Detail::TABLE } else { Detail::for_width(width) };
    let chart = Chart::new(setup, measure, (best, rolled.as_deref()), *reading, detail);
    let key = measure.key.clone();
    let open = act.reform(move |(low, high)| {
        Action::ShowEnding(Ending::Measure { key: key.clone(), low, high })
    });
    let body = match &chart {
        Some(chart) if *is_table => table(chart, answer, measure, &open),
        Some(chart) if width > 0 => match chart.draw((width, HEIGHT), theme) {
            Ok(drawing) => html! {
                <Plot {drawing} bars={chart.bars.clone()} label={measure.label.clone()} trial={setup.trial.clone()} {open}>
                    { legend(chart, answer) }
                </Plot>
            },
            Err(error) => html! { <p>{ format!("This chart could not be drawn: {error}") }</p> },
        },
        _ => html! {},
    };

    let switch = |(option, label): (Reading, &str)| {
        let setter = reading.setter();
        html! { <button aria-pressed={(*reading == option).to_string()} onclick={move |_| setter.set(option)}>{ label }</button> }
    };
    let toggle = {
        let is_table = is_table.clone();
        move |_| is_table.set(!*is_table)
    };
    let spread = &best.measures[&measure.key];
    let middle = between(spread.percentiles.p25, spread.percentiles.p75 + spread.bin_width - 1);
    html! {
        <figure class={classes!("chart", measure.side.is_none().then_some("wide"))} data-measure={measure.key.clone()}>
            <figcaption>
                <h3>{ &measure.label }</h3>
                <p>{ "Average " }{ figure(&Figure::mean(spread)) }{ format!(", usually {middle}") }</p>
            </figcaption>
            <div class="switch" role="group" aria-label={format!("How to show {}", measure.label)}>
                { for READINGS.into_iter().map(switch) }
                <button class="apart" aria-pressed={is_table.to_string()} onclick={toggle}>{ "Table" }</button>
            </div>
            <div class="frame" ref={frame}>{ body }</div>
        </figure>
    }
}

fn legend(chart: &Chart, answer: &Answer) -> Html {
    let bars = if answer.exact().is_some() { "Exact" } else { "Rolled" };
    html! {
        <ul class="legend">
            for (label, ink) in &chart.series {
                <li class={ink.name()}>{ if chart.series.len() > 1 { label } else { bars } }</li>
            }
            if answer.exact().is_some() {
                <li class="dot">{ "Rolled" }</li>
            }
        </ul>
    }
}

fn table(chart: &Chart, answer: &Answer, measure: &Measure, open: &Callback<(i64, i64)>) -> Html {
    let row = |bar: &Bar| {
        let ends = (bar.low, bar.high);
        html! {
            <tr>
                <th scope="row"><button class="link" onclick={open.reform(move |_| ends)}>{ &bar.label }</button></th>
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
