//! The cards of both armies are shuffled together and turned one by one.

mod about;
mod rules;
mod story;
mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "sepoys/activation", about: about::about, plan: values::plan };
