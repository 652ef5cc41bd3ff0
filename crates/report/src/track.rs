//! A number that is followed turn by turn. A trial that has ended keeps its last value.

use sandtable_scenario::Measure;
use serde::{Deserialize, Serialize};

use crate::{Cell, Histogram, Percentiles, Weight, merged};

/// Later turns are not followed.
pub const MAX_TRACKED_TURNS: u32 = 500;

/// What is counted. Each turn has two places: for the trials that go on, and for those that end in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Track<W> {
    /// The `outcome` of a cell is its place.
    histogram: Histogram<W>,
    /// By place, kept apart so that binning never blurs a mean.
    sums: Vec<f64>,
}

/// What is reported, for each turn from the first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub means: Vec<f64>,
    pub sds: Vec<f64>,
    /// The ends of the middle half.
    pub p25: Vec<f64>,
    pub p75: Vec<f64>,
    /// The share of the trials that go on past the turn.
    pub going_on: Vec<f64>,
}

impl Course {
    /// Up to the turn by which all but 1 trial in 200 have ended.
    pub fn turns_worth_showing(&self) -> usize {
        self.going_on
            .iter()
            .position(|share| *share < 0.005)
            .map_or(self.means.len(), |turn| turn + 1)
    }
}

impl<W: Weight> Track<W> {
    pub fn place(turn: u32, is_last: bool) -> Option<usize> {
        (turn <= MAX_TRACKED_TURNS).then(|| 2 * (turn as usize - 1) + usize::from(is_last))
    }

    /// Adds each track's unbinned cells.
    pub fn add_all(tracks: &mut Vec<Self>, cells: Vec<Vec<Cell<W>>>) {
        let each = |cells: Vec<Cell<W>>| {
            let mut sums = vec![];
            for Cell { value, outcome: place, weight } in &cells {
                sums.resize(sums.len().max(place + 1), 0.0);
                sums[*place] += *value as f64 * weight.amount();
            }
            Self { histogram: Histogram { width: 1, cells }, sums }
        };
        Self::merge_all(tracks, cells.into_iter().map(each).collect());
    }

    pub(crate) fn merge_all(tracks: &mut Vec<Self>, more: Vec<Self>) {
        tracks.resize(tracks.len().max(more.len()), Self::default());
        for (track, more) in tracks.iter_mut().zip(more) {
            track.histogram.merge(more.histogram);
            track.sums.resize(track.sums.len().max(more.sums.len()), 0.0);
            track.sums.iter_mut().zip(more.sums).for_each(|(sum, more)| *sum += more);
        }
    }

    /// `whole` is the weight of all the trials.
    pub(crate) fn course(&self, about: &Measure, whole: f64) -> Course {
        let turns = self.sums.len().div_ceil(2);
        let mut places = vec![vec![]; 2 * turns];
        for cell in &self.histogram.cells {
            places[cell.outcome].push((cell.value, cell.weight.amount() / whole));
        }
        let sum = |place: usize| self.sums.get(place).map_or(0.0, |sum| sum / whole);
        let (mut course, mut ended, mut ended_sum) = (Course::default(), vec![], 0.0);
        let (unit, width) = (about.denominator() as f64, self.histogram.width);
        for (turn, [going_on, ending]) in places.as_chunks().0.iter().enumerate() {
            (ended, ended_sum) =
                (merged([&ended[..], ending].concat()), ended_sum + sum(2 * turn + 1));
            let (all, mean) = (merged([&ended[..], going_on].concat()), ended_sum + sum(2 * turn));
            let (at, off) =
                (Percentiles::of(&all), |value| value as f64 + (width - 1) as f64 / 2.0 - mean);
            course.means.push(mean / unit);
            course
                .sds
                .push(all.iter().map(|&(it, p)| p * off(it) * off(it)).sum::<f64>().sqrt() / unit);
            course.p25.push(at.p25 as f64 / unit);
            course.p75.push((at.p75 + width - 1) as f64 / unit);
            course.going_on.push(going_on.iter().fold(0.0, |sum, (_, p)| sum + p));
        }
        course
    }
}
