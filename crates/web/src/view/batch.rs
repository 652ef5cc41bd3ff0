//! How the answer was got: exactly or by rolling, and how far the batch has come.

use sandtable_report::{Failure, Figure, Headline, Report, Stakes, Z};
use sandtable_scenario::{Field, Listed, Mark, Pick, Quantity, Scale, Setup, View};
use sandtable_words::{Noun, grouped};
use yew::prelude::*;

use super::{Act, badge, figure, sends, widgets};
use crate::state::{Action, Answer, Progress, State, Work};

pub(super) fn method(state: &State, act: &Act) -> Html {
    let work = &state.work;
    html! {
        <div class="method">
            if work.answer.is_some() && work.failure.is_some() && state.script().is_some() {
                <p class="old"><span class="tag">{ "Old result" }</span>{ "It stays until the script is mended." }</p>
            } else if let Some(answer) = &work.answer {
                <p class={classes!(work.is_dimmed.then_some("stale"))}>
                    if answer.exact().is_some() {
                        <span class="tag">{ "Exact odds" }</span>
                        <span data-runs={answer.rolled.as_ref().and_then(|r| r.runs).map(|runs| runs.to_string())}>
                            { check(answer) }
                            { work.why_not_rolled().map(|_| "It is not checked by rolling, because its trials are too long.") }
                        </span>
                    } else {
                        <span class="tag">{ if answer.best.is_by_look_ahead() { "Sampled, with look-ahead" } else { "Sampled" } }</span>
                        <span data-runs={answer.best.runs.map(|runs| runs.to_string())}>
                            { format!("From {} rolled. ", answer.setup.trial.count(answer.best.runs.unwrap_or(0))) }
                        </span>
                        if answer.setup.map.is_some() {
                            { "It depends on the commanders that Rules describes. " }
                            <button class="link" onclick={sends(act, || Action::Show(View::Trial(Pick::Trial(1))))}>{ "Watch a battle" }</button>
                        } else if work.is_solving() {
                            { "The exact answer is still being worked out." }
                        } else if let Some(why @ Failure::TooBig(_)) = work.why_not_exact() {
                            { why.to_string() }
                        }
                    }
                </p>
            }
            { work.answer.as_ref().and_then(assumptions) }
            { work.answer.as_ref().and_then(|answer| folded_changes(&answer.setup)) }
        </div>
    }
}

/// How the sides make their choices, if they have any.
pub(super) fn assumptions(Answer { setup, best, .. }: &Answer) -> Option<Html> {
    best.aim.map(|aim| html! { <p class="note" data-aim={aim.value.to_string()}>{ Stakes::assumptions(setup, aim.play) }</p> })
}

/// A long search for the best play, and the button that stops it or starts it again.
pub(super) fn search(work: &Work, act: &Act) -> Option<Html> {
    let (text, (action, onclick)) = match &work.doing {
        _ if !work.is_finding_best_play() => return None,
        _ if work.is_stopped() => (
            "Stopped before the best play was found.".to_owned(),
            ("Start again", sends(act, || Action::Resume)),
        ),
        doing => (
            format!("Finding the best play. {}", doing.as_ref()?),
            ("Stop", sends(act, || Action::Stop)),
        ),
    };
    Some(html! {
        <div class="meter search">
            <progress aria-label="Finding the best play" value={work.is_stopped().then_some("0")} />
            <span>{ text }</span>
            <button {onclick}>{ action }</button>
        </div>
    })
}

/// A reader must not take a house rule's odds for the designer's, just because it is folded away.
pub(super) fn folded_changes(setup: &Setup) -> Option<Html> {
    // A roster's points change no fight.
    let is_hidden = |field: &Field| {
        field.fold.is_some()
            || field.listed == Some(Listed::Nature)
            || (field.listed == Some(Listed::Stat) && !field.key.ends_with(".points"))
    };
    changes(setup, |field| is_hidden(field) && field.value != field.default)
}

