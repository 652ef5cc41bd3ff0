//! The solver's limits of work and memory, and a replay's of events, from both sides.

#![allow(clippy::unwrap_used)]

use sandtable_engine::{Dice, Fault, Game, Measures, Plan, Rules, Step};
use sandtable_report::Event;
use sandtable_scenario::{Outcome, Pick, Scenario, Tone};
use sandtable_words::Noun;

/// It takes this many steps, and says that each costs this much.
#[derive(Clone, Copy, Default)]
struct Costly {
    steps: u32,
    work: u32,
    bytes: usize,
}

impl Rules for Costly {
    type State = u32;

    fn start(&self) -> u32 {
        0
    }

    fn step(&self, taken: &mut u32, dice: &mut impl Dice) -> Result<Step, Fault> {
        dice.spend(self.work);
        dice.tell(|| Event::new("step", String::new()));
        *taken += 1;
        Ok(if *taken == self.steps { Step::End(0) } else { Step::Continue })
    }

    fn measure(&self, _: &u32, _: u32, _: &mut impl Measures) -> Result<(), Fault> {
        Ok(())
    }

    fn heap_bytes(&self, _: &u32) -> usize {
        self.bytes
    }
}

fn game(rules: Costly) -> Game {
    let end = Outcome::new("end", "It ends", Tone::Success);
    Game::new(&Scenario::new("toy/toy"), |_| {
        Plan::solvable(rules, Noun::new("go", "goes")).outcomes([end])
    })
}

fn complaint(rules: Costly) -> Option<String> {
    game(rules).solve().finish().err().map(|failure| failure.to_string())
}

#[test]
fn a_solve_may_take_600_million_steps() {
    let millions = |steps| complaint(Costly { steps, work: 1_000_000, bytes: 0 });
    assert_eq!(millions(599), None);
    assert!(millions(602).unwrap().contains("more than 600 million steps"));
}

#[test]
fn a_solve_may_need_256_megabytes() {
    let megabytes = |steps| complaint(Costly { steps, work: 0, bytes: 1 << 20 });
    assert_eq!(megabytes(255), None);
    assert!(megabytes(256).unwrap().contains("more than 256 MB"));
}

#[test]
fn only_a_trial_past_the_limit_has_events_left_out() {
    for limit in [200, 20_000] {
        let has_gap = |steps| {
            let story =
                game(Costly { steps, ..Costly::default() }).replay(&Pick::Trial(1), limit as usize);
            story.finish().unwrap().events.iter().any(|event| event.kind == Event::GAP)
        };
        assert_eq!([limit, limit + 1].map(has_gap), [false, true]);
    }
}
