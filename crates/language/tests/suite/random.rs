//! Over seeded random programs, the solver, the sampler and the replay agree with brute force.

use std::collections::BTreeMap;

use sandtable_engine::Game;
use sandtable_model::{Ending, Failure, Pick, Report};

use crate::oracle::{Endings, Verdict, enumerate};
use crate::{generate, open, replay, sample, solve};

const RUNS: u32 = 2000;

/// Each measure's values within each outcome, against brute force.
fn assert_close(report: &Report, endings: &Endings, slack: impl Fn(f64) -> f64, text: &str) {
    for (key, spread) in &report.measures {
        let mut chances = BTreeMap::<(&str, i64), (f64, f64)>::new();
        for (&(outcome, turn, measure), p) in endings {
            chances.entry((outcome, if key == "turns" { turn } else { measure })).or_default().0 +=
                p;
        }
        for (outcome, part) in &spread.by_outcome {
            part.iter().for_each(|&(value, p)| chances.entry((outcome, value)).or_default().1 += p);
        }
        for (cell, (expected, found)) in chances {
            assert!(
                expected > 0.0 && (found - expected).abs() <= slack(expected),
                "{key} {cell:?}: {found} for {expected} in\n{text}"
            );
        }
    }
}

fn assert_replays(game: &Game, endings: &Endings, text: &str) {
    let story = replay(game, Pick::Trial(1));
    let first = sample(game, 1).unwrap();
    assert_eq!(
        (first.outcomes[story.outcome.as_ref().unwrap()].p, first.measures["m"].mean),
        (1.0, story.measures["m"] as f64),
        "{text}"
    );
    let (&(outcome, _, low), _) = endings.iter().min_by(|a, b| a.1.total_cmp(b.1)).unwrap();
    let rarest =
        Ending::Measure { key: "m".to_owned(), low, high: low, outcome: Some(outcome.to_owned()) };
    let story = replay(game, Pick::Ending(rarest));
    assert_eq!((story.outcome.as_deref(), story.measures["m"]), (Some(outcome), low), "{text}");
}

#[test]
fn every_way_of_asking_agrees_with_brute_force() {
    let programs = std::env::var("PROGRAMS").map_or(1500, |count| count.parse().unwrap());
    let (mut varied, mut failing) = (0, 0);
    for program in (0..programs).map(generate::program) {
        let text = program.to_string();
        let game = open(&text);
        match enumerate(&program) {
            Verdict::Ends(endings) => {
                varied += u64::from(endings.len() > 1);
                assert_close(&solve(&game).unwrap(), &endings, |_| 1e-12, &text);
                // Bernstein's inequality, at a false alarm in a thousand million.
                let runs = f64::from(RUNS);
                assert_close(
                    &sample(&game, RUNS).unwrap(),
                    &endings,
                    |p| 6.6 * (p * (1.0 - p).abs() / runs).sqrt() + 14.3 / runs,
                    &text,
                );
                assert_replays(&game, &endings, &text);
            }
            Verdict::Fails => {
                failing += 1;
                let Err(Failure::Fault { line: Some(_), replay: Some(pick), .. }) = solve(&game)
                else {
                    panic!("no fault in\n{text}")
                };
                assert!(replay(&game, pick).fault.is_some(), "{text}");
            }
            Verdict::TooMany => {}
        }
    }
    assert!(varied > programs / 3 && failing > programs / 50, "{varied} vary and {failing} fail");
}
