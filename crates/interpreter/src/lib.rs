//! Plays a checked script, which is then a game like any other.
//!
//! The compiler folds in one scenario's values, the machine runs the result, and `play` hands it to the engine.

#[cfg(test)]
mod coverage;
mod dice_page;
mod plan;
mod play;
mod read;

use sandtable_engine::{Game, Library};
use sandtable_scenario::Scenario;
use sandtable_words::Problem;

/// Fails for a mistake in the script. Bad values are in the game's setup, beside the good ones.
pub fn open(scenario: &Scenario) -> Result<Game, Problem> {
    open_with(scenario, true)
}

fn open_with(scenario: &Scenario, has_form: bool) -> Result<Game, Problem> {
    if scenario.experiment == Scenario::DICE {
        return dice_page::open(scenario);
    }
    let (script, defaults) = read::read_once(scenario.rules.clone().unwrap_or_default())?;
    Ok(Game::new(scenario, |form| plan::plan(&script, &defaults, form, has_form)))
}

/// Every script that can be written, and the Dice page.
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
        let text = sandtable_language::transcribe(script, &scenario.values)?;
        let mut written = Scenario::script(&text);
        (written.runs, written.seed) = (scenario.runs.clone(), scenario.seed.clone());
        Ok(written)
    }
}
