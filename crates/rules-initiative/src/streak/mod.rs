//! One side goes on, bound after bound, until it loses the initiative.

mod about;
mod rules;
mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "initiative/streak", about: about::about, plan: values::plan };
