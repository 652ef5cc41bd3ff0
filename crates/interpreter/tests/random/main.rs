//! Over seeded random programs, the solver, the sampler and the replay agree with brute force.

#![allow(clippy::unwrap_used)]

mod programs;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use programs::{Endings, Generator, TRACKED, Verdict};
use sandtable_engine::Game;
use sandtable_report::{Failure, Report, Story};
use sandtable_scenario::{Ending, Pick, Scenario, Span};

const RUNS: u32 = 400;

fn replay(game: &Game, pick: Pick) -> Story {
    game.replay(&pick, 200).finish().unwrap()
}

fn sample(game: &Game, count: u32) -> Report {
    let tally = game.roll(Span { first: 1, count }).finish().unwrap();
    Report::sampled(game.setup(), &tally).unwrap()
}

/// Each measure's values within each outcome, against brute force.
fn assert_close(report: &Report, endings: &Endings, slack: impl Fn(f64) -> f64) {
    let mut chances = BTreeMap::<(&str, &str, i64), (f64, f64)>::new();
    for ((outcome, measures), p) in endings {
        measures
            .iter()
            .for_each(|&(key, value)| chances.entry((key, outcome, value)).or_default().0 += p);
    }
    for (turn, key) in TRACKED.into_iter().enumerate().filter(|_| !report.tracks.is_empty()) {
        let values = Vec::from_iter(chances.extract_if(.., |cell, _| cell.0 == key));
        let mean: f64 = values.iter().map(|((.., value), (p, _))| *value as f64 * p).sum();
        let reach = values.iter().map(|((.., value), _)| value.abs()).max().unwrap() as f64;
        let means = &report.tracks["x"].means;
        let found = means.get(turn).or(means.last()).unwrap();
        assert!((found - mean).abs() <= 2.0 * reach * slack(0.5), "{key}: {found} for {mean}");
    }
    for (key, spread) in &report.measures {
        for (outcome, part) in &spread.by_outcome {
            part.iter()
                .for_each(|&(value, p)| chances.entry((key, outcome, value)).or_default().1 += p);
        }
    }
    for (cell, (expected, found)) in chances {
        assert!(
            expected > 0.0 && (found - expected).abs() <= slack(expected),
            "{cell:?}: {found} for {expected}"
        );
    }
}

fn assert_replays_the_batch(game: &Game) {
    let (story, first) = (replay(game, Pick::Trial(1)), sample(game, 1));
    assert_eq!(first.outcomes[story.outcome.as_ref().unwrap()].p, 1.0);
    assert!(
        story
            .measures
            .iter()
            .all(|(key, value)| first.measures[key].distribution == [(*value, 1.0)])
    );
    let again = replay(game, Pick::Dice(story.dice.clone()));
    assert_eq!((again.outcome, again.measures), (story.outcome, story.measures));
}

fn assert_replays(game: &Game, endings: &Endings) {
    assert_replays_the_batch(game);
    let ((outcome, measures), _) = endings.iter().min_by(|a, b| a.1.total_cmp(b.1)).unwrap();
    for &(key, low) in [measures[0], measures[measures.len() - 1]].iter() {
        let rarest = Ending::Measure {
            key: key.to_owned(),
            low,
            high: low,
            outcome: Some((*outcome).to_owned()),
        };
        let story = replay(game, Pick::Ending(rarest));
        assert_eq!((story.outcome.as_deref(), story.measures[key]), (Some(*outcome), low));
    }
}

fn compare(game: &Game, verdict: &Verdict) {
    let solved = game.solve().finish();
    if let Verdict::Ends(endings) = verdict {
        assert_close(&solved.unwrap(), endings, |_| 1e-12);
        // Bernstein's inequality, at a false alarm in a thousand million.
        let runs = f64::from(RUNS);
        assert_close(&sample(game, RUNS), endings, |p| {
            6.6 * (p * (1.0 - p).abs() / runs).sqrt() + 14.3 / runs
        });
        return assert_replays(game, endings);
    }
    let Err(Failure::Fault { line: Some(_), replay: Some(pick), .. }) = solved else {
        panic!("the solver found no fault: {solved:?}")
    };
    assert!(replay(game, pick).fault.is_some());
}

/// Random play must match brute force, and best play must do no worse and be what a batch and a replay follow.
fn compare_with_choices(rules: &str, endings: &Endings) -> bool {
    let open = |play: &str| {
        let mut scenario = Scenario::script(rules);
        scenario.set("play.a", play.into());
        sandtable_interpreter::open(&scenario).ok().filter(|game| game.setup().aim.is_some())
    };
    // A measure and a `say` may not choose.
    let Some((random, best)) = open("random").zip(open("best")) else { return false };
    let [by_luck, by_skill] = [&random, &best].map(|game| game.solve().finish().unwrap());
    assert_close(&by_luck, endings, |_| 1e-12);
    assert!(by_skill.aim.unwrap().value >= by_luck.aim.unwrap().value - 1e-9);
    let rolled = sample(&best, RUNS);
    assert_eq!(sandtable_report::contradiction(best.setup(), &by_skill, &rolled), None);
    for game in [random, best] {
        assert_replays_the_batch(&game);
        let choices = (1..5)
            .flat_map(|trial| replay(&game, Pick::Trial(trial)).events)
            .filter_map(|it| it.choice);
        choices.for_each(|choice| assert!(!choice.are_estimates));
    }
    true
}

/// `PROGRAMS` says how many must agree on an answer, and `SEED` which they are.
#[test]
fn every_construct_in_every_position_agrees_with_brute_force() {
    let setting = |name, default| std::env::var(name).map_or(default, |it| it.parse().unwrap());
    let (wanted, mut generator) = (setting("PROGRAMS", 3000), Generator::new(setting("SEED", 1)));
    let positions = generator.missing().len();
    let (mut agreed, mut varied, mut failing, mut ambiguous) = (0, 0, 0, 0);
    let mut choosing = 0;
    while agreed < wanted {
        let program = generator.program();
        let game = match sandtable_interpreter::open(&Scenario::script(&program.text)) {
            Ok(game) => game,
            Err(problem) => {
                assert!(
                    ["can be read", "is always"]
                        .iter()
                        .any(|words| problem.message.contains(words)),
                    "{problem}\n{}",
                    program.text
                );
                ambiguous += 1;
                continue;
            }
        };
        match &program.verdict {
            Verdict::Ends(endings) => {
                (agreed, varied) = (agreed + 1, varied + u64::from(endings.len() > 1))
            }
            Verdict::Fails => failing += 1,
            Verdict::TooLarge => continue,
        }
        let compared = catch_unwind(AssertUnwindSafe(|| {
            compare(&game, &program.verdict);
            if let (Verdict::Ends(endings), true) =
                (&program.verdict, program.text.contains("pick("))
            {
                choosing += u64::from(compare_with_choices(&program.with_choices(), endings));
            }
        }));
        assert!(compared.is_ok(), "that was in\n{}", program.text);
        generator.count(&program);
    }
    println!(
        "{positions} positions: {agreed} programs agree, {varied} of them vary, {choosing} agree with choices, {failing} more fail alike"
    );
    assert!(choosing > wanted / 30, "only {choosing} had choices");
    assert_eq!(generator.missing(), [""; 0], "these never came up");
    assert!(
        varied > wanted / 2 && failing > wanted / 50 && ambiguous < wanted / 10,
        "{ambiguous} are ambiguous"
    );
}
