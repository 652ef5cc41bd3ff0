//! Best play in a turn-based stochastic game for one or two.
//!
//! `explore` lists the positions as an `Arena`. `induction` finds their values, from the last turn
//! back. `policy` picks among the best options, and `flow` follows that play for the report.

mod advice;
mod arena;
mod cycles;
mod elimination;
mod explore;
mod flow;
mod habits;
mod induction;
mod payoff;
mod policy;
mod rule_of_thumb;
mod solved;
mod sorting;
mod strategy;

pub(crate) use payoff::Payoff;
pub(crate) use solved::BestPlay;
pub(crate) use strategy::Outlook;

use super::Budget;
use crate::rules::Shape;

/// Options that are closer than this, relative to their size, are equally good.
const TIE: f64 = 1e-12;

/// In place of an option's place: the side takes the best one, or one at random.
const BEST: u16 = u16::MAX;
const RANDOM: u16 = u16::MAX - 1;
/// Whatever is taken from here, the turn never ends.
const STUCK: u16 = u16::MAX - 2;

/// The whole game is listed, and not only what one way of playing reaches, so it gets more steps.
fn budget(shape: Shape) -> Budget {
    Budget { spent: 0, pause_at: 0, limit: 4 * shape.effort.limits().0 }
}
