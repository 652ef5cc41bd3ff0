//! The whole two-player game, played out by bots.

pub(crate) mod about;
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
pub(crate) mod values;
