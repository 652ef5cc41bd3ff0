//! The answer: each outcome's chance and each measure's distribution.

use indexmap::IndexMap;
use sandtable_scenario::{ENGINE, Measure, Outcome, Scale, Setup, Side, Target, Tone};
use sandtable_words::Noun;
use serde::{Deserialize, Serialize};

use crate::{
    AimValue, Cell, Course, Histogram, Percentiles, Skill, Tally, Track, Weight, interval,
};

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aim: Option<AimValue>,
    pub outcomes: IndexMap<String, Chance>,
    pub measures: IndexMap<String, Spread>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub tracks: IndexMap<String, Course>,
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

/// The whole numbers in it are as the measure counts them, which for a fraction is in billionths.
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
    /// For a fraction or a text, what those whole numbers stand for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scale: Option<Scale>,
    /// Once the distributions are forgotten, each outcome's [`Self::moments`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moments: Vec<[f64; 2]>,
}

/// What the solver found, in the order of the declarations.
#[derive(Clone, Debug, Default)]
pub struct Solution {
    pub outcomes: Vec<Chance>,
    pub means: Vec<f64>,
    pub measures: Vec<Histogram<f64>>,
    pub tracks: Vec<Track<f64>>,
    pub unresolved: f64,
    pub aim: Option<AimValue>,
}

impl Solution {
    /// Takes some measures from another solve of the same rules.
    pub fn take_from(&mut self, mut other: Self, measures: &[usize]) {
        for &at in measures {
            (self.means[at], self.measures[at]) =
                (other.means[at], std::mem::take(&mut other.measures[at]));
        }
        self.unresolved = self.unresolved.max(other.unresolved);
    }
}

fn courses<W: Weight>(setup: &Setup, tracks: &[Track<W>], whole: f64) -> IndexMap<String, Course> {
    let each = setup.tracks.iter().zip(tracks);
    each.map(|(about, track)| (about.key.clone(), track.course(about, whole))).collect()
}

