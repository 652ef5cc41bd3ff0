//! Two battalions fight hand to hand.

pub(crate) mod about;
pub(crate) mod fighter;
pub(crate) mod rules;
mod story;
pub(crate) mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "initiative/melee", about: about::about, plan: values::plan };
