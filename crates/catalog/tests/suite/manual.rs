//! Writes docs/rulesets.md from the declarations. `INSTA_UPDATE=always cargo test` writes it anew.

use std::fmt::Write;
use std::{env, fs};

use sandtable_scenario::{About, Field, Kind, Mark, Scale, Scenario};

use crate::open;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/rulesets.md");

/// A value that both sides have alike takes one row.
fn row(field: &Field, twin: Option<&Field>) -> String {
    let default = |field: &Field| match field.kind {
        Kind::List => field.in_words(&field.default),
        _ => field.default.to_string(),
    };
    let (keys, defaults) = match twin {
        Some(twin) if default(twin) != default(field) => (
            format!("`{}`, `{}`", field.key, twin.key),
            format!("{}; {}", default(field), default(twin)),
        ),
        Some(twin) => (format!("`{}`, `{}`", field.key, twin.key), default(field)),
        None => (format!("`{}`", field.key), default(field)),
    };
    let legal = match (&field.kind, field.kind.bounds()) {
        (_, Some((min, max))) => format!("{min} to {max}"),
        (Kind::Choice(all), _) => {
            let mark = |mark: Option<Mark>| {
                mark.map(|mark| format!(" ({})", mark.label())).unwrap_or_default()
            };
            Vec::from_iter(
                all.iter().map(|choice| format!("`{}`{}", choice.value, mark(choice.mark))),
            )
            .join(", ")
        }
        (Kind::List, _) => "[CSV](battles.md#lists)".to_owned(),
        (Kind::Name, _) => "text".to_owned(),
        (kind, _) => kind.legal(),
    };
    let label = if field.kind == Kind::Name { "The sides’ names" } else { &field.label };
    format!(
        "| {keys} | {label} | {defaults} | {legal} | {} |\n",
        field.mark.map_or("", Mark::label)
    )
}

/// `told` are the rules and the rows that an earlier experiment of the ruleset has given.
fn experiment(about: &About, told: &mut Vec<String>, text: &mut String) {
    let game = open(&Scenario::new(&about.id));
    let setup = game.setup();
    write!(text, "\n### `{}`\n\n{}\n\n", about.id, about.question).unwrap();
    let (old, new): (Vec<_>, Vec<_>) =
        about.rules.iter().partition(|rule| told.contains(&rule.text));
    for rule in &new {
        writeln!(text, "- {} *({})*", rule.text, rule.mark.label()).unwrap();
        told.push(rule.text.clone());
    }
    if !old.is_empty() {
        text.push_str("- The rules above apply too, where it uses them.\n");
    }
    text.push_str("\n| Key | Value | Default | May be | Source |\n|---|---|---|---|---|\n");
    let (mut repeated, fields) =
        (vec![], Vec::from_iter(setup.fields.iter().filter(|field| field.listed.is_none())));
    for field in &fields {
        let is_twin = |other: &&&Field| {
            other.side.is_some()
                && other.side != field.side
                && (other.stem(), &other.kind) == (field.stem(), &field.kind)
        };
        let twin = fields.iter().find(is_twin).copied().filter(|_| field.side.is_some());
        let row = row(field, twin);
        if twin.is_some_and(|twin| twin.key < field.key) {
            continue;
        } else if told.contains(&row) {
            repeated.push(field.key.as_str());
            repeated.extend(twin.map(|twin| twin.key.as_str()));
        } else {
            text.push_str(&row);
            told.push(row);
        }
    }
    let measures = setup.measures.iter().filter(|measure| measure.scale != Scale::Minor);
    let lists = [
        ("Values as above", repeated),
        ("Outcomes", setup.outcomes.iter().map(|outcome| outcome.key.as_str()).collect()),
        ("Measures", measures.map(|measure| measure.key.as_str()).collect()),
        ("Presets", about.presets.iter().map(|preset| preset.id.as_str()).collect()),
    ];
    text.push('\n');
    for (title, keys) in lists.into_iter().filter(|(_, keys)| !keys.is_empty()) {
        writeln!(text, "- {title}: `{}`", keys.join("`, `")).unwrap();
    }
}

#[test]
fn the_manual_of_the_rulesets_is_what_they_declare() {
    let mut text = "# The rulesets\n\nThis page is generated from the rulesets' declarations, by `crates/catalog/tests/suite/manual.rs`. \
        Every model is unofficial, and each rule is marked with where it comes from.\n\n| Mark | Meaning |\n|---|---|\n".to_owned();
    for mark in [Mark::Stated, Mark::Reported, Mark::Inferred, Mark::Assumed, Mark::HouseRule] {
        writeln!(text, "| {} | {} |", mark.label(), mark.meaning()).unwrap();
    }
    for ruleset in sandtable_catalog::rulesets() {
        write!(
            text,
            "\n## {}\n\nBy {}. {} The model is made from {}.\n",
            ruleset.title, ruleset.designer, ruleset.summary, ruleset.source
        )
        .unwrap();
        let mut told = vec![];
        ruleset.experiments.iter().for_each(|about| experiment(about, &mut told, &mut text));
    }
    if env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        fs::write(PATH, &text).unwrap();
    }
    assert!(fs::read_to_string(PATH).unwrap() == text, "docs/rulesets.md is out of date");
}
