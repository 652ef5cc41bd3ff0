//! Rules in Rust get best play from the engine, as scripts do.

#![allow(clippy::unwrap_used)]

use sandtable_engine::{Choice, D6, Dice, Fault, Game, Measures, Plan, Rules, Situation, Step};
use sandtable_report::Report;
use sandtable_scenario::{Aim, Measure, Outcome, Pick, Scenario, Side, Span, Target, Tone};
use sandtable_words::Noun;

/// One die, which may be rolled again once.
struct SecondChance;

impl Rules for SecondChance {
    type State = u32;

    fn start(&self) -> u32 {
        0
    }

    fn step(&self, face: &mut u32, dice: &mut impl Dice) -> Result<Step, Fault> {
        *face = dice.roll(D6);
        Ok(Step::Choose(Choice { side: Side::A, options: 2, line: 1 }))
    }

    fn take(&self, face: &mut u32, option: usize, dice: &mut impl Dice) -> Result<Step, Fault> {
        if option == 1 {
            *face = dice.roll(D6);
        }
        Ok(Step::End(0))
    }

    fn situation(&self, face: &u32) -> Situation<'_> {
        let options = ["keep", "roll"].map(str::to_owned).into();
        Situation {
            label: "Again?",
            options,
            numbers: vec![("the die", (*face).into())],
            switches: vec![],
        }
    }

    fn measure(&self, face: &u32, _: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(*face);
        Ok(())
    }
}

#[test]
fn a_choice_is_solved_rolled_replayed_and_explained() {
    let game = Game::new(&Scenario::new("toy"), |form| {
        let (target, choosers) = (Target::Mean("face".to_owned()), [true, false]);
        let aim =
            Aim { target, is_most: true, plays: form.plays(choosers), choosers, has_draws: false };
        Plan::with_choices(|| SecondChance, SecondChance, aim, Noun::new("go", "goes"))
            .outcomes([Outcome::new("done", "Done", Tone::Success)])
            .measures([Measure::new("face", "Face", Noun::new("pip", "pips"))])
    });
    assert!((game.solve().finish().unwrap().aim.unwrap().value - 4.25).abs() < 1e-12);
    let tally = game.roll(Span { first: 1, count: 40_000 }).finish().unwrap();
    assert!(
        (Report::sampled(game.setup(), &tally).unwrap().measures["face"].mean - 4.25).abs() < 0.03
    );
    let story = game.replay(&Pick::Dice("2,5".to_owned()), 10).finish().unwrap();
    assert_eq!(
        story.events[0].text,
        "Again? The player chooses “roll”. Average of “Face”: “roll” 3.50, “keep” 2."
    );
    let rule = game.advise().finish().unwrap().choices.remove(0).rule.unwrap();
    let unless = rule.unless.unwrap();
    assert_eq!((rule.option, unless.at_least, unless.option, rule.cost), (1, 4, 0, 0.0));
}
