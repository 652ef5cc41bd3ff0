//! Toy rules with answers known on paper.

#![allow(clippy::unwrap_used)]

use sandtable_engine::{D6, D10, Dice, Die, Fault, Game, Measures, Plan, Pool, Rules, Step, Throw};
use sandtable_report::{Failure, Report, Story};
use sandtable_scenario::{Ending, Measure, Outcome, Pick, Scenario, Span, Tone};
use sandtable_words::Noun;

const WIN: Step = Step::End(0);
const LOSS: Step = Step::End(1);

/// A game whose state is one number, which is also its measure `score`.
macro_rules! toy {
    (|$score:ident, $dice:ident| $step:expr) => {{
        struct Toy;
        impl Rules for Toy {
            type State = i64;
            fn start(&self) -> i64 {
                0
            }
            fn step(&self, $score: &mut i64, $dice: &mut impl Dice) -> Result<Step, Fault> {
                Ok($step)
            }
            fn measure(
                &self,
                score: &i64,
                turn: u32,
                into: &mut impl Measures,
            ) -> Result<(), Fault> {
                into.record(turn);
                into.record(*score);
                Ok(())
            }
        }
        game(Plan::solvable(Toy, Noun::new("go", "goes")))
    }};
}

fn game(plan: Plan) -> Game {
    let score = Measure::new("score", "Score", Noun::new("point", "points"));
    Game::new(&Scenario::new("toy/toy"), |_| {
        plan.outcomes(["win", "loss"].map(|key| Outcome::new(key, key, Tone::Level)))
            .measures([Measure::turns("Turns"), score])
            .turn_limit(50)
    })
}

fn solve(game: &Game) -> Result<Report, Failure> {
    game.solve().finish()
}

fn sample(game: &Game, count: u32) -> Result<Report, Failure> {
    let tally = game.roll(Span { first: 1, count }).finish()?;
    Ok(Report::sampled(game.setup(), &tally).unwrap())
}

fn replay(game: &Game, pick: Pick) -> Result<Story, Failure> {
    game.replay(&pick, 1000).finish()
}

/// Checks the solver against the figures given, and the sampler against the solver.
#[track_caller]
fn check(game: &Game, win: f64, measure: &str, mean: f64) -> Report {
    let (exact, rolled) = (solve(game).unwrap(), sample(game, 40_000).unwrap());
    assert!((exact.outcomes["win"].p - win).abs() < 1e-11, "{:?}", exact.outcomes);
    assert!((exact.measures[measure].mean - mean).abs() < 1e-9, "{}", exact.measures[measure].mean);
    let total: f64 = exact.outcomes.values().map(|chance| chance.p).sum();
    assert!((total + exact.unresolved.unwrap() - 1.0).abs() < 1e-13);
    assert!(exact.unresolved.unwrap() <= 1e-12);
    assert!((rolled.outcomes["win"].p - win).abs() < 0.01);
    assert!(
        (rolled.measures[measure].mean - mean).abs() <= exact.measures[measure].sd / 50.0 + 1e-9
    );
    exact
}

fn verdict(won: bool) -> Step {
    if won { WIN } else { LOSS }
}

#[test]
fn a_pool_with_too_many_throws_to_list_is_read_twice() {
    let game = toy!(|sixes, dice| {
        let (pool, mut throw) = (Pool::roll(dice, 0, 60, D6)?, Throw::default());
        let best_two = throw.read(dice, &pool.keep(0..2).unwrap().sum())[0];
        *sixes = throw.read(dice, &pool.map(|face| (face == 6).then_some(1)).sum())[0];
        assert_eq!(best_two == 12, *sixes >= 2);
        verdict(best_two == 12)
    });
    let none = (5.0_f64 / 6.0).powi(60);
    check(&game, 1.0 - none - 12.0 * none, "score", 10.0);
}

#[test]
fn a_rerolled_tie() {
    let game = toy!(|_score, dice| match (dice.roll(D6) + 1, dice.roll(D6)) {
        (ours, theirs) if ours == theirs => Step::Continue,
        (ours, theirs) => verdict(ours > theirs),
    });
    assert_eq!(check(&game, 21.0 / 31.0, "turns", 1.0).unresolved, Some(0.0));
}

#[test]
fn a_rerolled_tie_that_takes_two_steps() {
    let game = toy!(|held, dice| match std::mem::take(held) {
        0 => {
            *held = i64::from(dice.roll(D6) + 1);
            Step::Continue
        }
        ours => match i64::from(dice.roll(D6)) {
            theirs if theirs == ours => Step::Continue,
            theirs => verdict(ours > theirs),
        },
    });
    check(&game, 21.0 / 31.0, "turns", 1.0);
}

#[test]
fn an_exploding_die() {
    let game = toy!(|score, dice| {
        let face = dice.roll(D6);
        *score += i64::from(face);
        if face == 6 { Step::Continue } else { verdict(*score > 12) }
    });
    assert!(check(&game, 1.0 / 36.0, "score", 4.2).unresolved.unwrap() > 0.0);
    let rare = |low, high| {
        Pick::Ending(Ending::Measure { key: "score".to_owned(), low, high, outcome: None })
    };
    assert_eq!(replay(&game, rare(243, 243)).unwrap().dice, "6,".repeat(40) + "3");
    assert!(replay(&game, rare(12, 12)).unwrap_err().to_string().contains("No go was found"));
}

