//! Two armies meet on a table, and act a card at a time.

mod about;
mod combat;
mod generals;
mod judgement;
mod ready;
mod rules;
mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "sepoys/battle", about: about::about, plan: values::plan };
