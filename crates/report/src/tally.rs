//! What a run of trials came to, in integers, so that any split of a batch adds up the same.

use sandtable_scenario::{Ending, Setup};
use serde::{Deserialize, Serialize};

use crate::{AimValue, Cell, Histogram, Track, Weight};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub trials: u32,
    /// The number of the earliest of them, to replay. Zero while there are none.
    pub first: u32,
}

impl Weight for Count {
    const MAX_BINS: usize = 4096;

    /// A branch that is all but never taken is cheaper than a minimum.
    #[inline(always)]
    fn add_later(&mut self, later: Self) {
        if self.trials == 0 {
            std::hint::cold_path();
            self.first = later.first;
        }
        self.trials += later.trials;
    }

    #[inline]
    fn add(&mut self, other: Self) {
        // Wrapping makes "none" the latest of all.
        self.first = self.first.wrapping_sub(1).min(other.first.wrapping_sub(1)).wrapping_add(1);
        self.trials += other.trials;
    }

    fn amount(self) -> f64 {
        self.trials.into()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub(crate) outcomes: Vec<Count>,
    /// Each measure's sum, kept apart so that binning never blurs a mean.
    pub(crate) sums: Vec<i128>,
    pub(crate) measures: Vec<Histogram<Count>>,
    pub tracks: Vec<Track<Count>>,
    /// For each square of a map, the trials in which A had a unit break there, and then B.
    pub breaks: Vec<[u32; 2]>,
    /// How the choices were made, if there are any.
    pub aim: Option<AimValue>,
}

impl Tally {
    /// Takes the count of each outcome, and the unbinned cells of each measure.
    pub fn new(outcomes: Vec<Count>, cells: Vec<Vec<Cell<Count>>>) -> Self {
        let mut tally = Self { outcomes, ..Self::default() };
        for cells in cells {
            let sum = cells.iter().map(|c| i128::from(c.value) * i128::from(c.weight.trials)).sum();
            let mut histogram = Histogram::default();
            histogram.extend(cells);
            tally.sums.push(sum);
            tally.measures.push(histogram);
        }
        tally
    }

    pub fn trials(&self) -> u32 {
        self.outcomes.iter().map(|count| count.trials).sum()
    }

    pub fn merge(&mut self, other: Self) {
        if self.outcomes.is_empty() {
            *self = other;
            return;
        }
        self.outcomes.iter_mut().zip(other.outcomes).for_each(|(ours, more)| ours.add(more));
        self.sums.iter_mut().zip(other.sums).for_each(|(ours, more)| *ours += more);
        self.measures.iter_mut().zip(other.measures).for_each(|(ours, more)| ours.merge(more));
        Track::merge_all(&mut self.tracks, other.tracks);
        self.breaks.resize(self.breaks.len().max(other.breaks.len()), [0, 0]);
        let squares = self.breaks.as_flattened_mut().iter_mut();
        squares.zip(other.breaks.as_flattened()).for_each(|(ours, more)| *ours += more);
    }

    /// The earliest trial that is known to have ended this way.
    pub fn example(&self, setup: &Setup, ending: &Ending) -> Option<u32> {
        let mut found = Count::default();
        match ending {
            Ending::Outcome(key) => {
                found = *self.outcomes.get(setup.outcomes.iter().position(|o| o.key == *key)?)?;
            }
            Ending::Measure { key, low, high, outcome } => {
                let measure = setup.measures.iter().position(|m| m.key == *key)?;
                let Histogram { width, cells } = self.measures.get(measure)?;
                let within = |value: i64| *low <= value && value.saturating_add(width - 1) <= *high;
                let fits =
                    |at: usize| outcome.as_ref().is_none_or(|key| setup.outcomes[at].key == *key);
                cells
                    .iter()
                    .filter(|c| within(c.value) && fits(c.outcome))
                    .for_each(|c| found.add(c.weight));
            }
        }
        (found.trials > 0).then_some(found.first)
    }
}
