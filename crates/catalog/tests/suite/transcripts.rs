//! Pins each experiment's dice and words. `INSTA_UPDATE=always cargo test` writes them anew.
//!
//! If the dice or the counts change, so must `ENGINE`.

use std::fmt::Write;

use sandtable_report::{Headline, Report};
use sandtable_scenario::{ENGINE, Pick, Scenario};

use crate::{experiments, open, replay, roll};

#[test]
fn the_first_trial_and_the_first_batch_of_seed_1() {
    for about in experiments() {
        let game = open(&Scenario::new(&about.id));
        let mut text = format!("engine {ENGINE}\n");
        for event in replay(&game, Pick::Trial(1)).events {
            writeln!(text, "{} [{}] {}", event.turn, event.rolls_in_words(), event.text).unwrap();
        }
        let batch = roll(&game, 1, game.setup().runs().min(10_000));
        let rolled = Report::sampled(game.setup(), &batch).unwrap();
        writeln!(text, "{}", Headline::new(game.setup(), &rolled).unwrap()).unwrap();
        for (key, chance) in &rolled.outcomes {
            writeln!(text, "{key}: {}", chance.count.unwrap()).unwrap();
        }
        for (key, spread) in &rolled.measures {
            writeln!(text, "{key}: {}", spread.mean).unwrap();
        }
        insta::assert_snapshot!(about.id.replace('/', "-"), text);
    }
}
