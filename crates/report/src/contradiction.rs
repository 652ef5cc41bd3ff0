//! Holds an exact answer to a batch of the same scenario.
//!
//! Each count is tested with Chernoff's bound, and the tests share one false alarm in a million million.

use std::collections::BTreeMap;

use sandtable_scenario::Setup;
use sandtable_words::{grouped, percent};

use crate::{Report, Spread};

const FALSE_ALARMS: f64 = 1e-12;
/// An exact chance is promised to within this.
const TOLERANCE: f64 = 1e-9;

/// An event, its exact chance and its share of the batch.
type Test = (Event, f64, f64);

#[derive(Clone, Copy)]
enum Event {
    Outcome(usize),
    /// A measure, and a value of it.
    At(usize, i64),
    AtMost(usize, i64),
}

/// The Kullback-Leibler divergence of a share from the nearest chance that `p` may stand for.
fn divergence(p: f64, share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    let p = share.clamp(p - TOLERANCE, p + TOLERANCE);
    let term = |share: f64, p: f64| {
        if share > 0.0 { share * (share / p.max(TOLERANCE)).ln() } else { 0.0 }
    };
    term(share, p) + term(1.0 - share, 1.0 - p)
}

fn test_measure(at: usize, exact: &Spread, rolled: &Spread, tests: &mut Vec<Test>) {
    // Bins are powers of ten, so the wider hold the narrower whole.
    let width = exact.bin_width.max(rolled.bin_width);
    let mut bins = BTreeMap::<i64, [f64; 2]>::new();
    for (side, spread) in [exact, rolled].into_iter().enumerate() {
        for (value, p) in &spread.distribution {
            bins.entry(value.div_euclid(width) * width).or_default()[side] += p;
        }
    }
    let mut below = [0.0; 2];
    for (value, [p, share]) in bins {
        below = [below[0] + p, below[1] + share];
        tests.push((Event::AtMost(at, value + width - 1), below[0], below[1]));
        tests.extend((width == 1).then_some((Event::At(at, value), p, share)));
    }
}

/// What the two disagree on beyond all luck, as a clause, if there is anything.
pub fn contradiction(setup: &Setup, exact: &Report, rolled: &Report) -> Option<String> {
    let runs = rolled.runs?;
    let chances = exact.outcomes.values().zip(rolled.outcomes.values()).enumerate();
    let mut tests = Vec::from_iter(
        chances.map(|(at, (exact, rolled))| (Event::Outcome(at), exact.p, rolled.p)),
    );
    for (at, (exact, rolled)) in exact.measures.values().zip(rolled.measures.values()).enumerate() {
        test_measure(at, exact, rolled, &mut tests);
    }
    let beyond_luck = (2.0 * tests.len() as f64 / FALSE_ALARMS).ln();
    let (event, p, share) = tests
        .into_iter()
        .find(|(_, p, share)| f64::from(runs) * divergence(*p, *share) > beyond_luck)?;
    let what = match event {
        Event::Outcome(at) => format!("“{}”", setup.outcomes[at].label),
        Event::At(at, value) => {
            format!("{} for “{}”", setup.measures[at].in_words(value), setup.measures[at].label)
        }
        Event::AtMost(at, value) => {
            format!(
                "{} or less for “{}”",
                setup.measures[at].in_words(value),
                setup.measures[at].label
            )
        }
    };
    Some(format!(
        "it gave {what} a chance of {}, but that came up in {} of {} rolled",
        percent(p),
        grouped((share * f64::from(runs)).round() as i64),
        setup.trial.count(runs)
    ))
}
