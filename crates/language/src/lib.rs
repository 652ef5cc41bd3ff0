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
mod plan;
mod play;
mod syntax;
mod transcribe;
mod types;
mod word;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use sandtable_engine::Game;
use sandtable_scenario::{MAX_SCRIPT_BYTES, MAX_VARIANTS, Measure, Scenario};
use sandtable_words::Problem;

pub use transcribe::transcribe;

use checked::Checked;
use mistake::Source;

struct Script {
    source: Source,
    checked: Checked,
    /// Whether the measure `turns` is added to the script's own.
    counts_turns: bool,
    /// Its values where a scenario gives none.
    defaults: OnceLock<plan::Defaults>,
}

/// The scripts that were read last, since a study opens one for each of its thousands of points.
static RECENT: Mutex<Vec<(Arc<str>, Arc<Script>)>> = Mutex::new(vec![]);

impl Script {
    fn read(text: &str) -> Result<Self, Problem> {
        if text.len() > MAX_SCRIPT_BYTES {
            return Err(Problem::new(format!(
                "The script is over the limit of {} KB.",
                MAX_SCRIPT_BYTES / 1024
            )));
        }
        let source = Source::new(text);
        let checked = syntax::parse(&source).and_then(|tree| check::check(&source, &tree));
        let checked = checked.map_err(|mistake| source.problem(mistake))?;
        let counts_turns = checked.turn_limit.is_some()
            && checked.measures.iter().all(|measure| measure.key != Measure::TURNS);
        Ok(Self { source, checked, counts_turns, defaults: OnceLock::new() })
    }

    fn of(scenario: &Scenario) -> Result<Arc<Self>, Problem> {
        let text = scenario.rules.clone().unwrap_or_default();
        let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, script)) =
            recent().iter().rfind(|(known, _)| Arc::ptr_eq(known, &text) || *known == text)
        {
            return Ok(script.clone());
        }
        let (script, mut recent) = (Arc::new(Self::read(&text)?), recent());
        recent.push((text, script.clone()));
        if recent.len() > MAX_VARIANTS + 1 {
            recent.remove(0);
        }
        Ok(script)
    }

    /// The clause for a unit that turns out to have no such field.
    fn lacks(&self, unit: usize, field: usize) -> String {
        let field = self.checked.fields.get_index(field).map_or("", |(name, _)| name);
        format!("`{}` has no field called `{field}`", self.checked.units[unit].name)
    }
}

/// Fails for a mistake in the script. Bad values are in the game's setup, beside the good ones.
pub fn open(scenario: &Scenario) -> Result<Game, Problem> {
    let script = Script::of(scenario)?;
    Ok(Game::new(scenario, |form| plan::plan(&script, form, true)))
}

/// The same, with only the values that the scenario gives in its setup, which is quicker for a large form.
pub fn open_without_form(scenario: &Scenario) -> Result<Game, Problem> {
    let script = Script::of(scenario)?;
    Ok(Game::new(scenario, |form| plan::plan(&script, form, false)))
}
