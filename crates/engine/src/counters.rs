//! Where ended trials are counted: a flat array for small values, and a map for the rest.

use std::collections::BTreeMap;

use sandtable_report::{Cell, Track, Weight};
use sandtable_scenario::Side;

use crate::rules::Shape;
use crate::{Fault, Measures, Rules};

/// Values from 0 up to this are counted in the array.
const SMALL: usize = 1024;
/// The map should be drained when it has grown to this.
const CROWDED: usize = 1 << 15;

#[derive(Clone)]
struct Row<W> {
    small: [W; SMALL],
    /// The trial in hand's value, until it is put in the map. A call in between would spill registers.
    large: Option<i64>,
}

type Sparse<W> = BTreeMap<(usize, i64, usize), W>;

pub(crate) struct Counters<W> {
    shape: Shape,
    pub(crate) outcomes: Vec<W>,
    /// By outcome and measure.
    rows: Vec<Row<W>>,
    /// By measure, value and outcome.
    large: Sparse<W>,
    /// By track, value and place in time.
    tracks: Sparse<W>,
    /// By square and side.
    pub(crate) breaks: Vec<[u32; 2]>,
}

impl<W: Weight> Counters<W> {
    pub(crate) fn new(shape: Shape) -> Self {
        Self {
            shape,
            outcomes: vec![W::default(); shape.outcomes],
            rows: vec![
                Row { small: [W::default(); SMALL], large: None };
                shape.outcomes * shape.measures
            ],
            large: BTreeMap::new(),
            tracks: BTreeMap::new(),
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
        let rows = &mut self.rows[outcome * self.shape.measures..][..self.shape.measures];
        let (breaks, tracks) = (&mut self.breaks, &mut self.tracks);
        let mut entry = Entry { rows, breaks, tracks, weight, measure: 0, has_large: false };
        rules.measure(state, turn, &mut entry)?;
        self.shape.check_measures(entry.measure)?;
        if entry.has_large {
            self.count_large(outcome, weight);
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn count_large(&mut self, outcome: usize, weight: W) {
        let rows = &mut self.rows[outcome * self.shape.measures..][..self.shape.measures];
        for (measure, row) in rows.iter_mut().enumerate() {
            if let Some(value) = row.large.take() {
                self.large.entry((measure, value, outcome)).or_default().add(weight);
            }
        }
    }

    pub(crate) fn is_crowded(&self) -> bool {
        self.large.len() + self.tracks.len() >= CROWDED
    }

    /// Counts a trial that goes on past the end of this turn.
    pub(crate) fn track<R: Rules>(&mut self, rules: &R, state: &R::State, turn: u32, weight: W) {
        let (rows, breaks, tracks) = (&mut [], &mut self.breaks, &mut self.tracks);
        rules.track(
            state,
            turn,
            &mut Entry { rows, breaks, tracks, weight, measure: 0, has_large: false },
        );
    }

    pub(crate) fn drain_tracks(&mut self) -> Vec<Vec<Cell<W>>> {
        let mut cells = vec![];
        for ((track, value, outcome), weight) in std::mem::take(&mut self.tracks) {
            cells.resize(cells.len().max(track + 1), vec![]);
            cells[track].push(Cell { value, outcome, weight });
        }
        cells
    }

    /// Takes each measure's cells. The outcomes stay.
    pub(crate) fn drain(&mut self) -> Vec<Vec<Cell<W>>> {
        let measures = self.shape.measures;
        let mut cells = vec![vec![]; measures];
        for (row, Row { small, .. }) in self.rows.iter_mut().enumerate() {
            for (value, weight) in (0..).zip(small).filter(|(_, w)| **w != W::default()) {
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
    rows: &'a mut [Row<W>],
    breaks: &'a mut Vec<[u32; 2]>,
    tracks: &'a mut Sparse<W>,
    weight: W,
    measure: usize,
    has_large: bool,
}

impl<W: Weight> Measures for Entry<'_, W> {
    #[inline(always)]
    fn record(&mut self, value: impl Into<i64>) {
        let value = value.into();
        if let Some(row) = self.rows.get_mut(self.measure) {
            if (0..SMALL as i64).contains(&value) {
                row.small[value as usize].add_later(self.weight);
            } else {
                std::hint::cold_path();
                (row.large, self.has_large) = (Some(value), true);
            }
        }
        self.measure += 1;
    }

    #[inline(never)]
    fn track(&mut self, track: usize, turn: u32, value: i64, is_last: bool) {
        if let Some(place) = Track::<W>::place(turn, is_last) {
            self.tracks.entry((track, value, place)).or_default().add(self.weight);
        }
    }

    fn mark(&mut self, square: usize, side: Side) {
        self.breaks.resize(self.breaks.len().max(square + 1), [0, 0]);
        self.breaks[square][side] += 1;
    }
}
