//! Checks that every experiment gets by being in the catalog.

#![allow(clippy::unwrap_used)]

mod conformance;
mod formats;
mod manual;
mod names;
mod reference;
mod scripts;
mod transcripts;

use sandtable_engine::Game;
use sandtable_report::{Report, Story, Tally};
use sandtable_scenario::{About, Pick, Scenario, Span};

/// The guide's example is held to the same standard.
fn experiments() -> impl Iterator<Item = About> {
    let rulesets =
        sandtable_catalog::rulesets().into_iter().chain([sandtable_rules_example::ruleset()]);
    rulesets.flat_map(|ruleset| ruleset.experiments)
}

fn open(scenario: &Scenario) -> Game {
    let example = sandtable_engine::Library::open(&sandtable_rules_example::EXPERIMENTS, scenario);
    example.or_else(|_| sandtable_catalog::open(scenario)).unwrap()
}

fn roll(game: &Game, first: u32, count: u32) -> Tally {
    game.roll(Span { first, count }).finish().unwrap()
}

fn replay(game: &Game, pick: Pick) -> Story {
    game.replay(&pick, usize::MAX).finish().unwrap()
}

/// Bernstein's inequality, which holds for rare events too, at a false alarm in a million.
fn assert_agree(exact: &Report, rolled: &Report, context: &dyn std::fmt::Debug) {
    let runs = f64::from(rolled.runs.unwrap());
    let slack = |sd: f64, range: f64| 5.4 * sd / runs.sqrt() + 9.7 * range / runs + 1e-6;
    for (key, chance) in &exact.outcomes {
        let (p, seen) = (chance.p, rolled.outcomes[key].p);
        assert!(
            (seen - p).abs() <= slack((p * (1.0 - p)).sqrt(), 1.0),
            "{key}: {seen} for {p} in {context:?}"
        );
        assert!(!chance.impossible || seen == 0.0, "{key} is not impossible in {context:?}");
    }
    for (key, spread) in &exact.measures {
        let range = spread.distribution.last().unwrap().0 - spread.distribution[0].0;
        let (mean, seen) = (spread.mean, rolled.measures[key].mean);
        assert!(
            (seen - mean).abs() <= slack(spread.sd, range as f64),
            "{key}: {seen} for {mean} in {context:?}"
        );
    }
}
