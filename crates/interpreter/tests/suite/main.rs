//! Scripts in, answers and messages out.

#![allow(clippy::unwrap_used)]

mod additive_blocks;
mod ambiguity;
mod choices;
mod faults;
mod fuzz;
mod games;
mod guide;
mod limits;
mod meaning;
mod mistakes;
mod pools;
mod reaching;
mod recovery;
mod rosters;

use sandtable_engine::Game;
use sandtable_report::{Failure, Report, Story};
use sandtable_scenario::{Pick, Scenario, Span};

fn open(rules: &str) -> Game {
    sandtable_interpreter::open(&Scenario::script(rules))
        .unwrap_or_else(|problem| panic!("{problem}\n{rules}"))
}

fn solve(game: &Game) -> Result<Report, Failure> {
    game.solve().finish()
}

fn sample(game: &Game, count: u32) -> Result<Report, Failure> {
    Ok(Report::sampled(game.setup(), &game.roll(Span { first: 1, count }).finish()?).unwrap())
}

fn replay(game: &Game, pick: Pick) -> Story {
    game.replay(&pick, 200).finish().unwrap()
}
