//! One unit takes nerve tests in a row.

pub(crate) mod about;
pub(crate) mod rules;
mod story;
pub(crate) mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "sepoys/nerve", about: about::about, plan: values::plan };
