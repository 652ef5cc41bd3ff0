//! Shares a batch among workers, and adds up what comes back without leaving a gap.

use std::collections::BTreeMap;

use sandtable_report::{Failure, Tally};
use sandtable_scenario::Span;

/// A worker reports about this often.
const SPAN_MS: f64 = 50.0;
/// Nothing is known yet of what a trial costs, and a game with a search takes many milliseconds.
const FIRST_SPAN: u32 = 4;
/// A clock too coarse to time a short span must not lead to a huge one.
const MAX_GROWTH: f64 = 32.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    runs: u32,
    handed_out: u32,
    span_size: u32,
    /// Whether a span has taken long enough to show what a trial costs.
    is_paced: bool,
    /// Trials 1 to n.
    tally: Tally,
    /// Spans that came back before an earlier one, by their first trial.
    early: BTreeMap<u32, Result<Tally, Failure>>,
}

impl Batch {
    pub fn new(runs: u32) -> Self {
        let (tally, early) = Default::default();
        Self { runs, handed_out: 0, span_size: FIRST_SPAN, is_paced: false, tally, early }
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn is_done(&self) -> bool {
        self.tally.trials() == self.runs
    }

    /// Whether enough is left to pay for starting another worker.
    pub fn is_long(&self) -> bool {
        self.is_paced && (self.runs - self.handed_out) / self.span_size >= 4
    }

    /// The next trials to roll.
    pub fn take(&mut self) -> Option<Span> {
        let count = self.span_size.min(self.runs - self.handed_out);
        let span = Span { first: self.handed_out + 1, count };
        self.handed_out += count;
        (count > 0).then_some(span)
    }

    /// Adds a span that took `ms` to roll. Fails with the earliest failure, whoever finishes first.
    pub fn give(
        &mut self,
        span: Span,
        rolled: Result<Tally, Failure>,
        ms: f64,
    ) -> Result<(), Failure> {
        let growth = (SPAN_MS / ms.max(0.0)).min(MAX_GROWTH);
        self.span_size = ((f64::from(span.count) * growth) as u32).max(1);
        self.is_paced |= growth < MAX_GROWTH / 4.0;
        self.early.insert(span.first, rolled);
        while let Some(next) = self.early.remove(&(self.tally.trials() + 1)) {
            self.tally.merge(next?);
        }
        Ok(())
    }

    /// Forgets the spans that are out, so that the batch can go on later from its last whole trial.
    pub fn recall(&mut self) {
        self.handed_out = self.tally.trials();
        self.early.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable_report::Count;

    fn rolled(span: Span) -> Result<Tally, Failure> {
        Ok(Tally::new(vec![Count { trials: span.count, first: span.first }], vec![]))
    }

    #[test]
    fn counts_only_trials_with_no_gap_before_them() {
        let mut batch = Batch::new(10);
        let [one, two, three] = [(); 3].map(|()| batch.take().unwrap());
        assert_eq!((three, batch.take()), (Span { first: 9, count: 2 }, None));
        batch.give(three, rolled(three), 1.0).unwrap();
        batch.give(one, rolled(one), 1.0).unwrap();
        assert_eq!(batch.tally().trials(), 4);
        batch.give(two, rolled(two), 1.0).unwrap();
        assert!(batch.is_done());
    }

    #[test]
    fn goes_on_after_a_stop() {
        let mut batch = Batch::new(1000);
        let [one, _lost, three] = [(); 3].map(|()| batch.take().unwrap());
        batch.give(one, rolled(one), 0.0).unwrap();
        batch.give(three, rolled(three), 0.0).unwrap();
        batch.recall();
        assert_eq!(batch.take(), Some(Span { first: 5, count: 128 }));
    }

    #[test]
    fn the_earliest_failure_is_the_one_reported() {
        let failure = |name: &str| Failure::TooBig(name.to_owned());
        let mut batch = Batch::new(1000);
        let [one, two] = [(); 2].map(|()| batch.take().unwrap());
        assert_eq!(batch.give(two, Err(failure("late")), 1.0), Ok(()));
        assert_eq!(batch.give(one, Err(failure("early")), 1.0), Err(failure("early")));
    }
}
