//! The answer: each outcome's chance and each measure's distribution.

use indexmap::IndexMap;
use sandtable_scenario::{ENGINE, Outcome, Setup, Tone};
use sandtable_words::Noun;
use serde::{Deserialize, Serialize};

use crate::{Cell, Histogram, Tally, Weight, interval};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    Sampled,
    Exact,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub experiment: String,
    pub method: Method,
    pub engine: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runs: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u32>,
    /// The probability that the solver left unfollowed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unresolved: Option<f64>,
    pub outcomes: IndexMap<String, Chance>,
    pub measures: IndexMap<String, Spread>,
    /// In a battle, each square of the table in which a unit broke, row by row from the near left.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub breaks: Vec<Breaks>,
}

/// A square, and the share of the trials in which each side had a unit break in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breaks {
    /// Its near left corner.
    pub x: f32,
    pub y: f32,
    pub size: f32,
    pub a: f64,
    pub b: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    pub p: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub low: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub high: Option<f64>,
    /// How many trials of a batch ended this way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// The solver proved that it cannot happen. Without this, a `p` of 0 may only be very small.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub impossible: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub mean: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub low: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub high: Option<f64>,
    pub sd: f64,
    pub percentiles: Percentiles,
    /// Each entry of a distribution covers this many values, from its own up.
    pub bin_width: i64,
    pub distribution: Vec<(i64, f64)>,
    /// The parts of `distribution` that belong to each outcome.
    pub by_outcome: IndexMap<String, Vec<(i64, f64)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Percentiles {
    pub p5: i64,
    pub p25: i64,
    pub p50: i64,
    pub p75: i64,
    pub p95: i64,
}

impl Percentiles {
    pub(crate) fn of(distribution: &[(i64, f64)]) -> Self {
        let total: f64 = distribution.iter().map(|(_, p)| p).sum();
        let [p5, p25, p50, p75, p95] = [0.05, 0.25, 0.5, 0.75, 0.95].map(|share| {
            let mut so_far = 0.0;
            let reached = distribution.iter().find(|(_, p)| {
                so_far += p;
                so_far >= (share - 1e-12) * total
            });
            reached.map_or(0, |(value, _)| *value)
        });
        Self { p5, p25, p50, p75, p95 }
    }
}

/// What the solver found, in the order of the declarations.
#[derive(Clone, Debug, Default)]
pub struct Solution {
    pub outcomes: Vec<Chance>,
    pub means: Vec<f64>,
    pub measures: Vec<Histogram<f64>>,
    pub unresolved: f64,
}

impl Report {
    pub fn exact(setup: &Setup, solution: Solution) -> Self {
        let spreads = solution.measures.iter().zip(solution.means);
        let spreads = spreads.map(|(histogram, mean)| Spread::new(setup, histogram, mean, |p| p));
        Self {
            unresolved: Some(solution.unresolved),
            ..Self::new(setup, Method::Exact, solution.outcomes.into_iter(), spreads)
        }
    }

    /// `None` until a trial has been rolled.
    pub fn sampled(setup: &Setup, tally: &Tally) -> Option<Self> {
        let runs = Some(tally.trials()).filter(|runs| *runs > 0)?;
        let share = |trials: u32| f64::from(trials) / f64::from(runs);
        let chances = tally.outcomes.iter().map(|count| {
            let (low, high) = Some(interval::wilson(count.trials, runs)).unzip();
            let p = share(count.trials);
            Chance { p, low, high, count: Some(count.trials), impossible: false }
        });
        let spreads = tally.measures.iter().zip(&tally.sums).map(|(histogram, sum)| {
            let mean = *sum as f64 / f64::from(runs);
            let spread = Spread::new(setup, histogram, mean, |count| share(count.trials));
            let (low, high) = interval::student(mean, spread.sd, runs).unzip();
            Spread { low, high, ..spread }
        });
        let report = Self::new(setup, Method::Sampled, chances, spreads);
        let square = |(at, [a, b]): (usize, &[u32; 2])| {
            let map = setup.map.as_ref().filter(|_| a + b > 0)?;
            let (columns, size) = (map.squares().0, map.square);
            let (x, y) = ((at % columns) as f32 * size, (at / columns) as f32 * size);
            Some(Breaks { x, y, size, a: share(*a), b: share(*b) })
        };
        let breaks = tally.breaks.iter().enumerate().filter_map(square).collect();
        Some(Self { runs: Some(runs), seed: Some(setup.seed()), breaks, ..report })
    }

