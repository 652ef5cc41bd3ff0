//! A battalion fires for some minutes: how many balls hit, and how many kill?

mod about;
mod rules;
mod story;
mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "ordre-mixte/musketry", about: about::about, plan: values::plan };
