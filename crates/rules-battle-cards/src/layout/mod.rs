//! The sites that a game is dealt.

mod about;
mod rules;
mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "battle-cards/layout", about: about::about, plan: values::plan };
