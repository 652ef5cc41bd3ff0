//! Reads a scenario's values for a script, and hands the engine its three ways of playing.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use sandtable_compiler::{Mode, Solving, Values, declare};
use sandtable_engine::{Explainer, Plan};
use sandtable_language::Script;
use sandtable_language::checked::Label;
use sandtable_language::declared::{focus, measure, outcomes, spelt};
use sandtable_scenario::{Aim, Form, Measure, Written};
use sandtable_words::Noun;

use crate::parts::Parts;
use crate::play::{Batch, Lazy, Replay, Solve};
use crate::read::Loaded;

/// A trial with choices costs several times as much, and one that looks ahead a thousand times.
const RUNS_WITH_CHOICES: u32 = 10_000;

pub(crate) fn written(script: &Script) -> Written {
    let warnings = script.checked.warnings.iter().map(|it| script.source.problem(it.clone()));
    let (title, about) = (script.checked.title.clone(), script.checked.about.clone());
    Written { title, about, warnings: warnings.collect(), left_out: vec![] }
}

/// Its batch plays the solver's program, because the best play is known by the solver's states.
pub(crate) fn plan_with_choices(
    (solve, replay): (Arc<Lazy>, Lazy),
    explainer: Explainer,
    aim: Aim,
    trial: Noun,
) -> Plan {
    Plan::contest(move || Solve::new(solve.clone()), Replay(replay), aim, trial)
        .explained_by(explainer)
}

pub(crate) fn plan(
    parts: &Parts,
    (script, defaults): &Loaded,
    form: &mut Form,
    is_shown: bool,
) -> (Plan, Arc<Values>) {
    let checked = &script.checked;
    if is_shown {
        form.written(written(script));
    }
    if let ([first, second, ..], None) = (&checked.units[..], &checked.battle) {
        form.sides([first, second].map(|unit| unit.label.clone()));
    }
    let given =
        form.given_keys().map(|key| defaults.places.get(key).copied()).collect::<Option<Vec<_>>>();
    // A key that is unknown needs the whole form, to suggest one that is not.
    let inputs = given.filter(|_| !is_shown).unwrap_or_else(|| (0..checked.inputs.len()).collect());
    let mut values = defaults.values.clone();
    let given = FxHashMap::from_iter(
        inputs.into_iter().map(|at| (at, declare(checked, at, form, &mut values))),
    );
    let values = Arc::new(values);
    if checked.battle.is_some() {
        return ((parts.battle)(script, &values, form), values);
    }
    let spell = |label: &Label| spelt(label, |at| given.get(&at).unwrap_or(&defaults.given[at]));
    let [batch, replay, solve] = [Mode::Batch, Mode::Replay, Mode::Solve(Solving::WHOLE)]
        .map(|mode| Lazy::new(script, &values, mode));
    let turns = script.counts_turns.then(|| Measure::turns("Turns"));
    let own = checked.measures.iter().map(|it| measure(checked, it, &spell(&it.label)));
    let measures = Vec::from_iter(turns.into_iter().chain(own));
    let trial = if checked.turn_limit.is_some() {
        Noun::new("fight", "fights")
    } else {
        Noun::new("trial", "trials")
    };
    let outcomes = outcomes(checked, spell);
    let solve = Arc::new(solve);
    let mut plan = match checked.aim.clone() {
        None => Plan::compiled(Batch(batch), Replay(replay), Solve::new(solve), trial)
            .explained_by(parts.replays),
        Some(aim) => {
            form.runs(RUNS_WITH_CHOICES);
            let aim = Aim { plays: form.plays(aim.choosers), ..aim };
            let plan = (parts.choices)((solve, replay), parts.advice, aim, trial);
            if checked.may_stall { plan.may_stall() } else { plan }
        }
    };
    if let Some(focus) = focus(checked, &outcomes, &measures, spell) {
        plan = plan.focus(focus);
    }
    if let Some(limit) = checked.turn_limit {
        plan = plan.turn_limit(values.words[limit] as u32);
    }
    let tracks = checked.tracks.iter().map(|it| measure(checked, it, &spell(&it.label)));
    (plan.outcomes(outcomes).measures(measures).tracks(tracks.collect()), values)
}
