//! Wally Simon's Napoleonic initiative game. An unofficial model of its bounds, melees and battles.

mod battle;
mod bound;
mod melee;
mod poh;
mod streak;

use sandtable_engine::Experiment;
use sandtable_scenario::Ruleset;

pub const EXPERIMENTS: &[Experiment] =
    &[bound::EXPERIMENT, streak::EXPERIMENT, melee::EXPERIMENT, battle::EXPERIMENT];

pub fn ruleset() -> Ruleset {
    Ruleset {
        id: "initiative".to_owned(),
        title: "The initiative game".to_owned(),
        designer: "Wally Simon".to_owned(),
        source: "his article “You Call This Napoleonics?” in PW Review, April 1999".to_owned(),
        summary: "A side that keeps hitting keeps moving.".to_owned(),
        experiments: EXPERIMENTS.iter().map(|experiment| (experiment.about)()).collect(),
    }
}
