//! A drawn chart that answers to the pointer and the keyboard.

use sandtable_charts::{Area, Key, Picture, Readout};
use web_sys::Element;
use yew::prelude::*;
use yew_autoprops::autoprops;

use crate::browser::use_theme;

/// A spot of a picture, and perhaps one of its parts.
pub(super) type Cursor = (usize, Option<usize>);

/// A mouse reads a spot by hovering and opens it by clicking. A finger reads it by tapping.
#[autoprops]
#[component]
pub(super) fn Plot(
    picture: &Picture,
    width: &u32,
    /// What opening a spot does: "See one".
    action: &Option<&'static str>,
    open: &Callback<Cursor>,
) -> Html {
    let node = use_node_ref();
    let cursor = use_state_eq(|| None::<Cursor>);
    let is_mouse = use_mut_ref(|| true);
    let theme = use_theme();
    let drawn = use_memo((picture.clone(), *width, theme), |(picture, width, theme)| {
        picture.draw(*width, *theme).map_err(|error| error.to_string())
    });
    let drawing = match &*drawn {
        Ok(drawing) => drawing,
        Err(error) => return html! { <p>{ format!("This chart could not be drawn: {error}") }</p> },
    };
    let (spots, down) = (picture.spots(), picture.down());
    let chosen = cursor.filter(|(at, _)| *at < spots);
    let at = chosen.map(|(at, _)| at);
    let open = {
        let open = open.clone();
        move || chosen.into_iter().for_each(|chosen| open.emit(chosen))
    };

    let point = {
        let (node, cursor, is_mouse, drawn) =
            (node.clone(), cursor.setter(), is_mouse.clone(), drawn.clone());
        Callback::from(move |event: PointerEvent| {
            is_mouse.replace(event.pointer_type() == "mouse");
            if let (Some(element), Ok(drawing)) = (node.cast::<Element>(), &*drawn) {
                let frame = element.get_bounding_client_rect();
                let (x, y) = (f64::from(event.client_x()), f64::from(event.client_y()));
                cursor.set(drawing.locate((x - frame.left(), y - frame.top())));
            }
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
                "Enter" | " " => open(),
                "Escape" => cursor.set(None),
                key => match moved(key, at, spots, down) {
                    Some(next) => cursor.set(Some((next, None))),
                    None => return,
                },
            }
            event.prevent_default();
        }
    };

    let verb = action.map(str::to_lowercase);
    let readout = at.and_then(|at| picture.read(at));
    let parts = readout.as_ref().map(|readout| readout.parts.clone()).unwrap_or_default();
    let reading = readout.as_ref().map(reading);
    let spoken = reading.clone().map_or("Nothing chosen".to_owned(), |reading| {
        parts.iter().fold(reading, |text, part| format!("{text}. {}", part.label))
    });
    let marker =
        at.and_then(|at| drawing.marker(at)).map(|(Area { left, top, width, height }, is_ring)| {
            let style = format!(
                "left: {left:.1}px; top: {top:.1}px; width: {width:.1}px; height: {height:.1}px"
            );
            html! { <div class={classes!("cursor", is_ring.then_some("ring"))} {style} /> }
        });
    html! {
        <div {onpointerleave}>
            <div
                class={classes!("plot", action.map(|_| "opens"))}
                ref={node}
                style={format!("height: {}px", drawing.height)}
                tabindex="0"
                role="slider"
                aria-label={format!("{}. Arrow keys read the chart.{}", picture.title, verb.as_ref().map(|verb| format!(" Press Enter to {verb}.")).unwrap_or_default())}
                aria-valuemin="0"
                aria-valuemax={spots.saturating_sub(1).to_string()}
                aria-valuenow={at.unwrap_or(0).to_string()}
                aria-valuetext={spoken}
                onpointermove={point.clone()}
                onpointerdown={point}
                {onclick}
                {onkeydown}
            >
                { marker }
                // plotters has escaped every text in it.
                <div class="drawing" aria-hidden="true">{ Html::from_html_unchecked(drawing.svg.clone().into()) }</div>
            </div>
            <div class="under">
                { legend(if parts.is_empty() { picture.legend() } else { parts }) }
                if let Some(reading) = reading {
                    <p class="readout">
                        <b>{ reading }</b>
                        if let (Some(verb), true) = (&verb, *is_mouse.borrow()) {
                            <span class="note">{ format!("Click or press Enter to {verb}") }</span>
                        } else if let Some(action) = action {
                            <button class="link" tabindex="-1" onclick={move |_| open()}>{ *action }</button>
                        }
                    </p>
                }
            </div>
        </div>
    }
}

/// Where a key takes the cursor. `None` for a key that is not ours.
fn moved(key: &str, at: Option<usize>, spots: usize, down: isize) -> Option<usize> {
    let last = spots.checked_sub(1)?;
    let by = match key {
        "ArrowRight" => 1,
        "ArrowLeft" => -1,
        "ArrowDown" => down,
        "ArrowUp" => -down,
        "Home" => return Some(0),
        "End" => return Some(last),
        _ => return None,
    };
    Some(match at {
        Some(at) => at.checked_add_signed(by).filter(|next| *next <= last).unwrap_or(at),
        None if by == -1 => last,
        None => 0,
    })
}

fn reading(Readout { label, figure, rolled, .. }: &Readout) -> String {
    let figure = figure.as_ref().map(|figure| format!(": {figure}")).unwrap_or_default();
    let rolled = rolled.as_ref().map(|rolled| format!(", rolled {rolled}")).unwrap_or_default();
    format!("{label}{figure}{rolled}")
}

pub(super) fn legend(keys: Vec<Key>) -> Html {
    html! {
        <ul class="legend">
            for Key { label, ink } in keys {
                <li class={ink.map_or("dot", |ink| ink.name())}>{ label }</li>
            }
        </ul>
    }
}
