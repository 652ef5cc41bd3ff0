//! Two units fight one melee.

pub(crate) mod about;
pub(crate) mod rules;
mod story;
pub(crate) mod values;
pub(crate) mod verdict;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "simplicity/melee", about: about::about, plan: values::plan };
