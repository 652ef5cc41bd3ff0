//! One value that holds rows, such as an army.
//!
//! Its text is CSV. Each cell is also a field of its own, such as `a.army.guards.bases`, whose
//! default is what the text says. So a cell can be set, swept and balanced like any other value.

pub(crate) mod cells;
mod declared;
mod import;
pub(crate) mod read;
mod roster;

pub(crate) mod stats;

use std::collections::BTreeSet;

use sandtable_words::{Noun, csv};
use serde::{Deserialize, Serialize};

use crate::{Field, Kind, Side, Value};

pub(crate) use import::import_as_a_roster;
pub use import::{Candidate, Imported, Matched};
pub use roster::{Force, Roster};

const ID: &str = "id";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct List {
    pub key: String,
    pub title: String,
    /// What one row is.
    pub noun: Noun,
    pub side: Option<Side>,
    /// Each is the pattern of its cells. The first is the name, and in a battle the second is the type.
    pub columns: Vec<Field>,
    /// The most things that it may hold, copies included.
    pub most: u32,
    /// For a script's roster.
    pub roster: Option<Roster>,
    pub(crate) ids: Vec<String>,
    /// Where its cells begin among the setup's fields.
    pub(crate) first_cell: usize,
}

/// A list's rows as text, each with its id and a cell under each of its headings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet(pub Vec<(String, Vec<String>)>);

impl List {
    /// The key of the column that repeats a row.
    pub const COPIES: &str = "copies";

    pub fn new(key: &str, title: &str, noun: Noun, most: u32, columns: Vec<Field>) -> Self {
        let side = Field::new(key, Kind::List, "".into()).side;
        let (key, title) = (key.to_owned(), title.to_owned());
        Self { key, title, noun, side, columns, most, roster: None, ids: vec![], first_cell: 0 }
    }

