//! One battle on the map, a step at a time, with that step's dice beside it.

use std::sync::Arc;

use gloo_timers::callback::Timeout;
use sandtable_charts::Ink;
use sandtable_report::{Event, Piece, Status, Story, Stroke};
use sandtable_scenario::{Map, Side};

use yew::prelude::*;
use yew_autoprops::autoprops;

use super::map::{ScaledMap, px};
use crate::browser::use_width;
use crate::state::Shared;
use crate::view::distinct;
use crate::view::event::event;
use crate::view::widgets::{step_button, step_slider, toggles};

/// How long a step stays in play, and how much longer for each line after its first.
const STEP_MS: u32 = 550;
const LINE_MS: u32 = 110;
const FAST: u32 = 4;

/// Where each step's events end. Step 0 is the deployment, and has none.
fn steps(events: &[Event]) -> Vec<usize> {
    // After a gap only the last event shows the whole table, so the rest is one step.
    let whole = events.iter().position(|event| event.kind == Event::GAP).unwrap_or(events.len());
    let begins = |at: &usize| events[*at].scene.as_ref().is_some_and(|scene| scene.begins);
    [0].into_iter().chain((1..whole).filter(begins)).chain([events.len()]).collect()
}

/// The units, and who holds each feature, after these events.
fn table_after(map: &Map, events: &[Event]) -> (Vec<Piece>, Vec<Option<Side>>) {
    let mut holders = Vec::from_iter(map.features.iter().map(|feature| feature.holder));
    let mut pieces = Vec::from_iter(map.stands.iter().enumerate().map(|(unit, stand)| {
        let status = if stand.arrives > 1 { Status::Waiting } else { Status::Fighting };
        Piece { unit, pose: stand.pose, damage: 0, status }
    }));
    for scene in events.iter().filter_map(|event| event.scene.as_ref()) {
        for mut piece in scene.pieces.iter().copied() {
            let Some(old) = pieces.get_mut(piece.unit) else { continue };
            // So that it is seen to turn the short way round.
            piece.pose.facing -= ((piece.pose.facing - old.pose.facing) / 360.0).round() * 360.0;
            *old = piece;
        }
        for (at, side) in &scene.holders {
            holders.get_mut(*at).into_iter().for_each(|holder| *holder = *side);
        }
    }
    (pieces, holders)
}

