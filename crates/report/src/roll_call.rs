//! What became of each row of the armies.

use sandtable_scenario::{Field, List, Map, Setup, Side};

use crate::{Figure, Report};

/// The figures are for one of the row's copies.
pub struct RollCall {
    pub side: Side,
    pub name: String,
    pub copies: u32,
    pub survives: Figure,
    pub damage_done: Figure,
}

impl RollCall {
    /// Empty unless it is a battle.
    pub fn of(setup: &Setup, report: &Report) -> Vec<Self> {
        let rows = setup
            .lists
            .iter()
            .flat_map(|list| list.rows(&setup.fields).map(move |row| (list, row)));
        let row = |(list, (id, cells)): (&List, (&str, &[Field]))| {
            let key = list.key_of(id);
            let copies =
                setup.map.as_ref()?.stands.iter().filter(|stand| stand.row == key).count() as u32;
            let each = Some(f64::from(copies)).filter(|copies| *copies > 0.0)?;
            let (survivors, damage) = (
                report.measures.get(&Map::survivors_of(&key))?,
                report.measures.get(&Map::damage_by(&key))?,
            );
            let margin = damage.high.map_or(0.0, |high| high - damage.mean);
            Some(Self {
                side: list.side?,
                name: cells[0].value.to_string(),
                copies,
                // The margin is that of a single unit, so it is on the safe side for several.
                survives: Figure::share(report.runs, survivors.mean / each, None),
                damage_done: Figure::about(damage.mean / each, margin / each),
            })
        };
        rows.filter_map(row).collect()
    }
}
