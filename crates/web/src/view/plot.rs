//! A drawn chart that answers to the pointer and the keyboard.

use std::rc::Rc;

use sandtable_charts::{Bar, Chart, Drawing, Geometry, Series};
use sandtable_model::{Ending, Measure, Noun};
use web_sys::Element;
use yew::prelude::*;

use super::Act;
use crate::state::Action;

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    pub(super) chart: Rc<Chart>,
    pub(super) drawing: Drawing,
    pub(super) measure: Measure,
    pub(super) trial: Noun,
    pub(super) is_exact: bool,
    pub(super) act: Act,
}

pub(super) fn ending(measure: &Measure, bar: &Bar, series: Option<&Series>) -> Ending {
    let outcome = series.and_then(|series| series.outcome.clone());
    Ending::Measure { key: measure.key.clone(), low: bar.low, high: bar.high, outcome }
}

/// A mouse reads a bar by hovering and opens it by clicking. A finger reads it by tapping.
#[component]
pub(super) fn Plot(Props { chart, drawing, measure, trial, is_exact, act }: &Props) -> Html {
    let node = use_node_ref();
    // A bar, and perhaps one of its series.
    let cursor = use_state_eq(|| None::<(usize, Option<usize>)>);
    let is_mouse = use_mut_ref(|| true);
    let (geometry @ Geometry { left, slot, .. }, last) =
        (drawing.geometry, chart.bars.len().saturating_sub(1));
    let (at, series) = cursor.filter(|(at, _)| *at <= last).unzip();
    let bar = at.and_then(|at| chart.bars.get(at));
    let open = {
        let series = series.flatten().and_then(|series| chart.series.get(series));
        let (ending, act) = (bar.map(|bar| ending(measure, bar, series)), act.clone());
        move || ending.iter().for_each(|ending| act.emit(Action::ShowEnding(ending.clone())))
    };

    let point = {
        let (node, cursor, is_mouse, chart) =
            (node.clone(), cursor.setter(), is_mouse.clone(), chart.clone());
        Callback::from(move |event: PointerEvent| {
            is_mouse.replace(event.pointer_type() == "mouse");
            let Some(frame) = node.cast::<Element>().map(|e| e.get_bounding_client_rect()) else {
                return;
            };
            let (x, y) = (f64::from(event.client_x()), f64::from(event.client_y()));
            cursor.set(geometry.locate(&chart.bars, x - frame.left(), y - frame.top()));
        })
    };
    let onpointerleave = {
        let cursor = cursor.setter();
        move |event: PointerEvent| {
            if event.pointer_type() == "mouse" {
                cursor.set(None);
            }
        }
    };
    let onclick = {
        let (open, is_mouse) = (open.clone(), is_mouse.clone());
        move |_| {
            if *is_mouse.borrow() {
                open();
            }
        }
    };
    let onkeydown = {
        let (open, cursor) = (open.clone(), cursor.setter());
        move |event: KeyboardEvent| {
            let next = match event.key().as_str() {
                "ArrowRight" | "ArrowUp" => Some(at.map_or(0, |at| last.min(at + 1))),
                "ArrowLeft" | "ArrowDown" => Some(at.map_or(last, |at| at.saturating_sub(1))),
                "Home" => Some(0),
                "End" => Some(last),
                "Escape" => None,
                "Enter" | " " => {
                    open();
                    at
                }
                _ => return,
            };
            cursor.set(next.map(|at| (at, None)));
            event.prevent_default();
        }
    };
    let reading = bar.map(|bar| {
        let rolled = bar.rolled.as_ref().map(|(_, rolled)| format!(", rolled {rolled}"));
        format!("{}: {}{}", bar.label, bar.figure, rolled.unwrap_or_default())
    });
    let spoken = bar.zip(reading.as_ref()).map_or("No bar chosen".to_owned(), |(bar, reading)| {
        split(chart, bar).fold(reading.clone(), |text, (_, part)| format!("{text}. {part}"))
    });
    html! {
        <div {onpointerleave}>
            <div
                class="plot"
                ref={node}
                tabindex="0"
                role="slider"
                aria-label={format!("{}. Arrow keys read the bars, and Enter opens such a {}.", measure.label, trial.one)}
                aria-valuemin="0"
                aria-valuemax={last.to_string()}
                aria-valuenow={at.unwrap_or(0).to_string()}
                aria-valuetext={spoken}
                onpointermove={point.clone()}
                onpointerdown={point}
                {onclick}
                {onkeydown}
            >
                if let Some(at) = at {
                    <div class="cursor" style={format!("left: {:.1}px; width: {slot:.1}px", left + at as f64 * slot)} />
                }
                // plotters has escaped every text in it.
                <div class="drawing" aria-hidden="true">{ Html::from_html_unchecked(drawing.svg.clone().into()) }</div>
            </div>
            <div class="under">
                <ul class="legend">
                    if let (Some(bar), 2..) = (bar, chart.series.len()) {
                        for (series, part) in split(chart, bar) {
                            <li class={series.ink.name()}>{ part }</li>
                        }
                    } else {
                        for Series { label, ink, outcome } in &chart.series {
                            <li class={ink.name()}>
                                { if outcome.is_some() { label } else if *is_exact { "Exact" } else { "Rolled" } }
                            </li>
                        }
                        if *is_exact {
                            <li class="dot">{ "Rolled" }</li>
                        }
                    }
                </ul>
                if let Some(reading) = reading {
                    <p class="readout">
                        <b>{ reading }</b>
                        if *is_mouse.borrow() {
                            <span class="note">{ "Click or press Enter to see one" }</span>
                        } else {
                            <button class="link" tabindex="-1" onclick={move |_| open()}>{ "See one" }</button>
                        }
                    </p>
                }
            </div>
        </div>
    }
}

/// Each outcome's part of a bar, where there are several.
pub(super) fn split<'a>(
    chart: &'a Chart,
    bar: &'a Bar,
) -> impl Iterator<Item = (&'a Series, String)> {
    let parts = chart
        .series
        .iter()
        .zip(&bar.parts)
        .filter(|(_, (p, _))| chart.series.len() > 1 && *p > 0.0);
    parts.map(|(series, (_, figure))| (series, format!("{} {figure}", series.label)))
}
