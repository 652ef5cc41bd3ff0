//! Sepoys & Soldiers, by Brian Cameron. An unofficial model of its nerve tests, combat, cards and battles.

mod activation;
mod battle;
mod charge;
mod firefight;
mod nerve;
mod unit;

use sandtable_engine::{Experiment, Library};
use sandtable_scenario::Ruleset;

pub const EXPERIMENTS: &[Experiment] = &[
    Experiment::new("sepoys/nerve", nerve::about::about, nerve::values::plan),
    Experiment::new("sepoys/charge", charge::about::about, charge::values::plan),
    Experiment::new("sepoys/firefight", firefight::about::about, firefight::values::plan),
    Experiment::new("sepoys/activation", activation::about::about, activation::values::plan),
    Experiment::new("sepoys/battle", battle::about::about, battle::values::plan),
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
        experiments: EXPERIMENTS.abouts(),
    }
}
