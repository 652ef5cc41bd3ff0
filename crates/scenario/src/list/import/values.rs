//! Reads one cell of a unit's row, or asks what it means.

use sandtable_import::Row;
use sandtable_import::reading::{Answer, Answers, Question};
use sandtable_words::{Problem, quoted};

use super::Importer;
use crate::list::List;
use crate::list::cells::{TYPE, read_cell};
use crate::list::stats::DASHES;
use crate::{Field, Kind, Listed, Value};

/// A cell as it was read, or as it was said to be meant. `None` if its row is to be left out.
pub(super) fn as_said(
    read: Result<Value, Problem>,
    answers: Answers,
    column: &Field,
    [heading, cell]: [&str; 2],
) -> Result<Option<Value>, Problem> {
    match (read, answers.meaning(heading, cell).filter(|_| !heading.is_empty())) {
        (read @ Ok(_), Some((_, false))) | (read, None) => read.map(Some),
        (_, Some((Answer::SKIP, _))) => Ok(None),
        (_, Some((Answer::BLANK, _))) => read_cell(column, "").map(Some),
        (_, Some((meaning, _))) => read_cell(column, meaning).map(Some),
    }
}

impl<'a> Importer<'a> {
    /// The number and the name in "4 x Ligne" or "Hussars x2", where no cell gives the copies.
    fn copies_in_the_name<'r>(&self, row: &'r Row) -> Option<(&'r str, &'r str)> {
        let place = self.list.columns.iter().position(|column| column.key == List::COPIES)?;
        let name = self.cell_of(row, 0).filter(|_| self.cell_of(row, place).is_none())?;
        let before = name.split_once(['x', '×']).filter(|(_, rest)| rest.starts_with(' '));
        let after = name
            .rsplit_once(['x', '×'])
            .filter(|(rest, _)| rest.ends_with(' '))
            .map(|(rest, copies)| (copies, rest));
        before
            .into_iter()
            .chain(after)
            .map(|(copies, rest)| (copies.trim(), rest.trim()))
            .find(|(copies, _)| copies.parse::<u8>().is_ok())
    }

    /// The number in "Ligne (3)" or "3 Ligne", which may be its copies or a part of its name.
    fn number_in_the_name<'r>(&self, row: &'r Row) -> Option<&'r str> {
        let name = self.cell_of(row, 0)?;
        let after = name.strip_suffix([')', ']']).and_then(|name| name.rsplit_once(['(', '[']));
        let found = after
            .map(|(_, number)| number)
            .into_iter()
            .chain(name.split_once(' ').map(|(number, _)| number));
        found
            .map(|number| number.trim().trim_matches(['x', '×']))
            .find(|number| number.parse::<u8>().is_ok_and(|number| (2..=30).contains(&number)))
    }

    /// The copies that a doubtful name was said to give. `None` if they must be asked for.
    fn copies_as_said(&mut self, row: &Row, number: &str) -> Option<&'a str> {
        let name = self.cell_of(row, 0).unwrap_or_default();
        let said = self.answers.meaning(List::COPIES, name).map(|(meaning, _)| meaning);
        if said.is_none() {
            let meanings =
                [(format!("{number} copies"), number), ("Only a part of its name".to_owned(), "1")];
            let question = Question::of_a_cell(
                format!("What is the {number} in {}?", quoted(name)),
                format!("{}:{name}", List::COPIES),
                meanings.map(|(label, meaning)| (label, meaning.to_owned())),
            );
            self.reading.ask_of(row, question);
        }
        said.filter(|said| *said != Answer::SKIP)
    }

    /// `None` if the row is left out or asked about.
    pub(super) fn value(&mut self, row: &Row, place: usize, column: &Field) -> Option<Value> {
        let (heading, cell) =
            (self.heading_of(place), self.cell_of(row, place).unwrap_or_default());
        let lacks_copies = column.key == List::COPIES && heading.is_empty();
        let cell = match (self.copies_in_the_name(row), self.number_in_the_name(row)) {
            (Some((_, name)), _) if place == 0 => name,
            (Some((copies, _)), _) if column.key == List::COPIES => copies,
            (None, Some(number)) if lacks_copies => self.copies_as_said(row, number)?,
            _ => cell,
        };
        let cell = &*Vec::from_iter(cell.split_whitespace()).join(" ");
        if column.kind == Kind::Name && cell.is_empty() {
            return Some(column.default.clone());
        }
        // Under a number of troops, a dash may mean none as well as the usual number.
        let is_a_number_of_troops = matches!(column.kind, Kind::Whole { .. })
            && column.listed != Some(Listed::Position)
            && column.key != "arrives";
        let read =
            match read_cell(column, cell) {
                Ok(_) if DASHES.contains(&cell) && is_a_number_of_troops => Err(Problem::new(
                    format!("{} under {} is no number.", quoted(cell), quoted(&heading)),
                )),
                read => read,
            };
        let problem = match as_said(read, self.answers, column, [&heading, cell]) {
            Ok(value) => return value,
            Err(problem) => problem,
        };
        let (text, choices) =
            (format!("{} What does it mean?", problem.message), self.choices(column));
        let name = if column.key == TYPE && !cell.is_empty() {
            cell.to_owned()
        } else {
            format!("{heading}:{cell}")
        };
        let usual =
            (format!("The usual {}", column.in_words(&column.default)), Answer::BLANK.to_owned());
        let question = match column.kind {
            Kind::Choice(_) => Question::of_a_cell(text, name, choices),
            Kind::Name => Question::of_a_number(text, name, []),
            _ => Question::of_a_number(text, name, [usual]),
        };
        self.reading.ask_of(row, question);
        None
    }
}
