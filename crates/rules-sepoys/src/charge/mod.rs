//! One unit charges another.

pub(crate) mod about;
pub(crate) mod rules;
mod story;
mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "sepoys/charge", about: about::about, plan: values::plan };