/// For where there is no form at all.
pub(super) fn house_rules(setup: &Setup) -> Option<Html> {
    changes(setup, Field::is_a_house_rule)
}

fn changes(setup: &Setup, is_told: impl Fn(&Field) -> bool) -> Option<Html> {
    let mut changed = setup.fields.iter().filter(|field| is_told(field)).peekable();
    changed.peek()?;
    let change = |field: &Field| {
        let (value, mark) =
            (field.in_words(&field.value), field.choice(&field.value).and_then(|c| c.mark));
        let mark = mark.or(field.is_a_house_rule().then_some(Mark::HouseRule));
        html! {
            <li>{ format!("{}: {value}\u{2002}", setup.name_of(field)) }{ mark.map(badge) }</li>
        }
    };
    Some(html! { <ul class="changes" aria-label="Changed values">{ for changed.map(change) }</ul> })
}

/// The batch's own figure for what the headline says.
pub(super) fn check(Answer { setup, best, rolled }: &Answer) -> Html {
    let (Some(rolled), Some(exact)) = (rolled, Headline::new(setup, best)) else { return html! {} };
    let (subject, number) = match &exact.of {
        Quantity::Chance(keys) => {
            (setup.outcome(keys).map(|o| format!("{} ", o.label)), Figure::chance(rolled, keys))
        }
        Quantity::Mean(key) | Quantity::Derived(key) => {
            let Some(measure) = setup.measure(key) else { return html! {} };
            (
                matches!(measure.scale, Scale::Count | Scale::Fraction)
                    .then(|| "the average is ".to_owned()),
                Figure::of_measure(measure, rolled),
            )
        }
    };
    let subject = subject.unwrap_or_default();
    let runs = rolled.runs.unwrap_or(0);
    html! {
        <>
            { format!("Checked by rolling {}: {subject}", setup.trial.count(runs)) }{ figure(&number) }
            if runs == setup.runs() && strays(&exact.of, best, rolled) == Some(true) {
                { ". Luck puts about 1 batch in 20 outside its ± like this." }
            }
        </>
    }
}

/// Whether a batch is outside the range in which 19 of 20 fall.
fn strays(of: &Quantity, exact: &Report, rolled: &Report) -> Option<bool> {
    let (gap, sd) = match of {
        Quantity::Chance(keys) => {
            let p = exact.chance(keys)?;
            (rolled.chance(keys)? - p, (p * (1.0 - p)).sqrt())
        }
        Quantity::Mean(key) | Quantity::Derived(key) => {
            let spread =
                exact.measures.get(key).filter(|it| !matches!(it.scale, Some(Scale::Names(_))))?;
            (rolled.measures.get(key)?.mean - spread.mean, spread.sd)
        }
    };
    Some(sd > 1e-6 && gap.abs() > Z * sd / f64::from(rolled.runs?).sqrt())
}

pub(super) fn meter(
    Progress { rolled, runs, is_stopped, seconds_left }: Progress,
    trial: &Noun,
    act: &Act,
) -> Html {
    let so_far = format!("{} of {}", grouped(rolled), trial.count(runs));
    let left = seconds_left.map(time_left).unwrap_or_default();
    let (text, button) = match is_stopped {
        true => (format!("Stopped at {so_far}."), ("Go on", sends(act, || Action::Resume))),
        false => (so_far + &left, ("Stop", sends(act, || Action::Stop))),
    };
    widgets::meter(format!("{} rolled", trial.many), (rolled, runs), text, button)
}

fn time_left(seconds: f64) -> String {
    let (size, one, many) = match seconds {
        ..90.0 => (1.0, "second", "seconds"),
        ..5400.0 => (60.0, "minute", "minutes"),
        _ => (3600.0, "hour", "hours"),
    };
    format!(", about {} left", Noun::new(one, many).count((seconds / size).ceil() as i64))
}
