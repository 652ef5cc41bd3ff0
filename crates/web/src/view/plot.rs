//! A drawn chart that answers to the pointer and the keyboard.

use sandtable_charts::{Bar, Drawing};
use sandtable_model::Noun;
use web_sys::Element;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    pub(super) drawing: Drawing,
    pub(super) bars: Vec<Bar>,
    pub(super) label: String,
    pub(super) trial: Noun,
    pub(super) open: Callback<(i64, i64)>,
    /// The legend, whose place the read-out takes.
    pub(super) children: Html,
}

/// A mouse reads a bar by hovering and opens it by clicking. A finger reads it by tapping.
#[component]
pub(super) fn Plot(Props { drawing, bars, label, trial, open, children }: &Props) -> Html {
    let node = use_node_ref();
    let cursor = use_state_eq(|| None::<usize>);
    let is_mouse = use_mut_ref(|| true);
    let (left, slot, last) = (drawing.left, drawing.slot, bars.len().saturating_sub(1));
    let at = cursor.filter(|at| *at <= last);
    let bar = at.and_then(|at| bars.get(at));
    let ends = bar.map(|bar| (bar.low, bar.high));
    let open = {
        let open = open.clone();
        move || ends.into_iter().for_each(|ends| open.emit(ends))
    };

    let point = {
        let (node, cursor, is_mouse) = (node.clone(), cursor.setter(), is_mouse.clone());
        Callback::from(move |event: PointerEvent| {
            is_mouse.replace(event.pointer_type() == "mouse");
            let Some(edge) = node.cast::<Element>().map(|e| e.get_bounding_client_rect().left())
            else {
                return;
            };
            let slots = (f64::from(event.client_x()) - edge - left) / slot;
            cursor.set((slots >= 0.0).then_some(slots as usize));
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
            match event.key().as_str() {
                "ArrowRight" | "ArrowUp" => cursor.set(Some(at.map_or(0, |at| last.min(at + 1)))),
                "ArrowLeft" | "ArrowDown" => {
                    cursor.set(Some(at.map_or(last, |at| at.saturating_sub(1))))
                }
                "Home" => cursor.set(Some(0)),
                "End" => cursor.set(Some(last)),
                "Escape" => cursor.set(None),
                "Enter" | " " => open(),
                _ => return,
            }
            event.prevent_default();
        }
    };
    let reading = bar.map(|bar| {
        let rolled = bar.rolled.as_ref().map(|(_, rolled)| format!(", rolled {rolled}"));
        format!("{}: {}{}", bar.label, bar.figure, rolled.unwrap_or_default())
    });
    html! {
        <div onpointerleave={onpointerleave}>
            <div
                class="plot"
                ref={node}
                tabindex="0"
                role="slider"
                aria-label={format!("{label}. Arrow keys read the bars, and Enter opens such a {}.", trial.one)}
                aria-valuemin="0"
                aria-valuemax={last.to_string()}
                aria-valuenow={at.unwrap_or(0).to_string()}
                aria-valuetext={reading.clone().unwrap_or_else(|| "No bar chosen".to_owned())}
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
                if let Some(reading) = reading {
                    <p class="readout">
                        <b>{ reading }</b>
                        <button class="link" tabindex="-1" onclick={move |_| open()}>{ "See one" }</button>
                    </p>
                } else {
                    { children.clone() }
                }
            </div>
        </div>
    }
}