impl Report {
    pub fn exact(setup: &Setup, solution: Solution) -> Self {
        let spreads = solution.measures.iter().zip(solution.means).zip(&setup.measures);
        let spreads = spreads.map(|((histogram, mean), measure)| {
            Spread::new(setup, measure, histogram, mean, |p| p)
        });
        Self {
            tracks: courses(setup, &solution.tracks, 1.0),
            unresolved: Some(solution.unresolved),
            aim: solution.aim,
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
        let spreads = tally.measures.iter().zip(&tally.sums).zip(&setup.measures);
        let spreads = spreads.map(|((histogram, sum), measure)| {
            let mean = *sum as f64 / f64::from(runs);
            let spread = Spread::new(setup, measure, histogram, mean, |count| share(count.trials));
            let (low, high) = interval::student(spread.mean, spread.sd, runs).unzip();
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
        let tracks = courses(setup, &tally.tracks, runs.into());
        let aim = tally.aim.map(|aim| match aim.play {
            Skill::Best => aim,
            Skill::LookAhead => AimValue { value: report.achieved(setup).unwrap_or(0.0), ..aim },
        });
        Some(Self { runs: Some(runs), seed: Some(setup.seed()), aim, tracks, breaks, ..report })
    }

    /// The aim's value, going by the outcomes and the measures.
    pub fn achieved(&self, setup: &Setup) -> Option<f64> {
        let among = |counts: &dyn Fn(&Outcome) -> bool| {
            setup
                .outcomes
                .iter()
                .filter(|it| counts(it))
                .map(|it| self.outcomes[&it.key].p)
                .sum::<f64>()
        };
        let [a, b] = Side::BOTH.map(|side| among(&|it| it.winner() == Some(side)));
        Some(match &setup.aim.as_ref()?.target {
            Target::Lead => a - b,
            Target::Chance(keys) => among(&|it| keys.contains(&it.key)),
            Target::Mean(key) => self.measures.get(key)?.mean,
            Target::Turns => self.measures.get(Measure::TURNS)?.mean,
        })
    }

    pub fn is_by_look_ahead(&self) -> bool {
        self.aim.is_some_and(|aim| aim.play == Skill::LookAhead)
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
            aim: None,
            outcomes: setup.outcomes.iter().map(|o| o.key.clone()).zip(chances).collect(),
            measures: setup.measures.iter().map(|m| m.key.clone()).zip(spreads).collect(),
            tracks: IndexMap::new(),
            breaks: vec![],
        }
    }

    /// For a study that needs only the chances and the means.
    pub fn forget_distributions(&mut self) {
        for spread in self.measures.values_mut().filter(|spread| !spread.distribution.is_empty()) {
            spread.moments =
                (0..self.outcomes.len()).map(|outcome| spread.moments(outcome)).collect();
            (spread.distribution, spread.by_outcome) = Default::default();
        }
    }

    /// A measure's mean and standard deviation among the trials that end in one of these outcomes.
    pub fn mean_given(&self, measure: &str, keys: &str) -> Option<(f64, f64)> {
        let (spread, p) = (self.measures.get(measure)?, self.chance(keys).filter(|p| *p > 0.0)?);
        let each = self
            .keys_in(keys)
            .filter_map(|key| self.outcomes.get_index_of(key))
            .map(|at| spread.moments(at));
        let [mean, square] = each.fold([0.0; 2], |[a, b], [c, d]| [a + c / p, b + d / p]);
        Some((mean, (square - mean * mean).max(0.0).sqrt()))
    }

    /// A report of one measure, among the trials that end in one outcome. `None` if there are none.
    pub fn given(&self, measure: &str, outcome: &str) -> Option<Self> {
        let ((mean, sd), chance) =
            (self.mean_given(measure, outcome)?, self.outcomes.get(outcome)?);
        let whole = &self.measures[measure];
        let part = Vec::from_iter(
            whole.by_outcome.get(outcome)?.iter().map(|(value, p)| (*value, p / chance.p)),
        );
        let (low, high) = chance.count.and_then(|runs| interval::student(mean, sd, runs)).unzip();
        let by_outcome = self
            .outcomes
            .keys()
            .map(|key| (key.clone(), if key == outcome { part.clone() } else { vec![] }));
        let (percentiles, by_outcome) = (Percentiles::of(&part), by_outcome.collect());
        let spread = Spread {
            mean,
            low,
            high,
            sd,
            percentiles,
            distribution: part,
            by_outcome,
            ..whole.clone()
        };
        Some(Self {
            runs: chance.count,
            measures: [(measure.to_owned(), spread)].into(),
            ..self.clone()
        })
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
        let how = if self.is_by_look_ahead() { ", with play by look-ahead" } else { "" };
        let rolled = |runs| format!("{} rolled{how}", trial.count(runs));
        self.runs.map_or_else(|| "Exact".to_owned(), rolled)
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
    /// The mean of the value and of its square, counting as 0 every trial with another outcome.
    fn moments(&self, outcome: usize) -> [f64; 2] {
        let Some((_, part)) = self.by_outcome.get_index(outcome) else {
            return self.moments.get(outcome).copied().unwrap_or_default();
        };
        let value =
            |bin: i64| (bin as f64 + (self.bin_width - 1) as f64 / 2.0) / self.denominator();
        part.iter().fold([0.0; 2], |[a, b], &(bin, p)| {
            [a + p * value(bin), b + p * value(bin) * value(bin)]
        })
    }

    pub fn denominator(&self) -> f64 {
        if self.scale == Some(Scale::Fraction) { Measure::BILLIONTHS as f64 } else { 1.0 }
    }

    /// The chance that it is higher than another that is rolled apart. `None` where values share a bin.
    pub fn beats(&self, other: &Self) -> Option<f64> {
        let (mut theirs, mut below) = (other.distribution.iter().peekable(), 0.0);
        let each = self.distribution.iter().map(|&(ours, p)| {
            let is_lower =
                |value: i64| value as f64 / other.denominator() < ours as f64 / self.denominator();
            while let Some((_, q)) = theirs.next_if(|(value, _)| is_lower(*value)) {
                below += q;
            }
            p * below
        });
        (self.bin_width == 1 && other.bin_width == 1).then(|| each.sum::<f64>().min(1.0))
    }

    /// The likeliest value, with its chance. The margin keeps rounding from choosing between equals.
    pub fn mode(&self) -> (i64, f64) {
        self.distribution
            .iter()
            .copied()
            .reduce(|best, next| if next.1 > best.1 + 1e-9 { next } else { best })
            .unwrap_or_default()
    }
    fn new<W: Weight>(
        setup: &Setup,
        measure: &Measure,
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
        let unit = measure.denominator() as f64;
        Self {
            mean: mean / unit,
            low: None,
            high: None,
            sd: distribution.iter().map(|&(v, p)| p * off(v) * off(v)).sum::<f64>().sqrt() / unit,
            percentiles: Percentiles::of(&distribution),
            bin_width: histogram.width,
            by_outcome: by_outcome.collect(),
            distribution,
            scale: matches!(measure.scale, Scale::Fraction | Scale::Names(_))
                .then(|| measure.scale.clone()),
            moments: vec![],
        }
    }
}
