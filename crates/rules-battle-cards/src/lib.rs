//! Napoleon, Blown Apart, by Joshua Buergel. An unofficial model of its two-player game.

mod game;
mod layout;
mod sites;

use sandtable_engine::{Experiment, Library};
use sandtable_scenario::Ruleset;

pub const EXPERIMENTS: &[Experiment] = &[
    Experiment::new("battle-cards/game", game::about::about, game::values::plan),
    Experiment::new("battle-cards/layout", layout::about::about, layout::values::plan),
];

pub fn ruleset() -> Ruleset {
    Ruleset {
        id: "battle-cards".to_owned(),
        title: "Napoleon, Blown Apart".to_owned(),
        designer: "Joshua Buergel".to_owned(),
        source: "his design diary at houseofslack.com".to_owned(),
        summary: "Battles fought as tricks of cards.".to_owned(),
        experiments: EXPERIMENTS.abouts(),
    }
}
