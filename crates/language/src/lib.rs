//! The rules language: a script is read, checked and compiled, and then it is a game like any other.
//!
//! `syntax` makes a tree, `check` resolves its names and types, `compile` folds in one scenario's
//! values, `machine` runs the result, and `play` hands it to the engine.

mod check;
mod checked;
mod compile;
#[cfg(test)]
mod coverage;
mod effects;
mod limits;
mod machine;
mod mistake;
mod operations;
mod plan;
mod play;
mod read;
mod script;
mod syntax;
mod transcribe;
mod types;
mod word;

use sandtable_engine::{Game, Library};
use sandtable_scenario::Scenario;
use sandtable_words::Problem;

/// Fails for a mistake in the script. Bad values are in the game's setup, beside the good ones.
pub fn open(scenario: &Scenario) -> Result<Game, Problem> {
    open_with(scenario, true)
}

fn open_with(scenario: &Scenario, has_form: bool) -> Result<Game, Problem> {
    let (script, defaults) = read::read_once(scenario.rules.clone().unwrap_or_default())?;
    Ok(Game::new(scenario, |form| plan::plan(&script, &defaults, form, has_form)))
}

/// Every script that can be written.
pub struct Scripts;

impl Library for Scripts {
    fn open(&self, scenario: &Scenario) -> Result<Game, Problem> {
        open(scenario)
    }

    fn open_without_form(&self, scenario: &Scenario) -> Result<Game, Problem> {
        open_with(scenario, false)
    }

    fn transcribe(&self, scenario: &Scenario) -> Result<Scenario, Problem> {
        let script = scenario.rules.as_deref().unwrap_or_default();
        let text = transcribe::transcribe(script, &scenario.values)?;
        let mut written = Scenario::script(&text);
        (written.runs, written.seed) = (scenario.runs.clone(), scenario.seed.clone());
        Ok(written)
    }
}
