//! Play it yourself: the reader makes one side's choices, and is told what each mistake cost.

use sandtable_report::{Chooser, Choosing, Event, Stakes, Story};
use sandtable_scenario::{Aim, MAX_RUNS, Moves, Pick, Setup, Side, View};
use sandtable_words::{quoted, several};
use yew::prelude::*;

use super::event::event;
use super::trial::verdict;
use super::{Act, alerts, sends};
use crate::state::{Action, State};

/// The most that are shown of what has happened since the reader last chose.
const MOST_EVENTS: usize = 60;

/// A new game, for the side that is being played or else the first that has choices.
pub(super) fn opening(aim: &Aim, view: &View) -> View {
    let (side, trial) = match view {
        View::Trial(Pick::Played(moves)) => (moves.side, moves.trial),
        _ => (if aim.choosers[Side::A] { Side::A } else { Side::B }, 1),
    };
    View::Trial(Pick::Played(Moves::new(side, trial)))
}

fn made_by_the_reader(event: &Event) -> Option<&Choosing> {
    event.choice.as_deref().filter(|it| it.by == Chooser::Reader && it.taken.is_some())
}

pub(super) fn play(state: &State, moves: &Moves, act: &Act) -> Html {
    let work = &state.work;
    let Some(setup) = &work.setup else { return html! {} };
    let (Some(aim), Some(stakes)) = (&setup.aim, Stakes::new(setup, moves.side)) else {
        return html! { <p class="note">{ "These rules have no choices to make." }</p> };
    };
    let anew = |side| {
        let moves = Moves::new(side, moves.trial % MAX_RUNS + 1);
        sends(act, move || Action::Play(moves.clone()))
    };
    let other = Stakes::new(setup, moves.side.other()).filter(|_| aim.choosers[moves.side.other()]);
    let is_stale = work.is_story_stale(&state.view) || work.is_finding_best_play();
    let game = match &work.story {
        Some(Ok(story)) => {
            game(setup, story, (moves, stakes), (!is_stale).then_some(act), anew(moves.side))
        }
        Some(Err(failure)) => alerts::failed(failure, act),
        None if work.is_busy() => html! { <p class="loading">{ "Setting out the table…" }</p> },
        None => {
            html! { <p class="note">{ "There is no game to play until there is an answer." }</p> }
        }
    };
    html! {
        <div class="play">
            <div class="navigation">
                <h3>{ if aim.choosers[Side::B] { format!("You play {}", stakes.name()) } else { "You choose".to_owned() } }</h3>
                <button onclick={anew(moves.side)}>{ "New game" }</button>
                { other.map(|other| html! { <button onclick={anew(moves.side.other())}>{ format!("Play {}", other.name()) }</button> }) }
            </div>
            <p class="note">{ format!("Play for {}.", stakes.goal()) }</p>
            { game }
        </div>
    }
}

/// With no `act`, the story is of an earlier move, so its options must not be taken.
fn game(
    setup: &Setup,
    story: &Story,
    (moves, stakes): (&Moves, Stakes),
    act: Option<&Act>,
    anew: Callback<MouseEvent>,
) -> Html {
    let made = Vec::from_iter(story.events.iter().filter_map(made_by_the_reader));
    let awaited = story.events.last().and_then(Event::awaited);
    let happened = &story.events[..story.events.len() - usize::from(awaited.is_some())];
    let since = happened.iter().rposition(|it| made_by_the_reader(it).is_some()).unwrap_or(0);
    let button = |(option, name): (usize, &String)| {
        let options =
            made.iter().filter_map(|it| it.taken).chain([option]).map(|it| it as u16).collect();
        let moves = Moves { options, ..moves.clone() };
        html! { <button onclick={act.map(|act| sends(act, move || Action::Play(moves.clone())))}>{ name }</button> }
    };
    let buttons = match awaited {
        Some(choice) => Html::from_iter(choice.options.iter().enumerate().map(button)),
        None => html! { <button data-once="" onclick={anew}>{ "Play again" }</button> },
    };
    let mistakes = Vec::from_iter(made.iter().filter_map(|it| Some((it, it.mistake(stakes)?.1))));
    html! {
        <>
            <div class="move">
                <div aria-live="polite">
                    if let Some(choice) = awaited {
                        <b>{ choice.question() }</b>
                        <p class="position">{ choice.position.replace(" = ", "\u{a0}=\u{a0}") }</p>
                    } else {
                        { verdict(setup, story) }
                    }
                </div>
                <div class="offers" role="group" aria-label="Your options">{ buttons }</div>
            </div>
            <p class="judged" role="status">{ made.last().map(|last| judgement(last, stakes)) }</p>
            <div class="turns" aria-live="polite"><ul>{ for happened[since.max(happened.len().saturating_sub(MOST_EVENTS))..].iter().map(event) }</ul></div>
            if !made.is_empty() && (awaited.is_none() || !mistakes.is_empty()) {
                <h4>{ tally(made.len(), &mistakes, stakes) }</h4>
                <ul class="mistakes">
                    for (mistake, _) in &mistakes {
                        <li><code>{ &mistake.position }</code>{ " " }{ judgement(mistake, stakes) }</li>
                    }
                </ul>
            }
        </>
    }
}

fn judgement(made: &Choosing, stakes: Stakes) -> String {
    let taken = made.taken.map(|at| quoted(&made.options[at])).unwrap_or_default();
    match (made.mistake(stakes), made.are_estimates) {
        _ if made.worths.is_empty() => String::new(),
        (None, false) => format!("{taken} was a best move."),
        (None, true) => format!("A look-ahead finds nothing better than {taken}."),
        (Some((better, cost)), false) => {
            format!("{taken} cost you {}: {} was better.", stakes.amount(cost), quoted(better))
        }
        (Some((better, cost)), true) => format!(
            "A look-ahead puts {} ahead of {taken}, by roughly {}.",
            quoted(better),
            stakes.amount(cost)
        ),
    }
}

fn tally(choices: usize, mistakes: &[(&&Choosing, f64)], stakes: Stakes) -> String {
    let (choices, cost) =
        (several(choices as u32, "choice"), mistakes.iter().map(|(_, cost)| cost).sum());
    match mistakes.first() {
        None => format!("No mistakes in {choices}"),
        Some((first, _)) if first.are_estimates => {
            format!("{} in {choices}", several(mistakes.len() as u32, "doubtful move"))
        }
        Some(_) => format!(
            "{} in {choices}, at a cost of {}",
            several(mistakes.len() as u32, "mistake"),
            stakes.amount(cost)
        ),
    }
}
