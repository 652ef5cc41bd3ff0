//! The One fight tab: a trial in plain sentences, with every die.

use sandtable_charts::Ink;
use sandtable_model::words::{capitalised, grouped};
use sandtable_model::{Event, MAX_RUNS, Measure, Pick, Roll, Setup, Story, View};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Act, alerts, sends};
use crate::state::{Action, State};

pub(super) fn trial(state: &State, pick: &Pick, act: &Act) -> Html {
    let work = &state.work;
    let Some(setup) = &work.setup else { return html! {} };
    let told = match &work.story {
        Some(Ok(told)) => story(setup, told),
        Some(Err(failure)) => alerts::failed(failure, act),
        None => html! { <p class="loading">{ "Rolling…" }</p> },
    };
    let dice = match (pick, &work.story) {
        (Pick::Dice(dice), _) => dice.clone(),
        (_, Some(Ok(story))) => story.dice.clone(),
        _ => String::new(),
    };
    html! {
        <div class="trial">
            { navigation(setup, pick, act) }
            <div class={classes!(work.is_story_stale(&state.view).then_some("stale"))}>{ told }</div>
            <OwnDice {dice} act={act.clone()} />
        </div>
    }
}

fn navigation(setup: &Setup, pick: &Pick, act: &Act) -> Html {
    let (one, many) = (&setup.trial.one, &setup.trial.many);
    let go = |trial| sends(act, move || Action::Show(View::Trial(Pick::Trial(trial))));
    let (title, trial) = match pick {
        Pick::Trial(trial) => (format!("{} {}", capitalised(one), grouped(*trial)), Some(*trial)),
        Pick::Dice(_) => (format!("A {one} from given dice"), None),
        Pick::Ending(_) => (
            format!("A {one} too rare to have been rolled, with dice chosen to end this way"),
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

fn story(setup: &Setup, story: &Story) -> Html {
    let outcome =
        setup.outcomes.iter().find(|outcome| Some(&outcome.key) == story.outcome.as_ref());
    let verdict = match (outcome, &story.fault) {
        (Some(outcome), _) => format!("{}.", outcome.label),
        (None, fault) => format!("The rules failed: {}.", fault.as_deref().unwrap_or_default()),
    };
    let has_turns = story.measures.contains_key(Measure::TURNS);
    html! {
        <>
            <div class={classes!("verdict", outcome.map(|outcome| Ink::of_outcome(outcome).name()))} role="status">
                <b>{ verdict }</b>
                <ul>
                    for (measure, value) in setup.measures.iter().zip(story.measures.values()) {
                        <li>
                            if measure.label_names_unit() {
                                { format!("{}: {}", measure.label, grouped(*value)) }
                            } else {
                                { format!("{}: {}", measure.label, measure.unit.count(*value)) }
                            }
                        </li>
                    }
                </ul>
            </div>
            <ol class="turns">
                for events in story.events.chunk_by(|a, b| a.turn == b.turn) {
                    <li>
                        if has_turns {
                            <h4>{ format!("Turn {}", grouped(events[0].turn)) }</h4>
                        }
                        <ul>{ for events.iter().map(event) }</ul>
                    </li>
                }
            </ol>
        </>
    }
}

fn event(event: &Event) -> Html {
    let roll = |roll: &Roll| match roll {
        Roll::Die { sides, face } => html! {
            <span class="die"><small>{ format!("d{sides} ") }</small>{ face.to_string() }</span>
        },
        other => html! { <span class="die">{ other.to_string() }</span> },
    };
    html! {
        <li class={classes!(Ink::of_side(event.side).name(), (event.kind == Event::GAP).then_some("gap"))}>
            <span class="rolls">{ for event.rolls.iter().map(roll) }</span>
            <span>{ &event.text }</span>
        </li>
    }
}

#[derive(Properties, PartialEq)]
struct OwnDiceProps {
    dice: String,
    act: Act,
}

/// Starts with the dice of the trial on show, to be changed and played.
#[component]
fn OwnDice(OwnDiceProps { dice, act }: &OwnDiceProps) -> Html {
    let node = use_node_ref();
    use_effect_with((dice.clone(), node.clone()), |(dice, node)| {
        node.cast::<HtmlInputElement>().into_iter().for_each(|input| input.set_value(dice));
    });
    let onsubmit = {
        let (node, submit) =
            (node.clone(), act.reform(|dice| Action::Show(View::Trial(Pick::Dice(dice)))));
        move |event: SubmitEvent| {
            event.prevent_default();
            node.cast::<HtmlInputElement>()
                .into_iter()
                .for_each(|input| submit.emit(input.value()));
        }
    };
    html! {
        <form class="entry" {onsubmit}>
            <label for="dice">{ "Play it with your own dice" }</label>
            <input id="dice" name="dice" ref={node} autocomplete="off" aria-describedby="dice-hint" />
            <button>{ "Play" }</button>
            <p class="note" id="dice-hint">
                { "One entry per die, in the order rolled. A coin is heads or tails, a chance is yes or no, and yes:3 is three of them." }
            </p>
        </form>
    }
}
