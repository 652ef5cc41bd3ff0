//! Two battalions fight hand to hand.

mod about;
mod rules;
mod story;
mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "initiative/melee", about: about::about, plan: values::plan };
