//! Observed beside predicted, and whether luck explains the gap.
//!
//! Each outcome's count is tested, and each measure's level and spread. The tests share the 5%
//! between them, which holds however they depend on each other.

use std::collections::BTreeMap;

use sandtable_report::{Report, Spread};
use sandtable_scenario::{Measure, Outcome, Scale, Setup};
use sandtable_words::{grouped, number};

use super::sums::Sum;
use crate::Group;

/// A trial scores its place in the predicted distribution, from 0 to this, so one typo weighs little.
const TOP_SCORE: f64 = 32.0;

/// Some trials, with the rules' answer for the values that they were played with.
pub(super) type Played<'a> = (&'a Group, &'a Report);

pub struct Verdict {
    pub trials: u32,
    /// Empty if no outcome was recorded.
    pub outcomes: Vec<Counted>,
    /// Those that were recorded.
    pub measures: Vec<Averaged>,
    /// At most this share of playtests would stray as far by luck.
    pub p_value: f64,
    /// The part that strays furthest, in words.
    pub oddest: String,
}

pub struct Counted {
    pub outcome: Outcome,
    pub observed: u32,
    pub expected: f64,
}

impl Counted {
    pub fn is_worth_a_row(&self) -> bool {
        self.observed > 0 || self.expected >= 0.001
    }
}

pub struct Averaged {
    pub measure: Measure,
    pub trials: u32,
    pub observed: f64,
    pub expected: f64,
    /// Each value's share of the trials.
    pub seen: Vec<(i64, f64)>,
    pub predicted: Vec<(i64, f64)>,
    pub bin_width: i64,
}

struct Test {
    p_value: f64,
    /// Its share of the 5%, before the shares are scaled to total 1.
    weight: f64,
    words: String,
}

impl Verdict {
    /// Whether so many trials agree in every count that it can hardly be chance.
    pub(super) fn is_twin_of(&self, other: &Self) -> bool {
        let counts = |verdict: &Self| {
            Vec::from_iter(verdict.outcomes.iter().map(|counted| counted.observed))
        };
        let is_shared = |ours: &Averaged| {
            ours.seen.len() >= 5 && other.measures.iter().any(|theirs| theirs.seen == ours.seen)
        };
        self.trials == other.trials
            && counts(self) == counts(other)
            && self.measures.iter().any(is_shared)
    }

    /// Says how many trials a mean rests on, where some left it out.
    pub fn label_of(&self, averaged: &Averaged) -> String {
        let label = averaged.measure.mean_label();
        if averaged.trials == self.trials {
            label
        } else {
            format!("{label} (of the {} that give it)", grouped(averaged.trials))
        }
    }

    pub(super) fn new(setup: &Setup, played: &[Played]) -> Self {
        let (outcomes, mut tests) = count_outcomes(setup, played);
        let measures: Vec<_> = (0..setup.measures.len())
            .filter_map(|at| Some((at, average(setup, at, played)?)))
            .collect();
        // An uncharted measure repeats another, and would only thin out the shares.
        let is_own = |averaged: &Averaged| {
            averaged.measure.charted || averaged.measure.scale == Scale::YesNo
        };
        let has_own = measures.iter().any(|(_, averaged)| is_own(averaged));
        let tested: Vec<_> =
            measures.iter().filter(|(_, averaged)| is_own(averaged) || !has_own).collect();
        for (at, averaged) in &tested {
            tests.extend(test_measure(*at, averaged, played, 1.0 / tested.len() as f64));
        }
        tests.extend(
            measures
                .iter()
                .filter_map(|(at, averaged)| impossible_value(*at, &averaged.measure, played)),
        );

        let total: f64 = tests.iter().map(|test| test.weight).sum();
        let adjusted = |test: &Test| {
            if test.p_value == 0.0 { 0.0 } else { test.p_value * total / test.weight }
        };
        let oddest = tests.iter().rev().min_by(|a, b| adjusted(a).total_cmp(&adjusted(b)));
        Self {
            trials: played.iter().map(|(group, _)| group.trials).sum(),
            outcomes,
            measures: measures.into_iter().map(|(_, averaged)| averaged).collect(),
            p_value: oddest.map_or(1.0, adjusted).min(1.0),
            oddest: oddest.map(|test| test.words.clone()).unwrap_or_default(),
        }
    }
}

fn count_outcomes(setup: &Setup, played: &[Played]) -> (Vec<Counted>, Vec<Test>) {
    let recorded: Vec<_> =
        played.iter().filter(|(group, _)| group.outcomes.iter().any(|count| *count > 0)).collect();
    let (mut counts, mut tests) = (vec![], vec![]);
    for (at, outcome) in setup.outcomes.iter().enumerate().filter(|_| !recorded.is_empty()) {
        let (mut sum, mut observed, mut expected) = (Sum::default(), 0, 0.0);
        for (group, report) in &recorded {
            let p = report.chance(&outcome.key).unwrap_or(0.0);
            sum.add(vec![1.0 - p, p], report.runs, group.trials, group.outcomes[at].into());
            observed += group.outcomes[at];
            expected += p * f64::from(group.trials);
        }
        let p_value = sum.p_value();
        if sum.can_vary() || p_value < 0.5 {
            let times = if observed == 1 {
                "once".to_owned()
            } else {
                format!("{} times", grouped(observed))
            };
            let words = format!(
                "“{}” came up {times}, where the rules expect {}.",
                outcome.label,
                number(expected)
            );
            tests.push(Test { p_value, weight: 1.0, words });
        }
        counts.push(Counted { outcome: outcome.clone(), observed, expected });
    }
    // With two outcomes, the second count says nothing new.
    if tests.len() == 2 {
        tests.remove(usize::from(tests[1].p_value >= tests[0].p_value / 2.0));
    }
    let share = 1.0 / tests.len().max(1) as f64;
    (counts, tests.into_iter().map(|test| Test { weight: share, ..test }).collect())
}

