//! The scripts that a designer may start from.

use sandtable_scenario::Example;

macro_rules! scripts {
    ($($id:literal),* $(,)?) => {
        [$(($id, include_str!(concat!("../../../static/gallery/", $id, ".rules")))),*]
    };
}

/// The first is what "Write your own" opens.
const SCRIPTS: &[(&str, &str)] = &scripts![
    "musket-duel",
    "opposed-die",
    "hit-wound-save",
    "re-rolls",
    "multi-wound",
    "exploding-die",
    "roll-and-keep",
    "matched-dice",
    "symbol-dice",
    "hit-locations",
    "results-table",
    "morale-table",
    "risk",
    "skirmish",
    "chit-bag",
    "opening-hand",
    "command-point",
    "volley-or-wait",
    "pig",
    "roster",
    "warbands",
    "brigade",
    "hoplites",
];

/// Each script has its title on its first line.
pub fn gallery() -> Vec<Example> {
    let example = |&(id, rules): &(&str, &str)| Example {
        id: id.to_owned(),
        title: rules.split('"').nth(1).unwrap_or(id).to_owned(),
        rules: rules.to_owned(),
    };
    SCRIPTS.iter().map(example).collect()
}
