//! Napoleon, Blown Apart, by Joshua Buergel. An unofficial model of its two-player game.

mod game;
mod layout;
mod sites;

use sandtable_engine::Experiment;
use sandtable_scenario::Ruleset;

pub const EXPERIMENTS: &[Experiment] = &[game::EXPERIMENT, layout::EXPERIMENT];

pub fn ruleset() -> Ruleset {
    Ruleset {
        id: "battle-cards".to_owned(),
        title: "Napoleon, Blown Apart".to_owned(),
        designer: "Joshua Buergel".to_owned(),
        source: "his design diary at houseofslack.com".to_owned(),
        summary: "Battles fought as tricks of cards.".to_owned(),
        experiments: EXPERIMENTS.iter().map(|experiment| (experiment.about)()).collect(),
    }
}
