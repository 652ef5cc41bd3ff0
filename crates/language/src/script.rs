//! A script that has been read and checked.

use crate::checked::Checked;
use crate::mistake::Source;

#[derive(Default)]
pub(crate) struct Script {
    pub(crate) source: Source,
    pub(crate) checked: Checked,
    /// Whether the measure `turns` is added to the script's own.
    pub(crate) counts_turns: bool,
}

impl Script {
    /// The clause for a unit that turns out to have no such field.
    pub(crate) fn lacks(&self, unit: usize, field: usize) -> String {
        let field = self.checked.fields.get_index(field).map_or("", |(name, _)| name);
        format!("`{}` has no field called `{field}`", self.checked.units[unit].name)
    }
}
