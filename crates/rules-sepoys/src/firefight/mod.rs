//! Two units trade volleys until one falls back.

pub(crate) mod about;
pub(crate) mod rules;
mod story;
pub(crate) mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "sepoys/firefight", about: about::about, plan: values::plan };