#[test]
fn a_rule_that_reads_the_turn() {
    // Ends on a d6 at or under the turn, which stops mattering at 6.
    let game = toy!(|turn, dice| {
        *turn = (*turn + 1).min(6);
        if i64::from(dice.roll(D6)) <= *turn { verdict(*turn == 2) } else { Step::NextTurn }
    });
    let exact = check(&game, 10.0 / 36.0, "turns", 899.0 / 324.0);
    assert!(exact.outcomes["unfinished"].impossible);
}

#[test]
fn the_turn_limit_is_the_same_both_ways() {
    let game = toy!(|_score, dice| if dice.percent(2) { WIN } else { Step::NextTurn });
    let ends = 1.0 - 0.98f64.powi(50);
    assert!(check(&game, ends, "turns", ends / 0.02).outcomes["loss"].impossible);
    let unfinished = Pick::Ending(Ending::Outcome("unfinished".to_owned()));
    let story = game.replay(&unfinished, 30).finish().unwrap();
    assert_eq!((story.outcome.unwrap().as_str(), story.measures["turns"]), ("unfinished", 50));
    assert_eq!(story.events[10].text, "20 more events are left out here.");
    assert_eq!(story.events.last().unwrap().turn, 50);
}

#[test]
fn a_step_that_fails_is_reported_with_a_way_to_replay_it() {
    let game = toy!(|sixes, dice| match dice.roll(D6) {
        6 if *sixes == 2 => return Err(Fault::new("three sixes")),
        6 => {
            *sixes += 1;
            Step::NextTurn
        }
        _ => WIN,
    });
    for failure in [solve(&game).unwrap_err(), sample(&game, 40_000).unwrap_err()] {
        let Failure::Fault { message, replay: Some(pick), .. } = failure else {
            panic!("{failure}")
        };
        let story = replay(&game, pick).unwrap();
        assert_eq!((message.as_str(), story.dice.as_str()), ("three sixes", "6,6,6"));
        assert_eq!((story.outcome, story.fault), (None, Some(message)));
    }
}

#[test]
fn a_turn_that_never_ends_is_a_fault() {
    let stuck = toy!(|_score, _dice| Step::Continue);
    let circling = toy!(|score, dice| {
        *score = (*score + i64::from(dice.roll(D6))) % 7;
        Step::Continue
    });
    for failure in [solve(&stuck), solve(&circling), sample(&stuck, 1)] {
        assert_eq!(failure.unwrap_err().to_string(), "The rules failed: a turn never ends.");
    }
}

#[test]
fn an_undeclared_outcome_is_a_fault() {
    let game = toy!(|_score, _dice| Step::End(7));
    for failure in [solve(&game), sample(&game, 1)] {
        assert!(failure.unwrap_err().to_string().contains("not declared"));
    }
}

#[test]
fn several_percent_rolls_equal_their_dice_one_by_one() {
    let wide = toy!(|score, dice| {
        *score = dice.percents(3, 65).into();
        WIN
    });
    let narrow = toy!(|score, dice| {
        *score = (0..3).map(|_| i64::from(dice.percent(65))).sum();
        WIN
    });
    let got = check(&wide, 1.0, "score", 1.95);
    assert!(
        (got.measures["score"].sd - solve(&narrow).unwrap().measures["score"].sd).abs() < 1e-12
    );
    assert_eq!(sample(&wide, 500), sample(&narrow, 500));
    let none = Ending::Measure { key: "score".to_owned(), low: 0, high: 0, outcome: None };
    assert_eq!(replay(&wide, Pick::Ending(none)).unwrap().measures["score"], 0);
}

#[test]
fn wide_calls_equal_their_dice_one_by_one() {
    fn mix(sum: u64, successes: u32, rest: [bool; 3]) -> i64 {
        sum as i64 * 100 + i64::from(successes) * 10 + rest.map(i64::from).iter().sum::<i64>()
    }
    let wide = toy!(|score, dice| {
        let (sum, successes) = (dice.sum(2, D6), dice.successes(2, D6, 5));
        *score = mix(
            sum,
            successes,
            [dice.coin(), dice.chances(1, 30.0) == 1, dice.draw(&[1, 0, 2]) == Some(2)],
        );
        WIN
    });
    let narrow = toy!(|score, dice| {
        let [a, b, c, d, e, f] = [(); 6].map(|()| dice.roll(D6));
        *score = mix(
            (a + b).into(),
            u32::from(c >= 5) + u32::from(d >= 5),
            [e > 3, dice.roll(D10) <= 3, f > 2],
        );
        WIN
    });
    let expected = &solve(&narrow).unwrap().measures["score"];
    let got = &check(&wide, 1.0, "score", expected.mean).measures["score"];
    assert_eq!(got.distribution.len(), expected.distribution.len());
    for (&(value, p), expected) in got.distribution.iter().zip(&expected.distribution) {
        assert!(value == expected.0 && (p - expected.1).abs() < 1e-12);
        let ending =
            Ending::Measure { key: "score".to_owned(), low: value, high: value, outcome: None };
        assert_eq!(replay(&wide, Pick::Ending(ending)).unwrap().measures["score"], value);
    }
}

