//! Every field of every command's JSON, since people's programs read them.

#![allow(clippy::unwrap_used)]

mod common;

use std::collections::BTreeSet;

use common::{FIREFIGHT, data};
use serde_json::Value;

/// The fields whose own keys are an experiment's.
const KEYED: [&str; 8] =
    ["army", "tracks", "outcomes", "measures", "values", "facts", "by_outcome", "columns"];

fn paths(value: &Value, path: &str, all: &mut BTreeSet<String>) {
    let is_keyed = KEYED.iter().any(|name| path.ends_with(&format!(".{name}")));
    match value {
        Value::Object(fields) => fields.iter().for_each(|(key, value)| {
            paths(value, &format!("{path}.{}", if is_keyed { "*" } else { key }), all)
        }),
        Value::Array(items) => items.iter().for_each(|item| paths(item, &format!("{path}[]"), all)),
        _ => _ = all.insert(path.to_owned()),
    }
}

#[test]
fn no_field_is_renamed_or_dropped() {
    let sheet = format!("{}/shapes.csv", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&sheet, "winner,turns\na,5\nb,7\nnobody,1\n").unwrap();
    let commands: [&[&str]; 21] = [
        &["prices", "../../static/gallery/roster.rules", "--sample", "--runs", "300"],
        &[
            "strongest",
            "../../tests/rosters/armies.rules",
            "--set",
            "red.limit=30",
            "--runs",
            "100",
        ],
        &["run", "../../tests/choices/one-reroll.rules", "--exact"],
        &["replay", "../../tests/choices/one-reroll.rules", "--trial", "1"],
        &["odds", "3d6"],
        &["run", "../../static/gallery/hit-locations.rules", "--exact"],
        &["list"],
        &["run", FIREFIGHT, "--exact"],
        &["run", "simplicity/battle", "--runs", "5"],
        &["replay", "simplicity/battle", "--trial", "1"],
        &["replay", "sepoys/battle", "--trial", "1"],
        &["replay", "battle-cards/game", "--trial", "1"],
        &["replay", "ordre-mixte/musketry", "--trial", "1"],
        &["compare", FIREFIGHT, "#v1/ordre-mixte/firefight?a.ce=50&engine=2"],
        &["sweep", FIREFIGHT, "--over", "a.hits=0..12", "--over", "a.cl=2..3"],
        &["balance", FIREFIGHT],
        &["sensitivity", FIREFIGHT],
        &["check", FIREFIGHT, "--results", &sheet, "--means", "nobody=skip"],
        &["link", FIREFIGHT, "--set", "a.ce=50", "--runs", "10", "--seed", "2"],
        &["script", FIREFIGHT],
        &["list", FIREFIGHT],
    ];
    let mut all = BTreeSet::new();
    commands.iter().for_each(|args| paths(&data(args), args[0], &mut all));
    insta::assert_snapshot!(Vec::from_iter(all).join("\n"));
}
