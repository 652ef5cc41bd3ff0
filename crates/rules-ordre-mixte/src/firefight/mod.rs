//! Two battalions in line trade volleys until one breaks.

mod about;
pub(crate) mod battalion;
pub(crate) mod log;
mod rules;
mod story;
mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "ordre-mixte/firefight", about: about::about, plan: values::plan };
