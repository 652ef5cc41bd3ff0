//! How often a measure took each value, split by outcome, in bounded memory.

use serde::{Deserialize, Serialize};

/// What a histogram adds up: trials in a batch, probability in a solve.
pub trait Weight: Copy + Default + PartialEq {
    /// Past this many different values, neighbours share a bin.
    const MAX_BINS: usize;

    fn add(&mut self, other: Self);

    /// The trials or the probability.
    fn amount(self) -> f64;

    /// The same, for what comes after all that is in it.
    #[inline]
    fn add_later(&mut self, later: Self) {
        self.add(later);
    }
}

impl Weight for f64 {
    /// Enough for every turn up to the highest limit. A solve is sent only once.
    const MAX_BINS: usize = 100_000;

    fn add(&mut self, other: Self) {
        *self += other;
    }

    fn amount(self) -> f64 {
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell<W> {
    /// The lowest value of its bin.
    pub value: i64,
    pub outcome: usize,
    pub weight: W,
}

/// The bins depend only on the values seen, not on the order in which they were merged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Histogram<W> {
    /// A power of ten, so that narrower bins always nest in wider ones.
    pub(crate) width: i64,
    /// Ordered by value and outcome.
    pub(crate) cells: Vec<Cell<W>>,
}

impl<W> Default for Histogram<W> {
    fn default() -> Self {
        Self { width: 1, cells: vec![] }
    }
}

impl<W: Weight> Histogram<W> {
    pub fn extend(&mut self, cells: Vec<Cell<W>>) {
        self.merge(Self { width: 1, cells });
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.width = self.width.max(other.width);
        self.cells.extend(other.cells);
        self.rebin();
        while self.bins().count() > W::MAX_BINS {
            self.width *= 10;
            self.rebin();
        }
    }

    /// The cells of each bin, lowest first.
    pub(crate) fn bins(&self) -> impl Iterator<Item = &[Cell<W>]> {
        self.cells.chunk_by(|a, b| a.value == b.value)
    }

    fn rebin(&mut self) {
        for cell in &mut self.cells {
            cell.value = cell.value.div_euclid(self.width).saturating_mul(self.width);
        }
        self.cells.sort_by_key(|cell| (cell.value, cell.outcome));
        self.cells.dedup_by(|later, kept| {
            let same = (later.value, later.outcome) == (kept.value, kept.outcome);
            if same {
                kept.weight.add(later.weight);
            }
            same
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Count;

    fn of(values: impl Iterator<Item = i64>) -> Histogram<Count> {
        let weight = Count { trials: 1, first: 1 };
        let mut histogram = Histogram::default();
        histogram.extend(values.map(|value| Cell { value, outcome: 0, weight }).collect());
        histogram
    }

    #[test]
    fn bins_only_past_the_limit() {
        assert_eq!(of(0..4096).width, 1);
        assert_eq!(of(0..4097).width, 10);
        let solved = |values: i64| {
            let mut histogram = Histogram::default();
            histogram
                .extend((0..values).map(|value| Cell { value, outcome: 0, weight: 0.5 }).collect());
            histogram.width
        };
        assert_eq!([100_000, 100_001].map(solved), [1, 10]);
    }

    #[test]
    fn the_split_does_not_change_the_bins() {
        let mut parts = of(-20..30);
        parts.merge(of(30..45_000));
        parts.merge(of(-9000..-20));
        assert_eq!(parts, of(-9000..45_000));
        assert_eq!(parts.width, 100);
    }
}
