//! Writes a scenario's values into its script, as the defaults.

mod rosters;

use std::collections::BTreeMap;

use sandtable_scenario::{Kind, Value, Values};
use sandtable_words::{Problem, as_a_text};

use crate::checked::Input;
use crate::fraction::as_fraction;
use crate::mistake::{Source, Span};
use crate::script::{Script, read};
use crate::syntax::{Says, Statement, UnitBlock, parse};

fn written(value: &Value, kind: &Kind) -> String {
    match value {
        Value::Flag(flag) => if *flag { "True" } else { "False" }.to_owned(),
        Value::Text(text) if *kind == Kind::Dice => format!("dice {}", as_a_text(text)),
        Value::Text(text) => as_a_text(text),
        Value::Number(number) => match as_fraction(*number) {
            Some((over, under)) if number.to_string().len() > 15 && under > 1 => {
                format!("{over}/{under}")
            }
            // A whole default would take the decimals from an input with no range.
            _ if matches!(kind, Kind::Decimal { .. }) && number.fract() == 0.0 => {
                format!("{number}.0")
            }
            _ => number.to_string(),
        },
    }
}

/// The script, with each default and each unit's label as `values` has it under the same key.
#[inline(never)] // As for `read`.
pub fn transcribe(text: &str, values: &Values) -> Result<String, Problem> {
    refuse_what_a_battle_would_lose(text, values)?;
    let mut text = rosters::written(text, values)?;
    // Each round writes one unit's values, since a later unit may be `like` it and so share its defaults.
    for owner in [None].into_iter().chain((0..read(&text)?.checked.units.len()).map(Some)) {
        let script = read(&text)?;
        let mut edits = own_edits(&script, values, owner);
        edits.sort_unstable();
        text = script.source.edited(&edits);
    }
    let Script { checked, mut source, .. } = read(&text)?;
    let limit =
        checked.turn_limit.map(|at| &checked.inputs[at]).filter(|input| input.default_at.is_none());
    if let Some(turns) = limit.and_then(|input| changed_value(input, values)) {
        let first = parse(&source).statements.first().map(|first| first.at);
        let margin = first.map_or("", |first| source.margin(first));
        source.text = format!(
            "{}\n{margin}input turn_limit = {} in 1..{}\n",
            source.text.trim_end(),
            turns,
            sandtable_scenario::MAX_TURNS
        );
    }
    Ok(source.text)
}

fn refuse_what_a_battle_would_lose(text: &str, values: &Values) -> Result<(), Problem> {
    let checked = read(text)?.checked;
    let is_the_scripts = |key: &String| {
        let first = key.split('.').next().unwrap_or_default();
        checked.inputs.iter().any(|it| it.key == *key)
            || checked.rosters.iter().any(|it| it.list.key == first)
    };
    if checked.battle.is_none() || values.keys().all(is_the_scripts) {
        return Ok(());
    }
    Err(Problem::new("A script cannot hold a battle’s deployment, terrain or settings.")
        .hint("Save the scenario file, which has it all."))
}

fn changed_value<'a>(input: &Input, values: &'a Values) -> Option<&'a Value> {
    values.get(&input.key).filter(|value| **value != input.default)
}

fn own_edits(
    Script { source, checked, .. }: &Script,
    values: &Values,
    owner: Option<usize>,
) -> Vec<(Span, String)> {
    let tree = parse(source);
    let forces =
        tree.statements.iter().filter(|it| matches!(it.says, Says::Unit(_) | Says::Army(_)));
    let block = owner.and_then(|at| Vec::from_iter(forces).get(at).copied()).and_then(|line| {
        if let Says::Unit(unit) = &line.says { Some((line, &**unit)) } else { None }
    });
    let changed = |input: &Input| {
        let value = changed_value(input, values)
            .filter(|_| input.unit == owner && input.listed.is_none())?;
        Some((input.default_at?, written(value, &input.kind)))
    };
    let (mut edits, mut inherited) = (vec![], BTreeMap::<&str, Vec<(Span, String)>>::new());
    for (input, edit) in checked.inputs.iter().filter_map(|input| Some((input, changed(input)?))) {
        match block {
            Some((_, unit)) if default_around(&unit.body, edit.0).is_none() => inherited
                .entry(input.key.split('.').nth(1).unwrap_or_default())
                .or_default()
                .push(edit),
            _ => edits.push(edit),
        }
    }
    if let Some((opening, unit)) = block {
        let line = |(name, cells): (&str, Vec<(Span, String)>)| {
            let whole = default_around(&tree.statements, cells[0].0).unwrap_or(cells[0].0);
            let text = source.edited(&cells);
            format!("{name} = {}", &text[whole.start..text.len() - (source.text.len() - whole.end)])
        };
        edits.extend(added_lines(
            source,
            opening,
            unit,
            &Vec::from_iter(inherited.into_iter().map(line)),
        ));
        let key = format!("{}.name", unit.name.text);
        let name = values.get(&key).filter(|_| checked.inputs.iter().all(|input| input.key != key));
        edits.extend(
            unit.label
                .as_ref()
                .zip(name)
                .map(|(label, name)| (label.at, as_a_text(&name.to_string()))),
        );
    }
    edits
}

/// The whole default, such as a table, that a cell is part of.
fn default_around(block: &[Statement], cell: Span) -> Option<Span> {
    block.iter().find_map(|line| {
        match &line.says {
            Says::Unit(unit) => default_around(&unit.body, cell),
            Says::Input(input) => Some(input.default.at),
            Says::Assign(_, value) => Some(value.at),
            _ => None,
        }
        .filter(|whole| whole.start <= cell.start && cell.end <= whole.end)
    })
}

/// Puts lines at the top of a unit's block, and opens the block if it has none.
fn added_lines(
    source: &Source,
    opening: &Statement,
    unit: &UnitBlock,
    lines: &[String],
) -> Option<(Span, String)> {
    lines.first()?;
    let deeper = format!("\n{}    ", source.margin(opening.at));
    Some(match unit.body.first().map(|first| (first.at.before(), source.margin(first.at))) {
        Some((at, margin)) if margin.trim().is_empty() => {
            (at, String::from_iter(lines.iter().map(|line| format!("{line}\n{margin}"))))
        }
        Some((at, _)) => (at, format!("{deeper}{}{deeper}", lines.join(&deeper))),
        None => {
            let from = unit.from.iter().flat_map(|from| from.row.iter().chain([&from.roster]));
            let end =
                unit.like.iter().chain(&unit.label).chain(from).map(|name| name.at.end).max()?;
            (Span { start: end, end }, format!(":{deeper}{}", lines.join(&deeper)))
        }
    })
}
