//! Reads a list as people save it: any separator or letter case, under a title, with empty rows.

use super::{ID, List, Sheet, id_from};
use crate::words::{grouped, listed, plain, quoted};
use crate::{Choice, Field, Kind, Problem, Value, csv, nearest};

/// The likeliest first.
const DELIMITERS: [u8; 4] = *b",\t;|";

/// How far down to look for the headings.
const ROWS_OF_TITLES: usize = 30;

/// Other headings that people give a column, in plain form.
const ALIASES: [(&str, &[&str]); 6] = [
    ("name", &["unit", "unitname", "regiment", "feature"]),
    ("type", &["troops", "trooptype", "unittype", "kind", "arm"]),
    ("copies", &["count", "quantity", "qty", "number", "howmany"]),
    ("order", &["orders"]),
    ("arrives", &["arrival", "turn"]),
    ("grade", &["quality"]),
];

/// Words for the same troops, in plain form and with no last s.
const SYNONYMS: [&[&str]; 3] = [
    &["infantry", "foot", "line", "lineinfantry", "battalion", "closeorder"],
    &["artillery", "gun", "cannon", "battery", "batterie"],
    &["cavalry", "horse"],
];

/// A visitor's file, with every cell checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    /// The list's new value.
    pub text: String,
    /// How many things it holds.
    pub count: u32,
    /// Says which columns were not read.
    pub warning: Option<String>,
}

/// Rows as they were written.
#[derive(Default)]
pub(super) struct Written {
    pub(super) sheet: Sheet,
    /// Each row's number in its file.
    pub(super) numbers: Vec<u32>,
    /// The headings that are none of ours.
    pub(super) unknown: Vec<String>,
}

impl List {
    /// Gives every problem, each with its row.
    pub fn import(&self, text: &str) -> Result<Imported, Vec<Problem>> {
        let Written { mut sheet, numbers, unknown } = self.split(text).map_err(|p| vec![p])?;
        let (mut problems, mut rows) = (vec![], vec![]);
        for ((_, cells), number) in sheet.0.iter_mut().zip(numbers) {
            let read = |(column, text): (&Field, &String)| {
                read_cell(column, text).unwrap_or_else(|problem| {
                    problems.push(in_row(number, &cells[0], problem));
                    column.default.clone()
                })
            };
            let values = Vec::from_iter(self.columns.iter().zip(&*cells).map(read));
            *cells = values.iter().map(Value::to_string).collect();
            rows.push(values);
        }
        let count = self.count(rows.iter().map(Vec::as_slice));
        problems.extend(self.check_count(count).err());
        if !problems.is_empty() {
            return Err(problems);
        }
        let unknown = Vec::from_iter(unknown.iter().map(|heading| quoted(heading)));
        let warning = (!unknown.is_empty()).then(|| {
            format!("These rules have no use for {}, which was left out.", listed(&unknown))
        });
        Ok(Imported { text: self.write(&sheet), count, warning })
    }

    pub(super) fn check_count(&self, count: u32) -> Result<(), Problem> {
        let (title, many) = (&self.title, &self.noun.many);
        match count {
            0 if self.side.is_some() => Err(Problem::new(format!("{title} has no {many}."))),
            _ if count <= self.most => Ok(()),
            _ => Err(Problem::new(format!(
                "{title} has {} {many}, over the limit of {}.",
                grouped(count),
                self.most
            ))),
        }
    }

