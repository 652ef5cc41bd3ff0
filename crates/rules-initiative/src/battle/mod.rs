//! Two armies meet on a table, and a side that keeps hitting keeps moving.

mod about;
mod fire;
mod judgement;
mod ready;
mod rules;
mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "initiative/battle", about: about::about, plan: values::plan };
