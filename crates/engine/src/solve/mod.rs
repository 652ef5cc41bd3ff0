//! The exact answer: walks every branch of a step, merges equal states, and lets probability flow.

mod find;
mod flow;
mod graph;
mod pools;
mod states;
mod throws;
mod totals;
mod walker;
mod witness;

use std::hash::Hash;

use sandtable_model::Failure;

use crate::Rules;

pub(crate) use find::{Goal, find};
pub(crate) use flow::solve;

const MAX_STATES: usize = 2_000_000;
const MAX_BYTES: usize = 256 << 20;
/// A few seconds of work, for a solve that is small but would go on for very long.
const MAX_STEPS: u64 = 600_000_000;
/// The most probability that an exact answer may leave unfollowed.
const MAX_UNRESOLVED: f64 = 1e-12;

pub(crate) trait Solvable: Rules<State: Clone + Eq + Hash> + 'static {}

impl<R: Rules<State: Clone + Eq + Hash> + 'static> Solvable for R {}

/// Counts steps against what one call may do, and against the limit on the whole.
#[derive(Default)]
struct Effort {
    spent: u64,
    pause_at: u64,
}

impl Effort {
    fn allow(&mut self, steps: u32) -> Result<(), Failure> {
        self.pause_at = self.spent + u64::from(steps);
        if self.spent > MAX_STEPS {
            return Err(too_big(&format!(
                "it takes more than {} million steps",
                MAX_STEPS / 1_000_000
            )));
        }
        Ok(())
    }

    fn spend(&mut self, steps: usize) {
        self.spent += steps as u64;
    }

    fn must_pause(&self) -> bool {
        self.spent >= self.pause_at
    }
}

fn too_big(why: &str) -> Failure {
    Failure::TooBig(why.to_owned())
}

fn out_of_memory() -> Failure {
    too_big(&format!("it needs more than {} MB", MAX_BYTES >> 20))
}
