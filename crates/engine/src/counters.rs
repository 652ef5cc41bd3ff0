//! Where ended trials are counted: a flat array for small values, and a map for the rest.

use std::collections::BTreeMap;

use sandtable_model::{Cell, Side, Weight};

use crate::rules::Shape;
use crate::{Fault, Measures, Rules};

/// Values from 0 up to this are counted in the array.
const SMALL: usize = 1024;
/// The map should be drained when it has grown to this.
const CROWDED: usize = 1 << 15;

/// By measure, value and outcome.
type Large<W> = BTreeMap<(usize, i64, usize), W>;

pub(crate) struct Counters<W> {
    shape: Shape,
    pub(crate) outcomes: Vec<W>,
    /// By outcome, measure and value.
    small: Vec<[W; SMALL]>,
    large: Large<W>,
    /// By square and side.
    pub(crate) breaks: Vec<[u32; 2]>,
}

impl<W: Weight> Counters<W> {
    pub(crate) fn new(shape: Shape) -> Self {
        Self {
            shape,
            outcomes: vec![W::default(); shape.outcomes],
            small: vec![[W::default(); SMALL]; shape.outcomes * shape.measures],
            large: Large::new(),
            breaks: vec![],
        }
    }

    #[inline(always)]
    pub(crate) fn count<R: Rules>(
        &mut self,
        rules: &R,
        state: &R::State,
        (outcome, turn): (usize, u32),
        weight: W,
    ) -> Result<(), Fault> {
        self.outcomes[outcome].add_later(weight);
        let small = &mut self.small[outcome * self.shape.measures..];
        let (large, breaks) = (&mut self.large, &mut self.breaks);
        let mut entry = Entry { small, large, breaks, outcome, weight, measure: 0 };
        rules.measure(state, turn, &mut entry)?;
        self.shape.check_measures(entry.measure)
    }

    pub(crate) fn is_crowded(&self) -> bool {
        self.large.len() >= CROWDED
    }

    /// Takes each measure's cells. The outcomes stay.
    pub(crate) fn drain(&mut self) -> Vec<Vec<Cell<W>>> {
        let measures = self.shape.measures;
        let mut cells = vec![vec![]; measures];
        for (row, weights) in self.small.iter_mut().enumerate() {
            for (value, weight) in (0..).zip(weights).filter(|(_, w)| **w != W::default()) {
                let weight = std::mem::take(weight);
                cells[row % measures].push(Cell { value, outcome: row / measures, weight });
            }
        }
        for ((measure, value, outcome), weight) in std::mem::take(&mut self.large) {
            cells[measure].push(Cell { value, outcome, weight });
        }
        cells
    }
}

struct Entry<'a, W> {
    small: &'a mut [[W; SMALL]],
    large: &'a mut Large<W>,
    breaks: &'a mut Vec<[u32; 2]>,
    outcome: usize,
    weight: W,
    measure: usize,
}

impl<W: Weight> Measures for Entry<'_, W> {
    #[inline(always)]
    fn record(&mut self, value: impl Into<i64>) {
        let value = value.into();
        match self.small.get_mut(self.measure) {
            Some(row) if (0..SMALL as i64).contains(&value) => {
                row[value as usize].add_later(self.weight)
            }
            _ => add_large(self.large, (self.measure, value, self.outcome), self.weight),
        }
        self.measure += 1;
    }

    fn mark(&mut self, square: usize, side: Side) {
        self.breaks.resize(self.breaks.len().max(square + 1), [0, 0]);
        self.breaks[square][side] += 1;
    }
}

#[cold]
#[inline(never)]
fn add_large<W: Weight>(large: &mut Large<W>, key: (usize, i64, usize), weight: W) {
    large.entry(key).or_default().add(weight);
}