#[test]
fn given_dice_must_fit() {
    let game = toy!(|_score, dice| verdict(dice.coin() & (dice.roll(D6) > 3)));
    let told = |dice: &str| replay(&game, Pick::Dice(dice.to_owned())).map_err(|f| f.to_string());
    assert_eq!(told(" Heads; 4 ").unwrap().outcome.unwrap(), "win");
    assert!(told("tails").unwrap_err().starts_with("Too few dice: after the 1 given"));
    assert!(told("tails,4,4:2").unwrap_err().contains("after 2 of the 4 given"));
    assert!(told("tails,7").unwrap_err().contains("Entry 2 of the dice is 7, but must be a d6"));
    assert!(told("tails,x").unwrap_err().contains("“x” in the dice"));
}

#[test]
fn a_batch_bins_very_many_values_and_keeps_its_mean() {
    let game = toy!(|score, dice| {
        *score = i64::from(dice.roll(Die::new(10_000).unwrap())) - 5000;
        WIN
    });
    assert_eq!(check(&game, 1.0, "score", 0.5).measures["score"].distribution.len(), 10_000);
    assert_eq!(sample(&game, 40_000).unwrap().measures["score"].bin_width, 10);
}

#[test]
fn the_solver_takes_just_under_two_million_states_and_not_just_over() {
    // A step that ends the trial makes no state, so only the two rolls count.
    macro_rules! states {
        ($thousands:literal) => {
            solve(&toy!(|score, dice| {
                *score = match *score {
                    0 => i64::from(dice.roll(Die::new($thousands).unwrap())) * 1000,
                    rolled if rolled % 1000 == 0 => {
                        rolled + i64::from(dice.roll(Die::new(999).unwrap()))
                    }
                    _ => 0,
                };
                if *score == 0 { WIN } else { Step::Continue }
            }))
        };
    }
    assert!(states!(1999).is_ok());
    assert!(states!(2001).unwrap_err().to_string().contains("more than 2 million states"));
}

#[test]
fn too_many_states_is_said_plainly() {
    let game = toy!(|score, dice| {
        *score = *score * 1000 + i64::from(dice.roll(Die::new(1000).unwrap()));
        if *score > 1 << 40 { WIN } else { Step::NextTurn }
    });
    assert!(solve(&game).unwrap_err().to_string().contains("more than 2 million states"));
    let huge = toy!(|_score, dice| verdict(dice.sum(1_000_000, D6) > 3_500_000));
    assert!(solve(&huge).unwrap_err().to_string().contains("too many dice"));
}

#[test]
fn a_state_that_cannot_be_compared_is_sampled_only() {
    struct Drift;
    impl Rules for Drift {
        type State = f64;
        fn start(&self) -> f64 {
            0.5
        }
        fn step(&self, at: &mut f64, dice: &mut impl Dice) -> Result<Step, Fault> {
            *at *= f64::from(dice.roll(D6));
            Ok(verdict(*at > 1.0))
        }
        fn measure(&self, at: &f64, turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
            into.record(turn);
            into.record(*at as i64);
            Ok(())
        }
    }
    let game = game(Plan::sampled_only(Drift, Noun::new("go", "goes")));
    assert!(matches!(solve(&game), Err(Failure::TooBig(_))));
    assert!((sample(&game, 40_000).unwrap().outcomes["win"].p - 2.0 / 3.0).abs() < 0.01);
}

#[test]
fn a_bot_has_a_stream_of_its_own_that_replays() {
    struct Whim;
    impl Rules for Whim {
        type State = u64;
        fn start(&self) -> u64 {
            0
        }
        fn seed_bots(&self, whim: &mut u64, seed: u64) {
            *whim = seed % 6 + 1;
        }
        fn step(&self, whim: &mut u64, dice: &mut impl Dice) -> Result<Step, Fault> {
            Ok(verdict(u64::from(dice.roll(D6)) == *whim))
        }
        fn measure(&self, whim: &u64, turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
            into.record(turn);
            into.record(*whim as i64);
            Ok(())
        }
    }
    let game = game(Plan::sampled_only(Whim, Noun::new("go", "goes")));
    assert!((sample(&game, 40_000).unwrap().outcomes["win"].p - 1.0 / 6.0).abs() < 0.01);
    let whims = (1..=8).map(|trial| replay(&game, Pick::Trial(trial)).unwrap().measures["score"]);
    assert_eq!(whims.sum::<i64>() as f64 / 8.0, sample(&game, 8).unwrap().measures["score"].mean);
}

#[test]
fn many_long_turns_are_not_one_endless_turn() {
    let game = toy!(|steps, _dice| {
        *steps = (*steps + 1) % 250_000;
        if *steps == 0 { Step::NextTurn } else { Step::Continue }
    });
    assert_eq!(sample(&game, 1).unwrap().outcomes["unfinished"].p, 1.0);
}
