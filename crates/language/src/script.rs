//! A script that has been read and checked.

use sandtable_scenario::{MAX_SCRIPT_BYTES, Measure};
use sandtable_words::{Problem, bail};

use crate::check::Rosters;
use crate::checked::Checked;
use crate::independence::independent_measures;
use crate::mistake::Source;
use crate::{check, syntax};

#[derive(Default)]
pub struct Script {
    pub source: Source,
    pub checked: Checked,
    /// Whether the measure `turns` is added to the script's own.
    pub counts_turns: bool,
    /// The measures in groups that share no dice, with a bit for each measure.
    pub independent_measures: Vec<u32>,
}

pub fn read(text: &str) -> Result<Script, Problem> {
    read_with(text, Rosters::Own(sandtable_scenario::read_roster))
}

// Inlined into the interpreter, all the checker would be built for speed and not for size.
#[inline(never)]
pub fn read_with(text: &str, rosters: Rosters) -> Result<Script, Problem> {
    if text.len() > MAX_SCRIPT_BYTES {
        bail!("The script is over the limit of {} KB.", MAX_SCRIPT_BYTES / 1024);
    }
    let source = Source::new(text);
    let (checked, mistakes) = check::check(&source, syntax::parse(&source), rosters);
    if let Some(problem) = source.problems(mistakes) {
        return Err(problem);
    }
    let counts_turns = checked.turn_limit.is_some()
        && checked.measures.iter().all(|measure| measure.key != Measure::TURNS);
    Ok(Script {
        source,
        independent_measures: independent_measures(&checked),
        checked,
        counts_turns,
    })
}

impl Script {
    /// The clause for a unit that turns out to have no such field.
    pub fn lacks(&self, unit: usize, field: usize) -> String {
        let field = self.checked.fields.get_index(field).map_or("", |(name, _)| name);
        format!("`{}` has no field called `{field}`", self.checked.outline_of(unit).0)
    }
}
