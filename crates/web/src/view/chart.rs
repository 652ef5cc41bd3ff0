//! The chart of one measure, or of the outcomes, with its switches and its table.

use sandtable_charts::{Detail, Picture, Reading, Readout};
use sandtable_model::words::between;
use sandtable_model::{Measure, Outcome};
use yew::prelude::*;

use super::plot::{Cursor, Plot, legend};
use super::{Act, figure, sends};
use crate::browser::use_width;
use crate::state::{Action, Answer, ChartMode};

const READINGS: [(Reading, &str); 3] =
    [(Reading::Exactly, "Exactly"), (Reading::AtLeast, "At least"), (Reading::AtMost, "At most")];

/// Stands for the outcomes where a measure's key is wanted.
pub(super) const OUTCOMES: &str = "outcomes";

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    pub(super) answer: Answer,
    /// `None` charts the outcomes.
    pub(super) measure: Option<Measure>,
    pub(super) mode: ChartMode,
    pub(super) act: Act,
}

#[component]
pub(super) fn AnswerChart(Props { answer, measure, mode, act }: &Props) -> Html {
    let frame = use_node_ref();
    let width = use_width(&frame);
    let ChartMode { reading, is_table } = *mode;

    let Answer { setup, best, rolled } = answer;
    let reports = (&**best, rolled.as_deref());
    let detail = if is_table { Detail::TABLE } else { Detail::for_width(width) };
    let picture = match measure {
        Some(measure) => Picture::of_measure(setup, measure, reports, reading, detail),
        None => Some(Picture::of_outcomes(setup, reports)),
    };
    let Some(picture) = picture else { return html! {} };
    let open = {
        let (picture, act) = (picture.clone(), act.clone());
        Callback::from(move |(spot, part): Cursor| {
            picture
                .ending(spot, part)
                .into_iter()
                .for_each(|ending| act.emit(Action::ShowEnding(ending)));
        })
    };

    let key = measure.as_ref().map_or(OUTCOMES, |measure| &measure.key);
    let set = |mode: ChartMode| {
        let key = key.to_owned();
        sends(act, move || Action::SetChartMode(key.clone(), mode))
    };
    let switch = |(option, label): (Reading, &str)| {
        let onclick = set(ChartMode { reading: option, is_table });
        html! { <button aria-pressed={(reading == option).to_string()} {onclick}>{ label }</button> }
    };
    let toggle = set(ChartMode { reading, is_table: !is_table });
    let is_wide = measure.as_ref().is_none_or(|measure| measure.side.is_none());
    html! {
        <figure class={classes!("chart", is_wide.then_some("wide"))} data-measure={key.to_owned()}>
            <figcaption>
                <h3>{ &picture.title }</h3>
                { measure.as_ref().map(|measure| caption(answer, measure)) }
            </figcaption>
            <div class="switch" role="group" aria-label={format!("How to show {}", picture.title)}>
                if measure.as_ref().is_some_and(Measure::has_mean) {
                    { for READINGS.into_iter().map(switch) }
                }
                <button class="apart" aria-pressed={is_table.to_string()} onclick={toggle}>{ "Table" }</button>
            </div>
            <div class="frame" ref={frame}>
                if is_table {
                    { table(&picture, answer, &open) }
                } else if width > 0 {
                    <Plot picture={picture.clone()} {width} action="See one" {open} />
                }
            </div>
        </figure>
    }
}

fn caption(Answer { setup, best, .. }: &Answer, measure: &Measure) -> Html {
    let is_cut_short = measure.key == Measure::TURNS
        && setup.shown_outcomes(best).iter().any(|o| o.key == Outcome::UNFINISHED);
    let caveat = is_cut_short
        .then(|| format!(" An unfinished {} counts as the turn limit.", setup.trial.one));
    let spread = &best.measures[&measure.key];
    let middle = between(spread.percentiles.p25, spread.percentiles.p75 + spread.bin_width - 1);
    html! {
        <p>
            if measure.has_mean() {
                { "Average " }{ figure(&measure.mean(best)) }{ format!(", usually {middle}. ") }
            }
            { measure.note.clone() }{ caveat }
        </p>
    }
}

fn table(picture: &Picture, answer: &Answer, open: &Callback<Cursor>) -> Html {
    let row = |spot: usize| {
        let Readout { label, figure: best, rolled, parts } = picture.read(spot)?;
        Some(html! {
            <tr>
                <th scope="row">
                    <button class="link" onclick={open.reform(move |_| (spot, None))}>{ label }</button>
                    { legend(parts) }
                </th>
                for number in best.iter().chain(&rolled) {
                    <td>{ figure(number) }</td>
                }
            </tr>
        })
    };
    html! {
        <div class="scroll" tabindex="0" role="group" aria-label={format!("{}, as a table", picture.title)}>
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
                <tbody>{ for (0..picture.spots()).filter_map(row) }</tbody>
            </table>
        </div>
    }
}
