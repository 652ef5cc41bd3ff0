//! Plays a checked script, which is then a game like any other.
//!
//! The compiler folds in one scenario's values, the machine runs the result, and `play` hands it to the engine.

mod battle;
#[cfg(test)]
mod coverage;
mod dice_page;
mod parts;
mod plan;
mod play;
mod read;
mod rosters;

use sandtable_engine::{Explainer, Game, Library};
use sandtable_language::Rosters;
use sandtable_scenario::Scenario;
use sandtable_words::Problem;

pub use parts::Parts;
use play::{Batch, Replay, Solve};

/// Every script that can be written, and the Dice page.
pub const SCRIPTS: Parts = Parts {
    choices: plan::plan_with_choices,
    rosters: (sandtable_scenario::read_roster, rosters::plan_with_rosters),
    battle: battle::plan,
    replays: Explainer::of_compiled::<Batch, Replay, Solve>(),
    advice: Explainer::of_choices::<Solve, Replay>(),
    dice_page: dice_page::open,
    transcribe: sandtable_language::transcribe,
};

/// Fails for a mistake in the script. Bad values are in the game's setup, beside the good ones.
pub fn open(scenario: &Scenario) -> Result<Game, Problem> {
    SCRIPTS.open(scenario)
}

impl Parts {
    fn open_with(&self, scenario: &Scenario, has_form: bool) -> Result<Game, Problem> {
        if scenario.experiment == Scenario::DICE {
            return (self.dice_page)(self, scenario);
        }
        let (text, (read_roster, plan_with_rosters)) =
            (scenario.rules.clone().unwrap_or_default(), self.rosters);
        let own = read::read_once(&text, Rosters::Own(read_roster))?;
        Ok(Game::new(scenario, |form| match own.0.checked.rosters[..] {
            [] => plan::plan(self, &own, form, has_form).0,
            _ => plan_with_rosters(self, &text, &own, form),
        }))
    }
}

impl Library for Parts {
    fn open(&self, scenario: &Scenario) -> Result<Game, Problem> {
        self.open_with(scenario, true)
    }

    fn open_without_form(&self, scenario: &Scenario) -> Result<Game, Problem> {
        self.open_with(scenario, false)
    }

    fn transcribe(&self, scenario: &Scenario) -> Result<Scenario, Problem> {
        let script = scenario.rules.as_deref().unwrap_or_default();
        let mut written = Scenario::script(&(self.transcribe)(script, &scenario.values)?);
        (written.runs, written.seed) = (scenario.runs.clone(), scenario.seed.clone());
        Ok(written)
    }
}