#[autoprops]
#[component]
pub(crate) fn Replay(
    map: &Arc<Map>,
    story: &Shared<Story>,
    /// What the game calls a turn.
    turn: &String,
    /// The step at which it rests.
    step: &usize,
    rest_at: &Callback<usize>,
) -> Html {
    // The step in play goes with its story, so that another battle opens at rest.
    let playing = use_state(|| None::<(Shared<Story>, usize)>);
    let is_fast = use_state(|| false);
    let ends = use_memo(story.clone(), |story| steps(&story.events));
    let (events, last) = (&story.events, ends.len() - 1);
    let (at, is_playing) = match &*playing {
        Some((played, at)) if played == story => (*at, true),
        _ => (last.min(*step), false),
    };
    let now = &events[ends[at.saturating_sub(1)]..ends[at]];
    let go = {
        let (playing, story, rest_at) = (playing.setter(), story.clone(), rest_at.clone());
        Callback::from(move |(to, plays): (usize, bool)| {
            if !plays || to >= last {
                rest_at.emit(to);
            }
            playing.set((plays && to < last).then(|| (story.clone(), to)));
        })
    };
    let wait = (STEP_MS + LINE_MS * now.len().saturating_sub(1).min(6) as u32)
        / if *is_fast { FAST } else { 1 };
    use_effect_with((at, is_playing, wait), {
        let go = go.clone();
        move |_| {
            let timer = is_playing.then(|| Timeout::new(wait, move || go.emit((at + 1, true))));
            move || drop(timer)
        }
    });
    let frame = use_node_ref();
    let table = ScaledMap::new(map, use_width(&frame));

    let turn_of = |step: usize| events[..ends[step]].last().map_or(0, |event| event.turn);
    let next_turn = (at + 1..=last).find(|step| turn_of(*step) > turn_of(at)).unwrap_or(last);
    let rest = go.reform(|to| (to, false));
    let play = go.reform(move |_| {
        if is_playing { (at, false) } else { (if at == last { 0 } else { at + 1 }, true) }
    });

    let title = if at == 0 { "Deployment".to_owned() } else { format!("{turn} {}", turn_of(at)) };
    html! {
        <div class={classes!("replay", is_fast.then_some("fast"))}>
            <div class="view" ref={frame}>{ picture(table, &events[..ends[at]], now, &title) }</div>
            <div class="steps">
                <button class="solid" onclick={play}>{ if is_playing { "Pause" } else { "Play" } }</button>
                { step_button("Back", at.checked_sub(1), &rest) }
                { step_button("Step", (at < last).then_some(at + 1), &rest) }
                { step_button(&format!("Next {}", turn.to_lowercase()), (at < last).then_some(next_turn), &rest) }
                { step_slider(at, last, format!("{at} of {last}"), &rest) }
                <label><input type="checkbox" checked={*is_fast} onchange={toggles(&is_fast)} />{ "Fast play" }</label>
            </div>
            // In play it would be read out faster than anyone could follow.
            <div class="log turns" role="group" aria-label="This step" aria-live={if is_playing { "off" } else { "polite" }} tabindex="0">
                <h4>{ title }</h4>
                <ul>{ for now.iter().map(event) }</ul>
                if at == 0 {
                    <p class="note">{ "Press Play to watch it, or Step to go through it with every die." }</p>
                }
            </div>
            { table.legend(&format!("Numbers are {} taken, and × is where a unit broke.", map.damage.many)) }
        </div>
    }
}

fn picture(table: ScaledMap, so_far: &[Event], now: &[Event], title: &str) -> Html {
    let (pieces, holders) = table_after(table.map, so_far);
    let unit = |(piece, stand): (&Piece, _)| {
        let class = match piece.status {
            Status::Waiting => "late",
            Status::Fighting => "",
            Status::Broken => "broken",
        };
        table.unit(stand, piece.pose, piece.damage, class.into())
    };
    let stroke = |event: &Event| {
        let (class, points) = match event.scene.as_ref()?.stroke.as_ref()? {
            Stroke::Fire(points) => ("fire", points),
            Stroke::Clash(points) => ("clash", points),
        };
        let points = Vec::from_iter(points.iter().map(|point| table.point(*point)));
        let (x, y) = *points.last()?;
        let path = Vec::from_iter(points.iter().map(|(x, y)| format!("{},{}", px(*x), px(*y))));
        Some(html! {
            <g class={classes!("stroke", class, Ink::of_side(event.side).name())}>
                <polyline points={path.join(" ")} />
                <circle cx={px(x)} cy={px(y)} r="7" />
            </g>
        })
    };
    // A whole side's move has too many to name.
    let facts = now.iter().flat_map(|event| ["unit", "target"].map(|key| event.facts.get(key)));
    let named =
        Some(distinct(facts.flatten().map(|unit| *unit as usize))).filter(|all| all.len() <= 3);
    let middle = named
        .iter()
        .flatten()
        .filter_map(|unit| pieces.get(*unit))
        .map(|it| it.pose.y)
        .sum::<f32>()
        / named.as_ref().map_or(1, Vec::len) as f32;
    let name = |unit: &usize| {
        let (pose, stand) = (pieces.get(*unit)?.pose, table.map.stands.get(*unit)?);
        Some(table.name(stand, pose, pose.y >= middle))
    };
    let content = html! {
        <>
            <g>{ for table.map.features.iter().zip(holders).map(|(feature, holder)| table.feature(feature, holder)) }</g>
            <g>{ for pieces.iter().zip(&table.map.stands).map(unit) }</g>
            <g>{ for now.iter().filter_map(stroke) }</g>
            <g>{ for named.iter().flatten().filter_map(name) }</g>
        </>
    };
    table.frame("img", &format!("The table: {title}"), content)
}
