//! Whether the playtest check cries wolf, and whether it sees one.

use sandtable_engine::Game;
use sandtable_report::Report;
use sandtable_scenario::{Span, Values};
use sandtable_studies::{Check, Checks, Group, PlaytestSource, Results, StudyRun};

use crate::{experiments, firefight, open, study_run};

/// The `nth` run of this many trials, as if a tester had sent them.
fn played(game: &Game, trials: u32, nth: u32) -> Group {
    let tally = game.roll(Span { first: 1 + nth * trials, count: trials }).finish().unwrap();
    let report = Report::sampled(game.setup(), &tally).unwrap();
    let count = |&(value, share): &(i64, f64)| (value, (share * f64::from(trials)).round() as u32);
    Group {
        trials,
        outcomes: report.outcomes.values().map(|chance| chance.count.unwrap()).collect(),
        measures: report
            .measures
            .values()
            .map(|spread| spread.distribution.iter().map(count).collect())
            .collect(),
        ..Group::default()
    }
}

fn check(game: &Game, groups: Vec<(Values, Group)>) -> Check {
    let source = |(values, group)| {
        let results = Results { groups: vec![group], ..Results::default() };
        PlaytestSource { name: "tester".to_owned(), values, results: results.into() }
    };
    Check::new(game.setup(), groups.into_iter().map(source).collect())
}

fn verdict(game: &Game, group: Group) -> Checks {
    let check = check(game, vec![(Values::new(), group)]);
    check.finding(&study_run(&check, false)).unwrap()
}

/// The share of tries that are flagged. They all have the same prediction.
fn flagged(tries: u32, must_roll: bool, make: impl Fn(u32) -> Check) -> f64 {
    let prediction: StudyRun = study_run(&make(0), must_roll);
    (0..tries).filter(|nth| make(*nth).finding(&prediction).unwrap().is_flagged()).count() as f64
        / f64::from(tries)
}

#[test]
fn the_rules_own_results_are_flagged_at_most_1_time_in_20() {
    let (game, _) = firefight("");
    for (trials, tries) in [(1, 2000), (10, 2000), (100, 6000), (10_000, 3000)] {
        let share = flagged(tries, false, |nth| {
            check(&game, vec![(Values::new(), played(&game, trials, nth))])
        });
        assert!(share <= 0.05 && (trials == 1 || share >= 0.005), "{share} of {trials}");
    }
}

#[test]
fn so_are_every_experiments() {
    for id in experiments() {
        let (game, _) = open(&id);
        let share =
            flagged(400, false, |nth| check(&game, vec![(Values::new(), played(&game, 10, nth))]));
        assert!(share <= 0.06, "{share} of {id}");
    }
}

#[test]
fn so_are_several_sources_with_their_own_values_and_a_sampled_prediction() {
    let games = ["runs=1000", "a.ce=60&seed=2", "range=50&seed=3"].map(|query| firefight(query).0);
    for must_roll in [false, true] {
        let sources = |nth| {
            games
                .iter()
                .map(|game| (game.setup().scenario().values, played(game, 20, 100 + nth)))
                .collect()
        };
        let share = flagged(300, must_roll, |nth| check(&games[0], sources(nth)));
        assert!(share <= 0.05, "{share}");
    }
}

#[test]
fn a_thousand_fights_at_other_values_are_flagged() {
    let ((game, _), (other, _)) = (firefight(""), firefight("a.ce=44&b.ce=38"));
    assert_eq!(
        flagged(40, false, |nth| check(&game, vec![(Values::new(), played(&other, 1000, nth))])),
        1.0
    );
    let outcomes_only = |nth| Group { measures: vec![], ..played(&other, 1000, nth) };
    assert_eq!(
        flagged(40, false, |nth| check(&game, vec![(Values::new(), outcomes_only(nth))])),
        1.0
    );
    assert!(!verdict(&other, played(&other, 1000, 0)).is_flagged());
}

#[test]
fn one_source_that_is_off_is_named_among_many() {
    let ((game, _), (other, _)) = (firefight(""), firefight("a.ce=70"));
    let mut sources = Vec::from_iter((0..9).map(|nth| (Values::new(), played(&game, 500, nth))));
    sources.push((Values::new(), played(&other, 50, 0)));
    let check = check(&game, sources);
    let found = check.finding(&study_run(&check, false)).unwrap();
    assert!(found.is_flagged() && found.all.oddest.starts_with("In tester"));
    assert_eq!(found.source_in_words(&found.sources[9]), "more than luck");
}

#[test]
fn outcomes_alone_get_the_exact_binomial_test() {
    let (game, _) = firefight("b.ce=45&b.mr=50&first=random");
    let found =
        verdict(&game, Group { trials: 10, outcomes: vec![9, 1, 0, 0], ..Group::default() });
    assert!((found.all.p_value - 22.0 / 1024.0).abs() < 1e-9);
}

#[test]
fn what_cannot_happen_or_is_too_regular_is_no_luck() {
    let (game, _) = firefight("");
    let oddest = |outcomes: [u32; 4], turns: Vec<(i64, u32)>| {
        let found = verdict(
            &game,
            Group {
                trials: 50,
                outcomes: outcomes.into(),
                measures: vec![turns],
                ..Group::default()
            },
        );
        assert!(found.is_flagged());
        found.all.oddest
    };
    assert!(oddest([30, 19, 1, 0], vec![]).starts_with("“Both break” came up once"));
    assert!(oddest([30, 20, 0, 0], vec![(0, 1), (5, 20), (9, 29)]).contains("all but rule out"));
    assert!(oddest([30, 20, 0, 0], vec![(7, 50)]).contains("not spread out"));
}

#[test]
fn the_same_games_sent_twice_are_pointed_out() {
    let (game, _) = firefight("");
    let warns = |second: u32| {
        let check = check(
            &game,
            Vec::from_iter([0, second].map(|nth| (Values::new(), played(&game, 30, nth)))),
        );
        check
            .finding(&study_run(&check, false))
            .unwrap()
            .sentences()
            .concat()
            .contains("very same results")
    };
    assert_eq!([warns(0), warns(1)], [true, false]);
}
