//! A script's form, outcomes and measures, as a built-in ruleset declares its own.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use sandtable_engine::Plan;
use sandtable_scenario::{
    Field, Focus, Form, Kind, Measure, Outcome, Scale, Scenario, Side, Tone, Value, Written,
};
use sandtable_words::{Noun, Problem};

use crate::check::DONE;
use crate::checked::{Checked, Headline, Input, Label, Measured};
use crate::compile::{Mode, Values};
use crate::limits::MAX_WHOLE;
use crate::machine::fraction;
use crate::play::{Batch, Lazy, Replay, Solve};
use crate::script::Script;
use crate::syntax::Piece;
use crate::word::Word;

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

fn spelt<'a>(label: &Label, value_of: impl Fn(usize) -> &'a Value) -> String {
    let each = label.iter().map(|piece| match piece {
        Piece::Words(words) => words.clone(),
        Piece::Value(input) => value_of(*input).to_string(),
    });
    String::from_iter(each).trim().to_owned()
}

fn outcomes(checked: &Checked, spell: impl Fn(&Label) -> String) -> Vec<Outcome> {
    let each = |(at, outcome): (usize, &Outcome)| {
        let label = checked.labels.get(&at).map_or_else(|| outcome.key.clone(), &spell);
        let (tone, lead) = match &checked.outcomes[..] {
            [only] if only.key == DONE => {
                (Tone::Success, "The script runs to its end in".to_owned())
            }
            _ => (outcome.tone, format!("“{label}” in")),
        };
        Outcome::new(&outcome.key, &label, tone).lead(&lead)
    };
    checked.outcomes.iter().enumerate().map(each).collect()
}

/// What the `headline` line names, or else the first measure of a script with one outcome.
fn focus(
    checked: &Checked,
    outcomes: &[Outcome],
    measures: &[Measure],
    spell: impl Fn(&Label) -> String,
) -> Option<Focus> {
    let measure = match &checked.headline {
        Some(Headline::Outcomes(places, label)) => {
            let each = |text: fn(&Outcome) -> &str| {
                Vec::from_iter(places.iter().map(|at| text(&outcomes[*at])))
            };
            let label = label.as_ref().map_or_else(|| each(|it| &it.label).join("” or “"), spell);
            return Some(Focus::chance(&each(|it| &it.key).join("+"), &format!("“{label}” in")));
        }
        Some(Headline::Measure(key)) => measures.iter().find(|it| it.key == *key)?,
        None if outcomes.len() > 1 => return None,
        None => measures.iter().find(|it| it.key != Measure::TURNS).or(measures.first())?,
    };
    let lead = match &measure.label {
        label if measure.scale == Scale::YesNo => format!("“{label}” in"),
        label if measure.unit.many.is_empty() => format!("“{label}” averages"),
        _ => "On average,".to_owned(),
    };
    Some(Focus::mean(&measure.key, &lead))
}

/// The first two units are the two sides.
fn side(checked: &Checked, unit: usize) -> Option<Side> {
    Side::BOTH.get(unit).copied().filter(|_| checked.units.len() > 1)
}

fn measure(checked: &Checked, Measured { key, value, .. }: &Measured, label: &str) -> Measure {
    if key == Measure::TURNS {
        return Measure::turns(label);
    }
    if checked.types.is_truth(value.ty) {
        return Measure::yes_or_no(key, label);
    }
    let owner = key
        .split_once('.')
        .and_then(|(owner, _)| checked.units.iter().position(|unit| unit.name == owner));
    Measure {
        side: owner.and_then(|unit| side(checked, unit)),
        ..Measure::new(key, label, Noun::of_label(label))
    }
}

fn field(checked: &Checked, input: &Input) -> Field {
    let side = input.unit.and_then(|unit| side(checked, unit));
    let owner = input.unit.filter(|_| checked.units.len() > 1).map(|at| &checked.units[at].label);
    let mut field = Field {
        side,
        place: input.place.clone(),
        ..Field::new(&input.key, input.kind.clone(), input.default.clone())
    };
    field.label = match owner.filter(|_| side.is_none()) {
        Some(owner) => format!("{}, {owner}", input.label),
        None => input.label.clone(),
    };
    if let Some((place, owner)) = field.place.as_mut().zip(owner) {
        place.table.title += &format!(", {owner}");
    }
    let name = input.key.split('.').nth(usize::from(input.unit.is_some())).unwrap_or_default();
    field.help = match input.kind {
        Kind::Dice => format!(
            "The script calls this {name}, and rolls it at each mention. It may be {}.",
            input.kind.legal()
        ),
        _ => format!("The script calls this {name}."),
    };
    field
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

/// The fraction that somebody meant: 0.1 is a tenth, and 0.3333333333333333 is a third.
pub(crate) fn as_fraction(number: f64) -> Option<(i128, i128)> {
    const DIGITS_AS_TYPED: usize = 15;
    let text = number.to_string();
    let decimals = text.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let (mut over, mut under) =
        (text.replace('.', "").parse::<i128>().ok()?, 10i128.checked_pow(decimals as u32)?);
    if decimals == 0 || over.unsigned_abs().to_string().len() < DIGITS_AS_TYPED {
        return Some((over, under));
    }
    // The convergents of its continued fraction, until one is the same `f64`.
    let (mut last, mut best) = ((0, 1), (1, 0));
    while under != 0 && best.1 <= i128::from(MAX_WHOLE) {
        let times = over.div_euclid(under);
        (over, under) = (under, over.rem_euclid(under));
        (last, best) = (best, (times * best.0 + last.0, times * best.1 + last.1));
        if best.0 as f64 / best.1 as f64 == number {
            break;
        }
    }
    Some(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decimal_is_the_fraction_that_was_meant() {
        let read = [0.1, -2.5, 1.0 / 3.0, -200.0 / 3.0, 7.0].map(as_fraction);
        assert_eq!(read, [(1, 10), (-25, 10), (1, 3), (-200, 3), (7, 1)].map(Some));
        assert_eq!(as_fraction(1e-300), None);
    }
}
