//! Adds up the probability of the trials as they end.

use sandtable_report::{Chance, Failure, Histogram, Solution, Track};

use super::{MAX_UNRESOLVED, too_big};
use crate::Rules;
use crate::counters::Counters;
use crate::rules::Shape;

pub(super) struct Ledger {
    counters: Counters<f64>,
    solution: Solution,
    /// The probability that has been left unfollowed.
    pub(super) unresolved: f64,
}

impl Ledger {
    pub(super) fn new(shape: Shape) -> Self {
        let solution = Solution {
            means: vec![0.0; shape.measures],
            measures: vec![Histogram::default(); shape.measures],
            ..Solution::default()
        };
        Self { counters: Counters::new(shape), solution, unresolved: 0.0 }
    }

    /// `ending` is the outcome and the turn.
    #[inline]
    pub(super) fn count<R: Rules>(
        &mut self,
        rules: &R,
        state: &R::State,
        ending: (usize, u32),
        mass: f64,
    ) -> Result<(), Failure> {
        self.counters.count(rules, state, ending, mass).map_err(|fault| fault.failure(None))?;
        self.make_room();
        Ok(())
    }

    /// Counts trials that go on past this turn.
    pub(super) fn track<R: Rules>(&mut self, rules: &R, state: &R::State, turn: u32, mass: f64) {
        self.counters.track(rules, state, turn, mass);
        self.make_room();
    }

    #[inline]
    fn make_room(&mut self) {
        if self.counters.is_crowded() {
            self.drain();
        }
    }

    fn drain(&mut self) {
        Track::add_all(&mut self.solution.tracks, self.counters.drain_tracks());
        for (measure, cells) in self.counters.drain().into_iter().enumerate() {
            self.solution.means[measure] +=
                cells.iter().map(|c| c.value as f64 * c.weight).sum::<f64>();
            self.solution.measures[measure].extend(cells);
        }
    }

    /// `has_no_path` says whether an outcome is ruled out, even by what was not followed.
    pub(super) fn close(
        &mut self,
        has_no_path: &dyn Fn(usize) -> bool,
    ) -> Result<Solution, Failure> {
        if self.unresolved > MAX_UNRESOLVED {
            return Err(too_big("it has too many very unlikely branches"));
        }
        self.drain();
        self.solution.unresolved = self.unresolved;
        for (outcome, &p) in self.counters.outcomes.iter().enumerate() {
            let impossible = p == 0.0 && (self.unresolved == 0.0 || has_no_path(outcome));
            // Rounding can carry a sum a last bit past 1.
            self.solution.outcomes.push(Chance { p: p.min(1.0), impossible, ..Chance::default() });
        }
        Ok(std::mem::take(&mut self.solution))
    }
}
