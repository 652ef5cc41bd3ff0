//! One rule, written once, answered three ways: sampled, solved exactly and replayed.
//!
//! The engine knows no ruleset, browser, clock or source of entropy.

mod binomial;
mod contest;
mod counters;
mod cross_check;
mod dice;
mod fault;
mod game;
mod library;
mod look_ahead;
mod plan;
mod playable;
mod played;
mod pool;
mod replay;
mod rules;
mod sample;
mod solve;
mod task;
mod throw;
mod told;

pub use dice::{D6, D10, D100, Dice, Die, MemoisedRoll, PercentTable, bots_dice};
pub use fault::Fault;
pub use game::Game;
pub use library::Library;
pub use plan::{Divisible, Experiment, Plan};
pub use playable::Explainer;
pub use pool::{Answer, Pool, Reading};
pub use rules::{Choice, Measures, Rules, Situation, Step};
pub use task::{Task, pause, progress};
pub use throw::{PoolDie, Throw};
