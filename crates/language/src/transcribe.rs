//! Writes a built-in experiment's values into the script of its rules.

use sandtable_model::{Kind, Problem, Setup, Value};

use crate::Script;
use crate::mistake::Span;
use crate::plan::as_fraction;

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn written(value: &Value, kind: &Kind) -> String {
    match value {
        Value::Flag(flag) => if *flag { "True" } else { "False" }.to_owned(),
        Value::Text(text) if *kind == Kind::Dice => format!("dice {}", quoted(text)),
        Value::Text(text) => quoted(text),
        Value::Number(number) => match as_fraction(*number) {
            Some((over, under)) if number.to_string().len() > 15 && under > 1 => {
                format!("{over}/{under}")
            }
            _ => number.to_string(),
        },
    }
}

/// The script, with each default and each unit's label as `setup` has it under the same key.
pub fn transcribe(text: &str, setup: &Setup) -> Result<String, Problem> {
    let Script { source, checked, .. } = Script::read(text)?;
    let given = |key: &str| setup.field(key).map(|field| &field.value);
    let defaults = checked
        .inputs
        .iter()
        .filter_map(|input| Some((input.default_at?, written(given(&input.key)?, &input.kind))));
    let labels = checked.units.iter().filter_map(|unit| {
        Some((unit.label_at?, quoted(&given(&format!("{}.name", unit.name))?.to_string())))
    });
    let mut changes: Vec<(Span, String)> = defaults.chain(labels).collect();
    changes.sort();
    changes.dedup();
    if changes.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        return Err(Problem::new(
            "Two units share a default in this script, so it cannot hold these values.",
        ));
    }
    let mut text = source.text;
    for (at, value) in changes.into_iter().rev() {
        text.replace_range(at.start..at.end, &value);
    }
    Ok(text)
}
