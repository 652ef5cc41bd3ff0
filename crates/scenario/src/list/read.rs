//! Reads the CSV that is a list's value in a scenario.

use sandtable_import::{Lines, Row, Table, is_a_total};
use sandtable_words::{Problem, grouped, listed, plain, quoted};

use super::cells::read_cell;
use super::roster::bare;
use super::{ID, Ids, List, Sheet, id_from};
use crate::Field;

/// Other headings that people give a column, in plain form.
const ALIASES: [(&str, &[&str]); 8] = [
    ("name", &["unit", "unitname", "regiment", "feature"]),
    ("type", &["troops", "trooptype", "unittype", "kind", "arm"]),
    (
        "copies",
        &["count", "quantity", "qty", "number", "howmany", "units", "battalions", "numberofunits"],
    ),
    ("stands", &["bases", "elements"]),
    ("bases", &["stands", "elements"]),
    ("order", &["orders"]),
    ("arrives", &["arrival", "turn"]),
    ("grade", &["quality"]),
];

/// Rows as they were written.
#[derive(Default)]
pub(crate) struct Written {
    pub(crate) sheet: Sheet,
    /// Each row's number in its file.
    pub(crate) numbers: Vec<u32>,
    /// The headings that are none of ours.
    pub(crate) unknown: Vec<String>,
    ids: Ids,
}

impl List {
    pub(crate) fn check_count(&self, count: u32) -> Result<(), Problem> {
        let (title, many) = (&self.title, &self.noun.many);
        match count {
            0 if self.side.is_some() || self.roster.is_some() => {
                Err(Problem::new(format!("{title} has no {many}.")))
            }
            _ if count <= self.most => Ok(()),
            _ => Err(Problem::new(format!(
                "{title} has {} {many}, over the limit of {}.",
                grouped(count),
                self.most
            ))),
        }
    }

    pub(crate) fn no_rows(&self) -> Written {
        Written { ids: self.ids_of(&Sheet::default()), ..Written::default() }
    }

    /// A roster takes on the text's columns.
    pub(crate) fn split(&mut self, text: &str) -> Result<Written, Problem> {
        let mut table =
            Table::of_lines(Lines::of_text(text), None, &|rows, at| self.judge_header(&rows[at]))?;
        let header = table.header.clone().ok_or_else(|| self.no_header())?;
        let headings = &header.cells;
        let (places, unknown) = match self.roster {
            Some(_) => (self.take_headings(headings)?, vec![]),
            None => self.places(headings)?,
        };
        let mut written = Written { unknown, ..self.no_rows() };
        while let Some(row) = table.take()? {
            if row.repeats(&header) || (self.roster.is_none() && is_filler(&row)) {
                continue;
            }
            let Row { number, cells: given, is_broken, .. } = row;
            if is_broken {
                return Err(in_row(
                    number,
                    "",
                    Problem::new("It opens a quote that is never closed."),
                ));
            }
            let mut cells = vec![String::new(); self.headings().count() + 1];
            for (at, text) in given.into_iter().enumerate().filter(|(_, text)| !text.is_empty()) {
                match places.get(at) {
                    Some(Some(place)) => cells[*place] = text,
                    _ if headings.get(at).is_some_and(|heading| !heading.is_empty()) => {}
                    // A spreadsheet's own numbering of the rows.
                    _ if at == 0 && text.parse::<u32>().is_ok() => {}
                    _ => {
                        let problem =
                            Problem::new(format!("{} is under no heading.", quoted(&text)))
                                .hint("If a cell has a separator in it, put that cell in quotes.");
                        return Err(in_row(number, &cells[0], problem));
                    }
                }
            }
            let id = cells.pop().unwrap_or_default();
            self.add_written(&mut written, number, id, cells)?;
        }
        Ok(written)
    }

