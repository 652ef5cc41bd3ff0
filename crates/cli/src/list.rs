//! `list`: the catalog, from its own declarations.

use sandtable_engine::Game;
use sandtable_scenario::{About, Field, Kind, Mark, Preset, Ruleset, Scenario, Setup};
use serde_json::{Value, json};

use crate::args::Options;
use crate::error::Error;
use crate::table::table;

fn experiments() -> impl Iterator<Item = (Ruleset, About)> {
    sandtable_catalog::rulesets().into_iter().flat_map(|ruleset| {
        ruleset.experiments.clone().into_iter().map(move |about| (ruleset.clone(), about))
    })
}

pub(crate) fn all(options: &Options) -> Result<String, Error> {
    if options.json {
        let mut all = vec![];
        for (ruleset, about) in experiments() {
            let game = sandtable_catalog::open(&Scenario::new(&about.id))?;
            all.push(as_json(Some((&ruleset, &about)), game.setup()));
        }
        return crate::json(&json!({ "experiments": all }));
    }
    let row = |(ruleset, about): (Ruleset, About)| {
        [about.id, about.question, format!("{}, by {}", ruleset.title, ruleset.designer)]
    };
    Ok(table(["Experiment", "Question", "Unofficial model of"], experiments().map(row))
        + "`sandtable list EXPERIMENT` gives its values and presets.")
}

pub(crate) fn one(game: &Game, options: &Options) -> Result<String, Error> {
    let setup = game.setup();
    let built_in = experiments().find(|(_, about)| about.id == setup.experiment);
    if options.json {
        return crate::json(&as_json(
            built_in.as_ref().map(|(ruleset, about)| (ruleset, about)),
            setup,
        ));
    }
    let (head, presets) = match built_in {
        Some((Ruleset { title, designer, source, .. }, about)) => (
            format!(
                "{}\nAn unofficial model of {title}, by {designer},\nfrom {source}.\n",
                about.question
            ),
            Some(about.presets),
        ),
        None => {
            let lines =
                setup.written.iter().flat_map(|written| written.title.iter().chain(&written.about));
            (lines.map(|line| format!("{line}\n")).collect(), None)
        }
    };
    let value = |f: &Field| {
        let default =
            if f.kind == Kind::List { f.in_words(&f.default) } else { f.default.to_string() };
        [f.key.clone(), f.label.clone(), default, f.kind.legal(), marks(f)]
    };
    let preset = |preset: &Preset| {
        let pair = |(key, value): (&String, _)| match setup.list(key) {
            Some(_) => format!("{key}=…"),
            None => format!("{key}={value}"),
        };
        let values = Vec::from_iter(preset.values.iter().map(pair));
        [preset.id.clone(), preset.title.clone(), values.join(" ")]
    };
    Ok([
        head + "\n",
        table(["Value", "Label", "Default", "May be", "Source"], setup.fields.iter().map(value)),
        table(
            ["Outcome", "Label"],
            setup.outcomes.iter().map(|o| [o.key.clone(), o.label.clone()]),
        ),
        table(
            ["Measure", "Label"],
            setup.measures.iter().map(|m| [m.key.clone(), m.label.clone()]),
        ),
        presets
            .map(|presets| table(["Preset", "Title", "Values"], presets.iter().map(preset)))
            .unwrap_or_default(),
    ]
    .concat())
}

/// "stated", or "stated: a; house rule: b, random".
fn marks(field: &Field) -> String {
    match (&field.kind, field.mark) {
        (Kind::Choice(choices), None) if choices.iter().any(|choice| choice.mark.is_some()) => {
            let each = choices.chunk_by(|a, b| a.mark == b.mark).map(|same| {
                let values: Vec<_> = same.iter().map(|choice| choice.value.to_string()).collect();
                format!("{}: {}", same[0].mark.map_or("setting", Mark::label), values.join(", "))
            });
            each.collect::<Vec<_>>().join("; ")
        }
        (_, mark) => mark.map_or("", Mark::label).to_owned(),
    }
}

/// Programs depend on this shape, so `tests/shapes.rs` pins every field.
fn as_json(built_in: Option<(&Ruleset, &About)>, setup: &Setup) -> Value {
    let (ruleset, about) = built_in.unzip();
    let title = setup.written.as_ref().and_then(|written| written.title.as_ref());
    let preset = |Preset { id, title, note, values, dice, sweep, balance, .. }: &Preset| {
        let sweep = sweep.as_ref().map(|(over, by)| json!({ "over": over, "by": by }));
        let balance = balance.as_ref().map(|(vary, goal)| json!({ "vary": vary, "goal": goal }));
        json!({ "id": id, "title": title, "note": note, "values": values, "dice": dice, "sweep": sweep, "balance": balance })
    };
    json!({
        "id": setup.experiment,
        "question": about.map(|about| &about.question).or(title),
        "ruleset": ruleset.map(|r| json!({ "id": r.id, "title": r.title, "designer": r.designer, "source": r.source })),
        "values": Value::from_iter(setup.fields.iter().map(field_as_json)),
        "outcomes": Value::from_iter(setup.outcomes.iter().map(|o| json!({ "key": o.key, "label": o.label }))),
        "measures": Value::from_iter(setup.measures.iter().map(|m| json!({ "key": m.key, "label": m.label }))),
        "map": setup.map,
        "presets": Value::from_iter(about.iter().flat_map(|about| &about.presets).map(preset)),
    })
}

fn field_as_json(field: &Field) -> Value {
    let Field { key, label, help, default, mark, kind, .. } = field;
    let mut all =
        json!({ "key": key, "label": label, "help": help, "default": default, "mark": mark });
    let (name, more) = match kind {
        Kind::Whole { min, max } => ("whole", vec![("min", json!(min)), ("max", json!(max))]),
        Kind::Decimal { min, max } => ("decimal", vec![("min", json!(min)), ("max", json!(max))]),
        Kind::Choice(choices) => ("choice", vec![("choices", json!(choices))]),
        Kind::Flag => ("flag", vec![]),
        Kind::Dice => ("dice", vec![]),
        Kind::Rolls => ("rolls", vec![]),
        Kind::Name => ("name", vec![]),
        Kind::Text => ("text", vec![]),
        Kind::List => ("list", vec![]),
    };
    all["kind"] = name.into();
    more.into_iter().for_each(|(key, value)| all[key] = value);
    all
}
