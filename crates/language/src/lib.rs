//! The rules language: a script is read, checked and compiled, and then it is a game like any other.
//!
//! `syntax` makes a tree, `check` resolves its names and types, `compile` folds in one scenario's
//! values, `machine` runs the result, and `play` hands it to the engine.

mod check;
mod checked;
mod compile;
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

use std::sync::Arc;

use sandtable_engine::Game;
use sandtable_model::{MAX_SCRIPT_BYTES, Measure, Problem, Scenario};

pub use transcribe::transcribe;

use checked::Checked;
use mistake::Source;

struct Script {
    source: Source,
    checked: Checked,
    /// Whether the measure `turns` is added to the script's own.
    counts_turns: bool,
}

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
        Ok(Self { source, checked, counts_turns })
    }

    /// The clause for a unit that turns out to have no such field.
    fn lacks(&self, unit: usize, field: usize) -> String {
        let field = self.checked.fields.get_index(field).map_or("", |(name, _)| name);
        format!("`{}` has no field called `{field}`", self.checked.units[unit].name)
    }
}

/// Fails for a mistake in the script. Bad values are in the game's setup, beside the good ones.
pub fn open(scenario: &Scenario) -> Result<Game, Problem> {
    let script = Arc::new(Script::read(scenario.rules.as_deref().unwrap_or_default())?);
    Ok(Game::new(scenario, |form| plan::plan(&script, form)))
}
