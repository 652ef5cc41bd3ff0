//! A script that has been read and checked.

use sandtable_scenario::{MAX_SCRIPT_BYTES, Measure};
use sandtable_words::{Problem, bail};

use crate::checked::Checked;
use crate::mistake::Source;
use crate::{check, syntax};

#[derive(Default)]
pub struct Script {
    pub source: Source,
    pub checked: Checked,
    /// Whether the measure `turns` is added to the script's own.
    pub counts_turns: bool,
}

// Inlined into the interpreter, all the checker would be built for speed and not for size.
#[inline(never)]
pub fn read(text: &str) -> Result<Script, Problem> {
    if text.len() > MAX_SCRIPT_BYTES {
        bail!("The script is over the limit of {} KB.", MAX_SCRIPT_BYTES / 1024);
    }
    let source = Source::new(text);
    let checked = syntax::parse(&source).and_then(|tree| check::check(&source, &tree));
    let checked = checked.map_err(|mistake| source.problem(mistake))?;
    let counts_turns = checked.turn_limit.is_some()
        && checked.measures.iter().all(|measure| measure.key != Measure::TURNS);
    Ok(Script { source, checked, counts_turns })
}

impl Script {
    /// The clause for a unit that turns out to have no such field.
    pub fn lacks(&self, unit: usize, field: usize) -> String {
        let field = self.checked.fields.get_index(field).map_or("", |(name, _)| name);
        format!("`{}` has no field called `{field}`", self.checked.units[unit].name)
    }
}
