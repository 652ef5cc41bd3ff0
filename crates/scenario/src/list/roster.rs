//! What a script's roster has that a battle's lists do not: columns that may come and go, and the
//! units and armies that are made from it.

use sandtable_words::{Problem, bail, plain, quoted};
use serde::{Deserialize, Serialize};

use super::{ID, List, Sheet, stats};
use crate::{Field, Kind, Listed, Side, Value};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// The script's columns. Its list has those of them that the rows have.
    pub declared: Vec<Field>,
    /// The keys of those that the rules read.
    pub needed: Vec<String>,
    /// The headings of the designer's other columns, which are only kept and shown.
    pub extras: Vec<String>,
    pub(crate) extra_cells: Vec<Vec<String>>,
    pub forces: Vec<Force>,
    /// Whether the rules go through all its rows.
    pub is_read_whole: bool,
}

/// A unit or an army that is made from a roster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Force {
    pub key: String,
    pub label: String,
    pub side: Option<Side>,
    pub is_an_army: bool,
}

impl Roster {
    pub const POINTS: &str = "points";
    pub const MAX_ROWS: u32 = 500;
    /// Of one row, in an army.
    pub const MAX_COPIES: u32 = 1000;

    /// Side A and side B, if both are made from it.
    pub fn sides(&self) -> Option<[&Force; 2]> {
        let [a, b] = Side::BOTH.map(|side| self.forces.iter().find(|it| it.side == Some(side)));
        Some([a?, b?])
    }

    pub fn needs(&self, column: &Field) -> bool {
        self.needed.contains(&column.key)
    }
}

impl Force {
    pub const LIMIT: &str = "limit";

    pub fn key_of(&self, name: &str) -> String {
        format!("{}.{name}", self.key)
    }

    /// Sums of decimals are not exact.
    pub fn affords(limit: f64, cost: f64) -> bool {
        cost <= limit * (1.0 + 1e-12)
    }

    pub fn owns(&self, key: &str) -> bool {
        key.split('.').next() == Some(&self.key)
    }

    /// An army's copies of each row, in the roster's order.
    pub fn copies<'a>(&'a self, fields: &'a [Field]) -> impl Iterator<Item = &'a Field> {
        fields.iter().filter(|field| field.listed == Some(Listed::Copies) && self.owns(&field.key))
    }

    /// "4 × Spearmen, Ogre".
    pub fn in_words<'a>(copies: impl Iterator<Item = (&'a Field, f64)>) -> String {
        let row = |(field, copies): (&Field, f64)| match copies {
            ..=0.0 => None,
            2.0.. => Some(format!("{copies} × {}", field.row_name())),
            _ => Some(field.row_name().to_owned()),
        };
        Vec::from_iter(copies.filter_map(row)).join(", ")
    }
}

/// A heading without the remark that may follow it, as in “x (cm)”, in plain form.
pub(super) fn bare(heading: &str) -> String {
    plain(heading.split(['(', '[']).next().unwrap_or_default())
}

impl List {
    /// Each row's points, if it has that column.
    pub fn points(&self, fields: &[Field]) -> Option<Vec<f64>> {
        let at = self.columns.iter().position(|column| column.key == Roster::POINTS)?;
        self.rows(fields).map(|(_, cells)| cells[at].value.number()).collect()
    }

    /// Its text, with these as its points.
    pub fn with_points(&self, fields: &[Field], points: &[f64]) -> String {
        let (mut list, mut sheet) = (self.clone(), self.sheet(fields, |it| it.value.to_string()));
        let at = self.columns.iter().position(|column| column.key == Roster::POINTS);
        if at.is_none() {
            list.columns.insert(1, stats::column(Roster::POINTS, "", Kind::Text));
        }
        for ((_, cells), points) in sheet.0.iter_mut().zip(points) {
            cells.splice(at.map_or(1..1, |at| at..at + 1), [points.to_string()]);
        }
        list.write(&sheet)
    }

    /// Keeps the columns that these headings name, and gives each heading's place in a row of its sheet.
    pub(super) fn take_headings(
        &mut self,
        headings: &[String],
    ) -> Result<Vec<Option<usize>>, Problem> {
        let Some(roster) = &mut self.roster else { return Ok(vec![]) };
        let mut found = vec![];
        for column in &roster.declared {
            let names = [plain(&column.key), plain(&column.label)];
            let at = [plain, bare].into_iter().find_map(|form| {
                (0..headings.len()).find(|at| {
                    names.contains(&form(&headings[*at]))
                        && found.iter().all(|(other, _)| other != at)
                })
            });
            match at {
                Some(at) => found.push((at, column.clone())),
                None if found.is_empty() || roster.needs(column) => {
                    bail!("It has no column {}, which the rules need.", quoted(&column.label));
                }
                None => {}
            }
        }
        let is_extra = |at: &usize| {
            !["", ID].contains(&&*headings[*at]) && found.iter().all(|(other, _)| other != at)
        };
        let extras = Vec::from_iter((0..headings.len()).filter(is_extra));
        let ids = headings.iter().position(|heading| heading == ID);
        let order =
            Vec::from_iter(found.iter().map(|(at, _)| *at).chain(extras.clone()).chain(ids));
        roster.extras = extras.into_iter().map(|at| headings[at].clone()).collect();
        self.columns = found.into_iter().map(|(_, column)| column).collect();
        Ok((0..headings.len()).map(|at| order.iter().position(|other| *other == at)).collect())
    }

    /// Keeps the extra cells, and gives each column of numbers a range such as an input has.
    pub(crate) fn take_rows(&mut self, Sheet(rows): &Sheet) {
        let Some(roster) = &mut self.roster else { return };
        let width = self.columns.len();
        roster.extra_cells = rows.iter().map(|(_, cells)| cells[width..].to_vec()).collect();
        for (at, column) in self.columns.iter_mut().enumerate() {
            let Some((_, largest)) = column.kind.bounds() else { continue };
            let read = |(_, cells): &(_, Vec<String>)| stats::read(column, &cells[at]).ok();
            let (mut most, mut are_positive) = (100.0, true);
            for number in rows.iter().filter_map(read).filter_map(|it| Value::number(&it)) {
                most = (10.0 * number.abs()).ceil().clamp(most, largest);
                are_positive &= number > 0.0 || (number == 0.0 && column.key == Roster::POINTS);
            }
            let least = if are_positive { 0.0 } else { -most };
            column.kind = match column.kind {
                Kind::Whole { .. } => Kind::Whole { min: least as i64, max: most as i64 },
                _ => Kind::Decimal { min: least, max: most },
            };
        }
    }
}
