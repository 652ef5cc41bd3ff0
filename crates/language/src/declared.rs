//! A script's fields, outcomes and measures, in the terms that a built-in ruleset declares its own.

use sandtable_scenario::{
    Field, Focus, Kind, Listed, Measure, Outcome, Scale, Side, Target, Tone, Value,
};
use sandtable_words::Noun;

use crate::check::DONE;
use crate::checked::{Checked, Headline, Input, Label, Measured};
use crate::syntax::Piece;

pub fn spelt<'a>(label: &Label, value_of: impl Fn(usize) -> &'a Value) -> String {
    let each = label.iter().map(|piece| match piece {
        Piece::Words(words) => words.clone(),
        Piece::Value(input) => value_of(*input).to_string(),
    });
    String::from_iter(each).trim().to_owned()
}

pub fn outcomes(checked: &Checked, spell: impl Fn(&Label) -> String) -> Vec<Outcome> {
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

/// What the `headline` line names, or else the `aim`, or else the first measure of a script with one outcome.
#[inline(never)] // As for `read`.
pub fn focus(
    checked: &Checked,
    outcomes: &[Outcome],
    measures: &[Measure],
    spell: impl Fn(&Label) -> String,
) -> Option<Focus> {
    let aim = checked.aim.as_ref().map(|aim| &aim.target);
    let measure = match &checked.headline {
        Some(Headline::Outcomes(places, label)) => {
            let each = |text: fn(&Outcome) -> &str| {
                Vec::from_iter(places.iter().map(|at| text(&outcomes[*at])))
            };
            let label = label.as_ref().map_or_else(|| each(|it| &it.label).join("” or “"), spell);
            return Some(Focus::chance(&each(|it| &it.key).join("+"), &format!("“{label}” in")));
        }
        Some(Headline::Measure(key)) => measures.iter().find(|it| it.key == *key)?,
        None if let Some(Target::Chance(keys)) = aim
            && let [key] = &keys[..]
            && let Some(outcome) = outcomes.iter().find(|it| it.key == *key) =>
        {
            return Some(Focus::chance(key, &outcome.lead));
        }
        None if let Some(Target::Mean(key)) = aim => measures.iter().find(|it| it.key == *key)?,
        None if aim == Some(&Target::Turns) => measures.first()?,
        None if outcomes.len() > 1 => return None,
        None => measures.iter().find(|it| it.key != Measure::TURNS).or(measures.first())?,
    };
    let lead = match &measure.label {
        label if !measure.has_mean() => format!("“{label}” is most often"),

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

#[inline(never)] // As for `read`.
pub fn measure(checked: &Checked, Measured { key, scale, .. }: &Measured, label: &str) -> Measure {
    if key == Measure::TURNS && matches!(scale, Scale::Count | Scale::YesNo) {
        return Measure::turns(label);
    }
    if *scale == Scale::YesNo {
        return Measure::yes_or_no(key, label);
    }
    let owner = key
        .split_once('.')
        .and_then(|(owner, _)| checked.units.iter().position(|unit| unit.name == owner));
    Measure {
        side: owner.and_then(|unit| side(checked, unit)),
        scale: scale.clone(),
        ..Measure::new(key, label, Noun::of_label(label))
    }
}

#[inline(never)] // As for `read`.
pub fn field(checked: &Checked, input: &Input) -> Field {
    let side = input.unit.and_then(|unit| side(checked, unit));
    let owner = input.unit.filter(|_| checked.units.len() > 1).map(|at| &checked.units[at].label);
    let mut field = Field {
        side,
        place: input.place.clone(),
        listed: input.listed,
        ..Field::new(&input.key, input.kind.clone(), input.default.clone())
    };
    match input.section.clone() {
        Some((title, true)) => field.fold = Some(title),
        section => field.section = section.map(|(title, _)| title),
    }
    field.label = match owner.filter(|_| side.is_none()) {
        Some(owner) if input.listed == Some(Listed::Copies) => {
            format!("{} in {owner}", input.label)
        }
        Some(owner) => format!("{}, {owner}", input.label),
        None => input.label.clone(),
    };
    if let Some((place, owner)) = field.place.as_mut().zip(owner) {
        place.table.title += &format!(", {owner}");
    }
    let name = input.key.split('.').nth(usize::from(input.unit.is_some())).unwrap_or_default();
    field.help = match input.kind {
        _ if input.listed == Some(Listed::Pick) => {
            "The row of the roster that it is made from.".to_owned()
        }
        _ if input.listed == Some(Listed::Copies) => {
            "How many of this row the army has.".to_owned()
        }
        _ if input.listed == Some(Listed::Limit) => "The most that the army may cost.".to_owned(),
        Kind::Dice => format!(
            "The script calls this {name}, and rolls it at each mention. It may be {}.",
            input.kind.legal()
        ),
        _ => format!("The script calls this {name}."),
    };
    field
}