/// The values that were seen, how many trials that is, and the rules' answer.
fn recorded<'a>(
    at: usize,
    key: &'a str,
    played: &'a [Played],
) -> impl Iterator<Item = (&'a [(i64, u32)], u32, &'a Spread, Option<u32>)> {
    played.iter().filter_map(move |(group, report)| {
        let seen = group.measures.get(at).filter(|seen| !seen.is_empty())?;
        Some((
            &seen[..],
            seen.iter().map(|(_, count)| count).sum(),
            report.measures.get(key)?,
            report.runs,
        ))
    })
}

fn average(setup: &Setup, at: usize, played: &[Played]) -> Option<Averaged> {
    let measure = &setup.measures[at];
    let all = || recorded(at, &measure.key, played);
    let trials =
        Some(all().map(|(_, trials, ..)| trials).sum::<u32>()).filter(|trials| *trials > 0)?;
    let share = |count: u32| f64::from(count) / f64::from(trials);
    let (mut shares, mut predicted) = (BTreeMap::new(), BTreeMap::new());
    for (seen, count, spread, _) in all() {
        seen.iter()
            .for_each(|(value, count)| *shares.entry(*value).or_insert(0.0) += share(*count));
        spread
            .distribution
            .iter()
            .for_each(|(value, p)| *predicted.entry(*value).or_insert(0.0) += p * share(count));
    }
    let total: i128 = all()
        .flat_map(|(seen, ..)| seen)
        .map(|(value, count)| i128::from(*value) * i128::from(*count))
        .sum();
    Some(Averaged {
        measure: measure.clone(),
        trials,
        observed: total as f64 / f64::from(trials),
        expected: all().map(|(_, count, spread, _)| spread.mean * share(count)).sum(),
        seen: Vec::from_iter(shares),
        predicted: Vec::from_iter(predicted),
        bin_width: all().map(|(_, _, spread, _)| spread.bin_width).max().unwrap_or(1),
    })
}

fn test_measure(at: usize, averaged: &Averaged, played: &[Played], weight: f64) -> Vec<Test> {
    let scorings: [fn(f64) -> f64; 2] = [|place| place, |place| (2.0 * place - 1.0).abs()];
    let [level, spread] = scorings.map(|scoring| {
        let mut sum = Sum::default();
        for (seen, trials, spread, runs) in recorded(at, &averaged.measure.key, played) {
            let places = Places::new(spread);
            let score = |value: i64| (scoring(places.of(value)) * TOP_SCORE).round() as usize;
            let mut chances = vec![0.0; TOP_SCORE as usize + 1];
            spread.distribution.iter().for_each(|(value, p)| chances[score(*value)] += p);
            let observed =
                seen.iter().map(|(value, count)| score(*value) as u64 * u64::from(*count)).sum();
            sum.add(chances, runs, trials, observed);
        }
        sum
    });
    let Averaged { measure: Measure { label, .. }, observed, expected, .. } = averaged;
    let tests = [
        (
            level,
            2.0 / 3.0,
            format!(
                "“{label}” averaged {}, where the rules expect {}.",
                number(*observed),
                number(*expected)
            ),
        ),
        (spread, 1.0 / 3.0, format!("“{label}” is not spread out as the rules expect.")),
    ];
    let varying = tests.into_iter().filter(|(sum, ..)| sum.can_vary());
    varying
        .map(|(sum, share, words)| Test { p_value: sum.p_value(), weight: weight * share, words })
        .collect()
}

/// An exact answer leaves out at most 1e-12, so a value that it lacks is no luck.
fn impossible_value(at: usize, measure: &Measure, played: &[Played]) -> Option<Test> {
    let (value, _) =
        recorded(at, &measure.key, played).filter(|(.., runs)| runs.is_none()).find_map(
            |(seen, _, spread, _)| seen.iter().find(|(value, _)| bin_of(spread, *value).is_err()),
        )?;
    let words = format!(
        "One result has “{}”, which these values all but rule out.",
        measure.describe(*value)
    );
    Some(Test { p_value: 0.0, weight: 0.0, words })
}

fn bin_of(spread: &Spread, value: i64) -> Result<usize, usize> {
    let start = value.div_euclid(spread.bin_width) * spread.bin_width;
    spread.distribution.binary_search_by_key(&start, |(value, _)| *value)
}

/// Where values stand in a distribution, from 0 to 1.
struct Places<'a> {
    spread: &'a Spread,
    /// The chance of all below each bin, and then of all.
    below: Vec<f64>,
}

impl<'a> Places<'a> {
    fn new(spread: &'a Spread) -> Self {
        let mut below = vec![0.0];
        spread.distribution.iter().for_each(|(_, p)| below.push(below[below.len() - 1] + p));
        Self { spread, below }
    }

    fn of(&self, value: i64) -> f64 {
        match bin_of(self.spread, value) {
            Ok(bin) => (self.below[bin] + self.below[bin + 1]) / 2.0,
            Err(next) => self.below[next],
        }
        .min(1.0)
    }
}