    fn new(
        setup: &Setup,
        method: Method,
        chances: impl Iterator<Item = Chance>,
        spreads: impl Iterator<Item = Spread>,
    ) -> Self {
        Self {
            experiment: setup.experiment.clone(),
            method,
            engine: ENGINE,
            runs: None,
            seed: None,
            unresolved: None,
            outcomes: setup.outcomes.iter().map(|o| o.key.clone()).zip(chances).collect(),
            measures: setup.measures.iter().map(|m| m.key.clone()).zip(spreads).collect(),
            breaks: vec![],
        }
    }

    /// For a study that needs only the chances and the means.
    pub fn forget_distributions(&mut self) {
        self.measures
            .values_mut()
            .for_each(|spread| (spread.distribution, spread.by_outcome) = Default::default());
    }

    /// The outcomes that `a+gave-way` names. A script's own key may have a `+` in it.
    pub(crate) fn keys_in<'k>(&self, keys: &'k str) -> impl Iterator<Item = &'k str> {
        keys.splitn(if self.outcomes.contains_key(keys) { 1 } else { usize::MAX }, '+')
    }

    /// The chance of an outcome, or of any of several: `a+gave-way`.
    pub fn chance(&self, keys: &str) -> Option<f64> {
        let each = self.keys_in(keys).map(|key| self.outcomes.get(key).map(|chance| chance.p));
        each.sum::<Option<f64>>().map(|p| p.min(1.0))
    }

    /// The outcomes worth a row, from A's best to B's. One that is no win must be able to happen.
    pub fn shown_outcomes<'s>(&self, setup: &'s Setup) -> Vec<&'s Outcome> {
        const WORTH_A_ROW: f64 = 1e-9;
        let is_shown = |outcome: &&Outcome| {
            let Some(chance) = self.outcomes.get(&outcome.key) else { return false };
            let has_wins = setup.outcomes.iter().any(|outcome| outcome.winner().is_some());
            let is_main = match outcome.tone {
                Tone::Plain(_) => !has_wins,
                tone => matches!(tone, Tone::Won(_) | Tone::Success),
            };
            chance.p >= WORTH_A_ROW
                || (is_main && (setup.outcomes.len() <= 4 || !chance.impossible))
        };
        let of_rank = |rank| setup.outcomes.iter().filter(move |outcome| outcome.rank() == rank);
        (0..=Outcome::LAST_RANK).flat_map(of_rank).filter(is_shown).collect()
    }

    /// "Exact", or "100,000 fights rolled".
    pub fn method_in_words(&self, trial: &Noun) -> String {
        self.runs.map_or_else(|| "Exact".to_owned(), |runs| format!("{} rolled", trial.count(runs)))
    }

    /// True if one of these outcomes must happen, and false if none can.
    pub fn settled(&self, keys: &str) -> Option<bool> {
        let rules_out = |among: bool| {
            let mut all = self.outcomes.iter();
            all.all(|(key, chance)| {
                chance.impossible || self.keys_in(keys).any(|k| k == key) != among
            })
        };
        [true, false].into_iter().find(|happens| rules_out(!happens))
    }
}

impl Spread {
    fn new<W: Weight>(
        setup: &Setup,
        histogram: &Histogram<W>,
        mean: f64,
        chance: impl Fn(W) -> f64,
    ) -> Self {
        let bin = |cells: &[Cell<W>]| {
            let mut total = W::default();
            cells.iter().for_each(|cell| total.add(cell.weight));
            (cells[0].value, chance(total))
        };
        let distribution: Vec<_> = histogram.bins().map(bin).collect();
        let part = |outcome: usize| -> Vec<_> {
            let cells = histogram.cells.iter().filter(|cell| cell.outcome == outcome);
            cells.map(|cell| (cell.value, chance(cell.weight))).collect()
        };
        let by_outcome = setup.outcomes.iter().enumerate().map(|(i, o)| (o.key.clone(), part(i)));
        let to_middle = (histogram.width - 1) as f64 / 2.0;
        let off = |value: i64| value as f64 + to_middle - mean;
        Self {
            mean,
            low: None,
            high: None,
            sd: distribution.iter().map(|&(v, p)| p * off(v) * off(v)).sum::<f64>().sqrt(),
            percentiles: Percentiles::of(&distribution),
            bin_width: histogram.width,
            by_outcome: by_outcome.collect(),
            distribution,
        }
    }
}