    pub(super) fn split(&self, text: &str) -> Result<Written, Problem> {
        let mut rows = self.headed_rows(text)?.into_iter();
        let (_, headings) = rows.next().unwrap_or_default();
        let (places, unknown) = self.places(&headings)?;
        let mut written = Written { unknown, ..Written::default() };
        for (number, given) in rows.filter(|(_, cells)| *cells != headings && !is_filler(cells)) {
            let mut cells = vec![String::new(); self.columns.len() + 1];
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

    fn add_written(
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
        if cells[0].is_empty() {
            let kind = &self.columns[1];
            let name = read_cell(kind, &cells[1]).map(|it| kind.in_words(&it));
            cells[0] = name.unwrap_or_else(|_| self.columns[0].default.to_string());
        }
        let new = written.sheet.new_id(if id.is_empty() { &cells[0] } else { &id });
        if !id.is_empty() && new != id_from(&id) {
            let problem = Problem::new(format!("An earlier row has the id {}.", quoted(&id)));
            return Err(in_row(number, &cells[0], problem));
        }
        written.sheet.0.push((new, cells));
        written.numbers.push(number);
        Ok(())
    }

    /// The rows from the first that heads the most of our columns, with the type among them.
    fn headed_rows(&self, text: &str) -> Result<Vec<(u32, Vec<String>)>, Problem> {
        if text.starts_with("PK\u{3}\u{4}") || text.contains('\0') {
            return Err(Problem::new("It is a workbook, or some other file that is not text.")
                .hint("Copy its cells and paste them, or save it as CSV."));
        }
        let mut best = (0, vec![]);
        for delimiter in DELIMITERS {
            let rows = csv::rows(text, delimiter);
            for (at, (_, cells)) in rows.iter().enumerate().take(ROWS_OF_TITLES) {
                let places = Vec::from_iter(cells.iter().filter_map(|cell| self.place(cell)));
                if places.contains(&1) && places.len() > best.0 {
                    best = (places.len(), rows[at..].to_vec());
                }
            }
        }
        let keys = Vec::from_iter(self.columns.iter().map(|column| column.key.clone()));
        (best.0 > 0).then_some(best.1).ok_or_else(|| {
            Problem::new("It has no row of headings with “type” in it.")
                .hint(format!("The columns are {}.", listed(&keys)))
        })
    }

    /// The column that a heading stands for. The id comes after the last.
    fn place(&self, heading: &str) -> Option<usize> {
        // A unit of length may follow it: “x (cm)”.
        let bare = |text: &str| plain(text.split(['(', '[']).next().unwrap_or_default());
        let heading = bare(heading);
        let is_it = |Field { key, label, .. }: &Field| {
            let alias = |(of, others): &(&str, &[&str])| of == key && others.contains(&&*heading);
            heading == plain(key) || heading == bare(label) || ALIASES.iter().any(alias)
        };
        self.columns.iter().position(is_it).or((heading == ID).then_some(self.columns.len()))
    }

    /// Each heading's column, and the headings with none. One that is nearly ours is a slip.
    fn places(&self, headings: &[String]) -> Result<(Vec<Option<usize>>, Vec<String>), Problem> {
        let places = Vec::from_iter(headings.iter().map(|heading| self.place(heading)));
        let missing =
            self.columns.iter().enumerate().filter(|(at, _)| !places.contains(&Some(*at)));
        let missing = Vec::from_iter(missing.map(|(_, column)| column.key.as_str()));
        let mut unknown = vec![];
        for (at, heading) in headings.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            match places[..at].iter().position(|place| place.is_some() && *place == places[at]) {
                Some(first) => {
                    let (first, second) = (quoted(&headings[first]), quoted(heading));
                    let message = format!("The headings {first} and {second} mean the same.");
                    return Err(Problem::new(message).hint("Remove or rename one."));
                }
                None if places[at].is_some() => {}
                None if heading.len() > 2 && !nearest(heading, &missing).is_empty() => {
                    return Err(Problem::unknown("column", heading, &missing));
                }
                None => unknown.push(heading.clone()),
            }
        }
        Ok((places, unknown))
    }
}

/// A rule under the headings, or a line of totals.
fn is_filler(cells: &[String]) -> bool {
    let mut words = cells.iter().map(|cell| plain(cell)).filter(|cell| !cell.is_empty());
    words.next().is_none_or(|first| first == "total" || first == "totals")
        && words.all(|cell| cell.parse::<u32>().is_ok())
}

/// A blank is the column's default, but a row must say its type. A choice may be given by its
/// label, a synonym or its first letters, if only one fits.
pub(super) fn read_cell(column: &Field, text: &str) -> Result<Value, Problem> {
    let is_blank = ["", "-", "–"].contains(&text);
    if is_blank && column.key != "type" && column.kind != Kind::Name {
        return Ok(column.default.clone());
    }
    let Kind::Choice(choices) = &column.kind else {
        return column.read(&text.into()).map_err(|problem| match text.parse::<f64>() {
            Ok(_) if ["x", "y"].contains(&&*column.key) => {
                Problem { message: format!("It is off the table. {}", problem.message), ..problem }
            }
            _ => problem,
        });
    };
    let singular = |text: &str| plain(text).trim_end_matches('s').to_owned();
    let given = singular(text);
    let only = |fits: &dyn Fn(&str) -> bool| {
        let is_it =
            |it: &&Choice| fits(&singular(&it.label)) || fits(&singular(&it.value.to_string()));
        <[_; 1]>::try_from(Vec::from_iter(choices.iter().filter(is_it)))
            .ok()
            .map(|[it]| it.value.clone())
    };
    let found = only(&|word| word == given)
        .or_else(|| {
            only(&|word| {
                SYNONYMS.iter().any(|same| same.contains(&word) && same.contains(&&*given))
            })
        })
        .or_else(|| only(&|word| given.len() >= 3 && word.starts_with(&given)));
    found.map_or_else(|| column.read(&text.into()), Ok)
}

/// "Row 4, “Guards”: …"
pub(super) fn in_row(number: u32, name: &str, problem: Problem) -> Problem {
    let name = if name.is_empty() { String::new() } else { format!(", {}", quoted(name)) };
    Problem { key: None, ..problem.found_in(&format!("Row {number}{name}")) }
}
