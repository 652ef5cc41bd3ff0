//! A script's form, outcomes and measures, as a built-in ruleset declares its own.

use std::sync::Arc;

use sandtable_engine::Plan;
use sandtable_model::{
    Field, Focus, Form, Kind, Measure, Noun, Outcome, Problem, Scale, Side, Tone, Value, Written,
};

use crate::Script;
use crate::check::DONE;
use crate::checked::{Checked, Input, Measured};
use crate::compile::{Mode, Values};
use crate::limits::MAX_WHOLE;
use crate::machine::fraction;
use crate::play::{Batch, Lazy, Solved, Told};
use crate::word::Word;

pub(crate) fn plan(script: &Arc<Script>, form: &mut Form) -> Plan {
    let checked = &script.checked;
    form.written(Written {
        title: checked.title.clone(),
        about: checked.about.clone(),
        warnings: checked
            .warnings
            .iter()
            .map(|warning| script.source.problem(warning.clone()))
            .collect(),
    });
    if let [first, second, ..] = &checked.units[..] {
        form.sides([first, second].map(|unit| unit.label.clone()));
    }
    let values = Arc::new(values(checked, form));
    let [batch, told, solved] =
        [Mode::Batch, Mode::Told, Mode::Solved].map(|mode| Lazy::new(script, &values, mode));
    let turns = script.counts_turns.then(|| Measure::turns("Turns"));
    let measures = Vec::from_iter(
        turns.into_iter().chain(checked.measures.iter().map(|it| measure(checked, it))),
    );
    let trial = if checked.turn_limit.is_some() {
        Noun::new("fight", "fights")
    } else {
        Noun::new("trial", "trials")
    };
    let mut plan = Plan::compiled(Batch(batch), Told(told), Solved::new(solved), trial)
        .outcomes(outcomes(checked));
    let first = measures.iter().find(|it| it.key != Measure::TURNS).or(measures.first());
    if let (Some(measure), [_]) = (first, &checked.outcomes[..]) {
        let lead = if measure.scale == Scale::YesNo {
            &format!("“{}” in", measure.label)
        } else {
            "On average,"
        };
        plan = plan.focus(Focus::mean(&measure.key, lead));
    }
    if let Some(limit) = checked.turn_limit {
        plan = plan.turn_limit(values.words[limit] as u32);
    }
    plan.measures(measures)
}

fn outcomes(checked: &Checked) -> Vec<Outcome> {
    let each = |outcome: &Outcome| match &checked.outcomes[..] {
        [only] if only.key == DONE => {
            Outcome { tone: Tone::Success, ..outcome.clone() }.lead("The script runs to its end in")
        }
        _ => outcome.clone().lead(&format!("“{}” in", outcome.label)),
    };
    checked.outcomes.iter().map(each).collect()
}

/// The first two units are the two sides.
fn side(checked: &Checked, unit: usize) -> Option<Side> {
    Side::BOTH.get(unit).copied().filter(|_| checked.units.len() > 1)
}

fn measure(checked: &Checked, Measured { key, label, value }: &Measured) -> Measure {
    if key == Measure::TURNS {
        return Measure::turns(label);
    }
    if checked.types.is_truth(value.ty) {
        return Measure::yes_or_no(key, label);
    }
    // "Hits on the French" reads as "4 hits on the French", but "CE left" keeps its capitals.
    let mut letters = label.chars();
    let (first, rest) = (letters.next().unwrap_or_default(), letters.as_str());
    let unit = if rest.starts_with(char::is_lowercase) {
        format!("{}{rest}", first.to_lowercase())
    } else {
        label.clone()
    };
    let owner = key
        .split_once('.')
        .and_then(|(owner, _)| checked.units.iter().position(|unit| unit.name == owner));
    Measure {
        side: owner.and_then(|unit| side(checked, unit)),
        ..Measure::new(key, label, Noun::new(&unit, &unit))
    }
}

fn field(checked: &Checked, input: &Input) -> Field {
    let (side, owner) = (
        input.unit.and_then(|unit| side(checked, unit)),
        input.unit.map(|unit| &checked.units[unit].label),
    );
    let owner = owner.filter(|_| checked.units.len() > 1);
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

fn values(checked: &Checked, form: &mut Form) -> Values {
    let mut values = Values { words: vec![0; checked.inputs.len()], ..Values::default() };
    for (at, input) in
        checked.inputs.iter().enumerate().filter(|(_, input)| input.default_at.is_some())
    {
        values.words[at] = match (form.value(field(checked, input)), &input.kind) {
            (Value::Flag(flag), _) => flag.into(),
            (Value::Text(text), Kind::Dice) => {
                values.dice.push(text.parse().unwrap_or_default());
                values.dice.len() as Word - 1
            }
            (Value::Text(text), _) => checked.text(&text),
            (Value::Number(number), _) => {
                let exact = as_fraction(number)
                    .and_then(|(over, under)| fraction(&mut values.heap, over, under).ok());
                exact.unwrap_or_else(|| {
                    form.refuse(
                        &input.key,
                        Problem::new(format!(
                            "{} has too many decimals to be kept exactly.",
                            input.label
                        )),
                    );
                    0
                })
            }
        };
    }
    if let Some(at) = checked.inputs.iter().position(|input| input.default_at.is_none()) {
        form.fold("More settings");
        values.words[at] = form.turn_limit().into();
    }
    values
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