    pub(crate) fn add_written(
        &self,
        written: &mut Written,
        number: u32,
        id: String,
        mut cells: Vec<String>,
    ) -> Result<(), Problem> {
        if cells.iter().any(|cell| cell.contains('\n')) {
            let problem = Problem::new("A cell runs over more than one line.");
            return Err(in_row(number, "", problem.hint("Look for a quote that is not closed.")));
        }
        if written.numbers.len() as u32 == self.most {
            let problem = Problem::new(format!("This is over the limit of {} rows.", self.most));
            return Err(in_row(number, &cells[0], problem));
        }
        if cells[0].is_empty() && self.roster.is_some() {
            return Err(in_row(number, "", Problem::new("It has no name.")));
        }
        if cells[0].is_empty() {
            let kind = &self.columns[1];
            let name = read_cell(kind, &cells[1]).map(|it| kind.in_words(&it));
            cells[0] = name.unwrap_or_else(|_| self.columns[0].default.to_string());
        }
        let new = written.ids.take(if id.is_empty() { &cells[0] } else { &id });
        if !id.is_empty() && new != id_from(&id) {
            let problem = Problem::new(format!("An earlier row has the id {}.", quoted(&id)));
            return Err(in_row(number, &cells[0], problem));
        }
        written.sheet.0.push((new, cells));
        written.numbers.push(number);
        Ok(())
    }

    /// How many of our columns a row heads, if the type is among them, or a roster's name.
    pub(crate) fn judge_header(&self, row: &Row) -> Option<usize> {
        let places = Vec::from_iter(row.filled().filter_map(|(_, cell)| self.place(cell)));
        places.contains(&self.first_needed()).then_some(places.len())
    }

    fn first_needed(&self) -> usize {
        self.roster.is_none().into()
    }

    pub(crate) fn no_header(&self) -> Problem {
        let keys = Vec::from_iter(self.columns.iter().map(|column| column.key.clone()));
        Problem::new(format!(
            "It has no row of headings with “{}” in it.",
            keys[self.first_needed()]
        ))
        .hint(format!("The columns are {}.", listed(&keys)))
    }

    /// The column that a heading stands for. The id comes after the last.
    pub(crate) fn place(&self, heading: &str) -> Option<usize> {
        let heading = bare(heading);
        let is_it = |Field { key, label, .. }: &Field| {
            let alias = |(of, others): &(&str, &[&str])| of == key && others.contains(&&*heading);
            heading == plain(key) || heading == bare(label) || ALIASES.iter().any(alias)
        };
        self.columns.iter().position(is_it).or((heading == ID).then_some(self.columns.len()))
    }

    /// Each heading's column, and the headings with none.
    fn places(&self, headings: &[String]) -> Result<(Vec<Option<usize>>, Vec<String>), Problem> {
        let places = Vec::from_iter(headings.iter().map(|heading| self.place(heading)));
        let mut unknown = vec![];
        for (at, heading) in headings.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            match places[..at].iter().position(|place| place.is_some() && *place == places[at]) {
                Some(first) => {
                    let (first, second) = (quoted(&headings[first]), quoted(heading));
                    let message = format!("The headings {first} and {second} mean the same.");
                    return Err(Problem::new(message).hint("Remove or rename one."));
                }
                None if places[at].is_some() => {}
                None => unknown.push(heading.clone()),
            }
        }
        Ok((places, unknown))
    }
}

/// A rule under the headings, or a line of totals.
pub(crate) fn is_filler(row: &Row) -> bool {
    let mut cells = row.filled().map(|(_, cell)| cell).filter(|cell| !plain(cell).is_empty());
    cells.next().is_none_or(is_a_total) && cells.all(|cell| plain(cell).parse::<u32>().is_ok())
}

/// "Row 4, “Guards”: …"
pub(crate) fn in_row(number: u32, name: &str, problem: Problem) -> Problem {
    let name = if name.is_empty() { String::new() } else { format!(", {}", quoted(name)) };
    Problem { key: None, ..problem.found_in(&format!("Row {number}{name}")) }
}
