//! How the answer was got: exactly or by rolling, and how far the batch has come.

use sandtable_model::words::grouped;
use sandtable_model::{Headline, Noun, words::Figure};
use yew::prelude::*;

use super::{Act, figure, sends};
use crate::state::{Action, Answer, Progress, State};

pub(super) fn batch(state: &State, act: &Act) -> Html {
    let work = &state.work;
    html! {
        <div class="method">
            if let Some(answer) = &work.answer {
                <p class={classes!(work.is_dimmed.then_some("stale"))}>
                    if answer.exact().is_some() {
                        <span class="tag">{ "Exact odds" }</span>
                        { check(answer) }
                    } else {
                        <span class="tag">{ "Sampled" }</span>
                        { format!("From {} rolled. ", answer.setup.trial.count(answer.best.runs.unwrap_or(0))) }
                        { work.why_sampled() }
                    }
                </p>
            }
            if let (Some(progress), Some(setup)) = (work.progress(), &work.setup) {
                { meter(progress, &setup.trial, act) }
            }
        </div>
    }
}

/// The batch's own figure for what the headline says.
fn check(Answer { setup, best, rolled }: &Answer) -> Html {
    let (Some(rolled), Some(exact)) = (rolled, Headline::new(setup, best)) else { return html! {} };
    let (subject, number) = match rolled.measures.first() {
        Some((_, spread)) if setup.outcomes.len() == 1 => {
            ("the average is".to_owned(), Figure::mean(spread))
        }
        _ => (exact.outcome.label, Figure::chance(rolled, &exact.outcome.key)),
    };
    let runs = rolled.runs.unwrap_or(0);
    html! {
        <span data-runs={runs.to_string()}>
            { format!("Checked by rolling {}: {subject} ", setup.trial.count(runs)) }
            { figure(&number) }
        </span>
    }
}

fn meter(
    Progress { rolled, runs, is_stopped, seconds_left }: Progress,
    trial: &Noun,
    act: &Act,
) -> Html {
    let so_far = format!("{} of {}", grouped(rolled), trial.count(runs));
    let (text, label, onclick) = if is_stopped {
        (format!("Stopped at {so_far}."), "Go on", sends(act, || Action::Resume))
    } else {
        (
            format!("{so_far}{}", seconds_left.map(time_left).unwrap_or_default()),
            "Stop",
            sends(act, || Action::Stop),
        )
    };
    html! {
        <div class="meter">
            <progress max={runs.to_string()} value={rolled.to_string()} aria-label={format!("{} rolled", trial.many)} />
            <span>{ text }</span>
            <button {onclick}>{ label }</button>
        </div>
    }
}

fn time_left(seconds: f64) -> String {
    let (size, one, many) = match seconds {
        ..90.0 => (1.0, "second", "seconds"),
        ..5400.0 => (60.0, "minute", "minutes"),
        _ => (3600.0, "hour", "hours"),
    };
    format!(", about {} left", Noun::new(one, many).count((seconds / size).ceil() as i64))
}
