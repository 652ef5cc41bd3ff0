//! The exact answer: walks every branch of a step, merges equal states, and lets probability flow.

mod best_play;
mod enumerator;
mod find;
mod flow;
mod graph;
mod hidden;
mod ledger;
mod memo;
mod memoised;
mod queues;
mod states;
mod totals;
mod witness;

use std::hash::Hash;

use sandtable_report::Failure;

use crate::Rules;
use crate::rules::Shape;

pub(crate) use best_play::{BestPlay, Outlook, Payoff};
pub(crate) use find::{Goal, find};
pub(crate) use flow::solve;

const MAX_STATES: usize = 2_000_000;

/// The most probability that an exact answer may leave unfollowed.
const MAX_UNRESOLVED: f64 = 1e-12;

pub(crate) trait Solvable: Rules<State: Clone + Eq + Hash> + 'static {}

impl<R: Rules<State: Clone + Eq + Hash> + 'static> Solvable for R {}

/// Counts steps against what one call may do, and against the limit on the whole.
struct Budget {
    spent: u64,
    pause_at: u64,
    limit: u64,
}

impl Budget {
    fn new(shape: Shape) -> Self {
        Self { spent: 0, pause_at: 0, limit: shape.effort.limits().0 }
    }

    /// It always pauses at the limit, so whether that is passed does not depend on the slices.
    fn allow(&mut self, steps: u32) -> Result<(), Failure> {
        self.pause_at = self.limit.min(self.spent + u64::from(steps));
        if self.spent >= self.limit {
            return Err(too_big(&format!(
                "it takes more than {} million steps",
                self.limit / 1_000_000
            )));
        }
        Ok(())
    }

    /// For work that is written with `async`: it waits for the next slice, if this one is used up.
    async fn rest(&mut self) -> Result<(), Failure> {
        if self.must_pause() {
            crate::pause().await;
            self.allow(crate::task::slice())?;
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

fn check_states(states: usize) -> Result<(), Failure> {
    if states > MAX_STATES {
        return Err(too_big(&format!(
            "it has more than {} million states",
            MAX_STATES / 1_000_000
        )));
    }
    Ok(())
}

fn check_memory(bytes: usize, shape: Shape) -> Result<(), Failure> {
    let (_, megabytes) = shape.effort.limits();
    if bytes > megabytes << 20 {
        Err(too_big(&format!("it needs more than {megabytes} MB")))
    } else {
        Ok(())
    }
}
