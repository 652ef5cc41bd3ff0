//! Simplicity in Practice, by Neil Thomas. An unofficial model of its fire, melee and battles.

mod battle;
mod duel;
mod melee;
mod unit;
mod volley;

use sandtable_engine::Experiment;
use sandtable_scenario::Ruleset;

pub const EXPERIMENTS: &[Experiment] =
    &[volley::EXPERIMENT, melee::EXPERIMENT, duel::EXPERIMENT, battle::EXPERIMENT];

pub fn ruleset() -> Ruleset {
    Ruleset {
        id: "simplicity".to_owned(),
        title: "Simplicity in Practice".to_owned(),
        designer: "Neil Thomas".to_owned(),
        source: "the review on John’s Wargame Page of the rules in Battlegames 23. The house rules and the published figures are the review’s".to_owned(),
        summary: "Horse and musket, with handfuls of dice.".to_owned(),
        experiments: EXPERIMENTS.iter().map(|experiment| (experiment.about)()).collect(),
    }
}
