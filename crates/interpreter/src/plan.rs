//! Reads a scenario's values for a script, and hands the engine its three ways of playing.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use sandtable_engine::Plan;
use sandtable_language::checked::{Checked, Label};
use sandtable_language::declared::{field, focus, measure, outcomes, spelt};
use sandtable_language::word::Word;
use sandtable_language::{Script, as_fraction};
use sandtable_scenario::{Form, Kind, Measure, Scenario, Value, Written};
use sandtable_words::{Noun, Problem};

use crate::compile::{Mode, Values};
use crate::machine::fraction;
use crate::play::{Batch, Lazy, Replay, Solve};

pub(crate) fn plan(
    script: &Arc<Script>,
    defaults: &Defaults,
    form: &mut Form,
    is_shown: bool,
) -> Plan {
    let checked = &script.checked;
    if is_shown {
        let warnings = checked.warnings.iter().map(|it| script.source.problem(it.clone()));
        let (title, about) = (checked.title.clone(), checked.about.clone());
        form.written(Written { title, about, warnings: warnings.collect() });
    }
    if let [first, second, ..] = &checked.units[..] {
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
    let spell = |label: &Label| spelt(label, |at| given.get(&at).unwrap_or(&defaults.given[at]));
    let [batch, replay, solve] =
        [Mode::Batch, Mode::Replay, Mode::Solve].map(|mode| Lazy::new(script, &values, mode));
    let turns = script.counts_turns.then(|| Measure::turns("Turns"));
    let own = checked.measures.iter().map(|it| measure(checked, it, &spell(&it.label)));
    let measures = Vec::from_iter(turns.into_iter().chain(own));
    let trial = if checked.turn_limit.is_some() {
        Noun::new("fight", "fights")
    } else {
        Noun::new("trial", "trials")
    };
    let outcomes = outcomes(checked, spell);
    let mut plan = Plan::compiled(Batch(batch), Replay(replay), Solve::new(solve), trial);
    if let Some(focus) = focus(checked, &outcomes, &measures, spell) {
        plan = plan.focus(focus);
    }
    if let Some(limit) = checked.turn_limit {
        plan = plan.turn_limit(values.words[limit] as u32);
    }
    plan.outcomes(outcomes).measures(measures)
}

/// A script's values where a scenario gives none.
pub(crate) struct Defaults {
    pub(crate) values: Values,
    given: Vec<Value>,
    /// Each input's place, by its key.
    places: FxHashMap<String, usize>,
}

impl Defaults {
    pub(crate) fn new(checked: &Checked) -> Self {
        let (scenario, inputs) = (Scenario::new(Scenario::SCRIPT), checked.inputs.len());
        let mut values = Values { words: vec![0; inputs], ..Values::default() };
        let mut form = Form::new(&scenario);
        let given = (0..inputs).map(|at| declare(checked, at, &mut form, &mut values)).collect();
        let places = checked.inputs.iter().map(|input| input.key.clone()).zip(0..).collect();
        Self { values, given, places }
    }
}

/// Declares an input, and puts its value among the others.
fn declare(checked: &Checked, at: usize, form: &mut Form, values: &mut Values) -> Value {
    let input = &checked.inputs[at];
    let value = if input.default_at.is_some() {
        form.value(field(checked, input))
    } else {
        form.fold("More settings");
        form.turn_limit().into()
    };
    values.words[at] = match (&value, &input.kind) {
        (Value::Flag(flag), _) => (*flag).into(),
        (Value::Text(text), Kind::Dice) => {
            values.dice.push(text.parse().unwrap_or_default());
            values.dice.len() as Word - 1
        }
        (Value::Text(text), _) => checked.text(text),
        (Value::Number(number), _) => {
            let exact = as_fraction(*number)
                .and_then(|(over, under)| fraction(&mut values.heap, over, under).ok());
            exact.unwrap_or_else(|| {
                let message = format!("{} has too many decimals to be kept exactly.", input.label);
                form.refuse(&input.key, Problem::new(message));
                0
            })
        }
    };
    value
}
