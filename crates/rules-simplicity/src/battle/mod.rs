//! Two armies meet on a table.

mod about;
mod judgement;
mod ready;
mod rules;
mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "simplicity/battle", about: about::about, plan: values::plan };
