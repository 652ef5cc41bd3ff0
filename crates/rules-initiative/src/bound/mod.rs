//! The active side fires, to keep the initiative.

pub(crate) mod about;
pub(crate) mod arm;
pub(crate) mod rules;
mod story;
pub(crate) mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "initiative/bound", about: about::about, plan: values::plan };
