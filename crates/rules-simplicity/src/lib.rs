//! Simplicity in Practice, by Neil Thomas. An unofficial model of its fire, melee and battles.

mod battle;
mod duel;
mod melee;
mod unit;
mod volley;

use sandtable_engine::{Experiment, Library};
use sandtable_scenario::Ruleset;

pub const EXPERIMENTS: &[Experiment] = &[
    Experiment::new("simplicity/volley", volley::about::about, volley::values::plan),
    Experiment::new("simplicity/melee", melee::about::about, melee::values::plan),
    Experiment::new("simplicity/duel", duel::about::about, duel::values::plan),
    Experiment::new("simplicity/battle", battle::about::about, battle::values::plan),
];

pub fn ruleset() -> Ruleset {
    Ruleset {
        id: "simplicity".to_owned(),
        title: "Simplicity in Practice".to_owned(),
        designer: "Neil Thomas".to_owned(),
        source: "the review on John’s Wargame Page of the rules in Battlegames 23. The house rules and the published figures are the review’s".to_owned(),
        summary: "Horse and musket, with handfuls of dice.".to_owned(),
        experiments: EXPERIMENTS.abouts(),
    }
}
