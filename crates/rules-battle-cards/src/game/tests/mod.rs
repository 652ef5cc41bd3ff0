//! The rules on fixed deals, an audit of whole games, and what the bots may know.

#![allow(clippy::unwrap_used)]

mod audit;
mod fixed;

use sandtable_scenario::{Form, Scenario};

use super::play::Game;

fn game(values: &[(&str, &str)]) -> Game {
    let mut scenario = Scenario::new("battle-cards/game");
    values.iter().for_each(|(key, value)| scenario.set(key, (*value).into()));
    super::values::game(&mut Form::new(&scenario))
}
