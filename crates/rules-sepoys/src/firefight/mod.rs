//! Two units trade volleys until one falls back.

mod about;
mod rules;
mod story;
mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "sepoys/firefight", about: about::about, plan: values::plan };
