//! Sepoys & Soldiers, by Brian Cameron. An unofficial model of its nerve tests, combat, cards and battles.

mod activation;
mod battle;
mod charge;
mod firefight;
mod nerve;
mod unit;

use sandtable_engine::Experiment;
use sandtable_scenario::Ruleset;

pub const EXPERIMENTS: &[Experiment] = &[
    nerve::EXPERIMENT,
    charge::EXPERIMENT,
    firefight::EXPERIMENT,
    activation::EXPERIMENT,
    battle::EXPERIMENT,
];

pub fn ruleset() -> Ruleset {
    Ruleset {
        id: "sepoys".to_owned(),
        title: "Sepoys & Soldiers".to_owned(),
        designer: "Brian Cameron".to_owned(),
        source:
            "his notes “Designing a game for Wellington in India” in Tabletop Gaming, April 2023"
                .to_owned(),
        summary: "Wellington in India, decided by nerve.".to_owned(),
        experiments: EXPERIMENTS.iter().map(|experiment| (experiment.about)()).collect(),
    }
}