    /// Each row's id, with its cells among the setup's `fields`.
    pub fn rows<'a>(&'a self, fields: &'a [Field]) -> impl Iterator<Item = (&'a str, &'a [Field])> {
        let cells = fields[self.first_cell..].chunks(self.columns.len());
        self.ids.iter().map(String::as_str).zip(cells)
    }

    /// The key that a row's cells begin with.
    pub fn key_of(&self, id: &str) -> String {
        format!("{}.{id}", self.key)
    }

    /// Its columns' keys, and then the headings of a roster's extra columns.
    pub(crate) fn headings(&self) -> impl Iterator<Item = &str> {
        let extras = self.roster.iter().flat_map(|roster| &roster.extras);
        self.columns.iter().map(|column| &column.key).chain(extras).map(String::as_str)
    }

    /// Its rows, with what `text` gives for each cell.
    pub fn sheet(&self, fields: &[Field], text: impl Fn(&Field) -> String) -> Sheet {
        let row = |(nth, (id, cells)): (usize, (&str, &[Field]))| {
            (id.to_owned(), cells.iter().map(&text).chain(self.extra_cells(nth).to_vec()).collect())
        };
        Sheet(self.rows(fields).enumerate().map(row).collect())
    }

    pub fn extra_cells(&self, row: usize) -> &[String] {
        self.roster.as_ref().and_then(|roster| roster.extra_cells.get(row)).map_or(&[], |it| it)
    }

    /// Adds a row of defaults. A roster has none, so its last row is the pattern.
    pub fn add(&self, sheet: &mut Sheet) {
        let defaults = || self.columns.iter().map(|column| column.default.to_string()).collect();
        let last = sheet.0.last().filter(|_| self.roster.is_some());
        let mut cells: Vec<String> = last.map_or_else(defaults, |(_, cells)| cells.clone());
        let is_free = |name: &String| sheet.0.iter().all(|(_, cells)| cells[0] != *name);
        let names = (1..).map(|nth| format!("{} {nth}", self.columns[0].value));
        cells[0] = names.into_iter().find(is_free).unwrap_or_default();
        let id = self.ids_of(sheet).take(&cells[0]);
        sheet.0.push((id, cells));
    }

    /// The ids that its next row may not have. An army's `limit` stands beside its rows' ids.
    pub(crate) fn ids_of(&self, sheet: &Sheet) -> Ids {
        let mut ids = Ids::default();
        ids.0.extend(self.roster.as_ref().map(|_| Force::LIMIT.to_owned()));
        ids.0.extend(sheet.0.iter().map(|(id, _)| id.clone()));
        ids
    }

    /// Gives each copy in a row a row of its own, with this name and at this place.
    pub fn split_row(&self, sheet: &mut Sheet, id: &str, copies: Vec<(String, [f64; 2])>) {
        let Some(at) = sheet.0.iter().position(|(other, _)| other == id) else { return };
        let (_, pattern) = sheet.0.remove(at);
        for (nth, (name, [x, y])) in copies.into_iter().enumerate() {
            let cell = |(column, usual): (&Field, &String)| match column.key.as_str() {
                "name" => name.clone(),
                "x" => x.to_string(),
                "y" => y.to_string(),
                Self::COPIES => "1".to_owned(),
                _ => usual.clone(),
            };
            let row = (
                self.ids_of(sheet).take(&name),
                self.columns.iter().zip(&pattern).map(cell).collect(),
            );
            sheet.0.insert(at + nth, row);
        }
    }

    /// Whether the names would not give the ids again, so that those must be written too.
    pub(crate) fn needs_ids(&self, Sheet(rows): &Sheet) -> bool {
        let mut ids = self.ids_of(&Sheet::default());
        rows.iter().any(|(id, cells)| ids.take(&cells[0]) != *id)
    }

    pub fn write(&self, sheet: &Sheet) -> String {
        let (has_ids, rows) = (self.needs_ids(sheet), &sheet.0);
        let line = |cells: Vec<&str>, id| csv::row(cells.into_iter().chain(has_ids.then_some(id)));
        let head = line(self.headings().collect(), ID);
        let body =
            rows.iter().map(|(id, cells)| line(cells.iter().map(String::as_str).collect(), id));
        (head + &String::from_iter(body)).replace("\r\n", "\n")
    }

    /// "6 × Line, Guards".
    pub fn in_words(&self, fields: &[Field]) -> String {
        let copies = self.columns.iter().position(|column| column.key == Self::COPIES);
        let row = |(_, cells): (_, &[Field])| match copies.and_then(|at| cells[at].value.number()) {
            Some(0.0) => None,
            Some(copies @ 2.0..) => Some(format!("{copies} × {}", cells[0].value)),
            _ => Some(cells[0].value.to_string()),
        };
        Vec::from_iter(self.rows(fields).filter_map(row)).join(", ")
    }

    /// How many things rows with these values come to.
    pub(crate) fn count<'a>(&self, rows: impl Iterator<Item = &'a [Value]>) -> u32 {
        let copies = self.columns.iter().position(|column| column.key == Self::COPIES);
        let copies = copies.filter(|_| self.roster.is_none());
        rows.map(|row| copies.and_then(|at| row[at].number()).unwrap_or(1.0) as u32).sum()
    }
}

impl Sheet {
    /// What a script calls a row: its name, or its id if an earlier row has that name.
    pub fn name_of(&self, row: usize) -> String {
        let (id, cells) = &self.0[row];
        if self.0[..row].iter().any(|(_, other)| other[0] == cells[0]) { id } else { &cells[0] }
            .clone()
    }
}

/// The ids that are taken.
#[derive(Default)]
pub(crate) struct Ids(BTreeSet<String>);

impl Ids {
    /// `old-guard` for “Old Guard”, or `old-guard-2` if that is taken.
    fn take(&mut self, name: &str) -> String {
        let stem = id_from(name);
        let mut ids =
            (1..).map(|nth| if nth == 1 { stem.clone() } else { format!("{stem}-{nth}") });
        ids.find(|id| self.0.insert(id.clone())).unwrap_or_default()
    }
}

/// The id that a row of this name gets, if no other has it.
pub fn id_from(name: &str) -> String {
    let name = String::from_iter(name.chars().take(40)).replace(['\'', '’'], "").to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    Some(Vec::from_iter(words).join("-")).filter(|id| !id.is_empty()).unwrap_or("row".to_owned())
}
