//! Two units fire and then fight until one routs.

mod about;
mod rules;
mod story;
mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "simplicity/duel", about: about::about, plan: values::plan };
