//! A solver with a fault put in on purpose loses its answer, and a sound one keeps it.

use sandtable_engine::{D6, Dice, Fault, Game, Measures, Plan, Rules, Step};
use sandtable_report::{Failure, Report};
use sandtable_scenario::{Measure, Outcome, Scenario, Tone};
use sandtable_words::Noun;

/// Hits on a d6 of the first number or more, and measures another d6 with its 6 as the second.
struct Toy(u32, u32);

impl sandtable_engine::Divisible for Toy {}

impl Rules for Toy {
    type State = u32;

    fn start(&self) -> u32 {
        0
    }

    fn step(&self, score: &mut u32, dice: &mut impl Dice) -> Result<Step, Fault> {
        *score = dice.roll_as(D6, |face| if face == 6 { self.1 } else { face });
        Ok(Step::End(usize::from(dice.roll(D6) < self.0)))
    }

    fn measure(&self, score: &u32, _: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(*score);
        Ok(())
    }
}

fn checked(solved: Toy, seed: u32) -> Result<Report, Failure> {
    let mut scenario = Scenario::new("toy");
    scenario.set("seed", seed.into());
    let game = Game::new(&scenario, |_| {
        Plan::compiled(Toy(4, 6), Toy(4, 6), solved, Noun::new("shot", "shots"))
            .outcomes(["Hit", "Miss"].map(|key| Outcome::new(key, key, Tone::Level)))
            .measures([Measure::new("score", "Score", Noun::new("", ""))])
    });
    game.solve_and_check(2000).finish()
}

#[test]
fn a_wrong_chance_or_a_wrong_measure_is_withdrawn() {
    let why = |solved| checked(solved, 1).unwrap_err().to_string();
    assert!(
        why(Toy(3, 6))
            .starts_with("The exact answer is withdrawn: it gave “Hit” a chance of 66.7%, but")
    );
    assert!(why(Toy(4, 7)).contains(
        "6 or less for “Score” a chance of 83.3%, but that came up in 2,000 of 2,000 shots"
    ));
}

#[test]
fn luck_withdraws_nothing() {
    assert!((0..2000).all(|seed| checked(Toy(4, 6), seed).is_ok()));
}
