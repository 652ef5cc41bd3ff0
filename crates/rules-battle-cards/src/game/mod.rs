//! The whole two-player game, played out by bots.

mod about;
mod bots;
mod cards;
mod moves;
mod play;
mod reports;
mod rules;
mod sight;
mod story;
mod table;
#[cfg(test)]
mod tests;
mod values;

use sandtable_engine::Experiment;

pub(crate) const EXPERIMENT: Experiment =
    Experiment { id: "battle-cards/game", about: about::about, plan: values::plan };
