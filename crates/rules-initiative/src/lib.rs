//! Wally Simon's Napoleonic initiative game. An unofficial model of its bounds, melees and battles.

mod battle;
mod bound;
mod melee;
mod poh;
mod streak;

use sandtable_engine::{Experiment, Library};
use sandtable_scenario::Ruleset;

pub const EXPERIMENTS: &[Experiment] = &[
    Experiment::new("initiative/bound", bound::about::about, bound::values::plan),
    Experiment::new("initiative/streak", streak::about::about, streak::values::plan),
    Experiment::new("initiative/melee", melee::about::about, melee::values::plan),
    Experiment::new("initiative/battle", battle::about::about, battle::values::plan),
];

pub fn ruleset() -> Ruleset {
    Ruleset {
        id: "initiative".to_owned(),
        title: "The initiative game".to_owned(),
        designer: "Wally Simon".to_owned(),
        source: "his article “You Call This Napoleonics?” in PW Review, April 1999".to_owned(),
        summary: "A side that keeps hitting keeps moving.".to_owned(),
        experiments: EXPERIMENTS.abouts(),
    }
}
