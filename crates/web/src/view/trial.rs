//! The One fight tab: a trial in plain sentences, with every die.

use std::rc::Rc;

use sandtable_charts::Ink;
use sandtable_report::Story;
use sandtable_scenario::{MAX_RUNS, Measure, Moves, Pick, Scale, Setup, View};
use sandtable_words::{capitalised, grouped};
use web_sys::HtmlInputElement;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::battle::Replay;
use super::cards::CardTable;
use super::event::event;
use super::widgets::submits;
use super::{Act, alerts, sends};
use crate::state::{Action, Shared, State};

pub(super) fn trial(state: &State, pick: &Pick, act: &Act) -> Html {
    let work = &state.work;
    let Some(setup) = &work.setup else { return html! {} };
    let told = match &work.story {
        Some(Ok(told)) => story(setup, told, state.step, act),
        Some(Err(failure)) => alerts::failed(failure, act),
        None if !work.is_busy() => {
            html! { <p class="note">{ format!("There is no {} to tell until there is an answer.", setup.trial.one) }</p> }
        }
        None => html! { <p class="loading">{ "Rolling…" }</p> },
    };
    let dice = match (pick, &work.story) {
        (Pick::Dice(dice), _) => dice.clone(),
        (_, Some(Ok(story))) => story.dice.clone(),
        _ => String::new(),
    };
    html! {
        <div class={classes!("trial", setup.map.is_some().then_some("battle"))}>
            { navigation(setup, pick, act) }
            <div class={classes!(work.is_story_stale(&state.view).then_some("stale"))}>{ told }</div>
            <OwnDice {dice} act={act.clone()} />
        </div>
    }
}

fn navigation(setup: &Setup, pick: &Pick, act: &Act) -> Html {
    let (one, many) = (&setup.trial.one, &setup.trial.many);
    let a_trial = capitalised(&setup.trial.with_article());
    let go = |trial| sends(act, move || Action::Show(View::Trial(Pick::Trial(trial))));
    let (title, trial) = match pick {
        Pick::Trial(trial) | Pick::Played(Moves { trial, .. }) => {
            (format!("{} {}", capitalised(one), grouped(*trial)), Some(*trial))
        }
        Pick::Dice(_) => (format!("{a_trial} from given dice"), None),
        Pick::Ending(_) => (
            format!("{a_trial} too rare to have been rolled, with dice chosen to end this way"),
            None,
        ),
    };
    html! {
        <div class="navigation">
            <h3>{ title }</h3>
            if let Some(trial) = trial {
                <button onclick={go(trial.saturating_sub(1))} disabled={trial <= 1}>{ "Previous" }</button>
                <button onclick={go(trial.saturating_add(1))} disabled={trial >= MAX_RUNS}>{ "Next" }</button>
            } else {
                <button onclick={go(1)}>{ format!("Rolled {many}") }</button>
            }
        </div>
    }
}

/// How a trial ended.
pub(super) fn verdict(setup: &Setup, story: &Story) -> Html {
    let outcome =
        setup.outcomes.iter().find(|outcome| Some(&outcome.key) == story.outcome.as_ref());
    let verdict = match (outcome, &story.fault) {
        (Some(outcome), _) => format!("{}.", outcome.label),
        (None, fault) => format!("The rules failed: {}.", fault.as_deref().unwrap_or_default()),
    };
    html! {
        <div class={classes!("verdict", outcome.map(|outcome| Ink::of_tone(outcome.tone).name()))} role="status">
            <b>{ verdict }</b>
            <ul>
                for (measure, value) in setup.measures.iter().zip(story.measures.values()).filter(|(measure, _)| measure.scale != Scale::Minor) {
                    <li>{ measure.describe(*value) }</li>
                }
            </ul>
        </div>
    }
}

fn story(setup: &Setup, story: &Rc<Story>, step: usize, act: &Act) -> Html {
    let turn = setup.measure(Measure::TURNS).map(|turns| capitalised(&turns.unit.one));
    html! {
        <>
            { verdict(setup, story) }
            if let Some(map) = setup.map.as_ref().filter(|_| story.events.iter().any(|event| event.scene.is_some())) {
                <Replay map={map.clone()} story={Shared(story.clone())} turn={turn.unwrap_or_default()} {step} rest_at={act.reform(Action::ShowStep)} />
            } else if story.events.iter().any(|event| !event.cards.is_empty()) {
                <CardTable story={story.clone()} {step} go={act.reform(Action::ShowStep)} />
            } else {
                <ol class="turns">
                    for events in story.events.chunk_by(|a, b| a.turn == b.turn) {
                        <li>
                            if let Some(turn) = &turn {
                                <h4>{ format!("{turn} {}", grouped(events[0].turn)) }</h4>
                            }
                            <ul>{ for events.iter().map(event) }</ul>
                        </li>
                    }
                </ol>
            }
        </>
    }
}

/// Starts with the dice of the trial on show, to be changed and played.
#[autoprops]
#[component]
fn OwnDice(dice: &String, act: &Act) -> Html {
    let node = use_node_ref();
    use_effect_with((dice.clone(), node.clone()), |(dice, node)| {
        node.cast::<HtmlInputElement>().into_iter().for_each(|input| input.set_value(dice));
    });
    let play = act.reform(|dice| Action::Show(View::Trial(Pick::Dice(dice))));
    let (onkeydown, onclick) = submits(&node, &play);
    html! {
        <div class="entry">
            <label for="own-dice">{ "Play it with your own dice" }</label>
            <input id="own-dice" name="own-dice" ref={node} autocomplete="off" aria-describedby="dice-hint" {onkeydown} />
            <button {onclick}>{ "Play" }</button>
            <p class="note" id="dice-hint">
                { "One entry per die, in the order rolled. A coin is heads or tails, a card is its number, a chance is yes or no, and yes:3 is three of them." }
            </p>
        </div>
    }
}
