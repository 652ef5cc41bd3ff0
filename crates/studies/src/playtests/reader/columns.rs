//! Decides what each column of a sheet holds, from its heading and its first cells.

use std::collections::BTreeSet;

use sandtable_import::reading::{Answer, Offer, Reading, is_same};
use sandtable_import::{Row, Table};
use sandtable_words::Problem;

use super::cells::{is_not_recorded, three_places, whole};
use super::summaries::{begins_a_summary, sums_up};
use super::{Context, headings};
use crate::{Column, Role};

/// A column while its role is being decided.
pub(super) struct Candidate<'a> {
    pub(super) heading: String,
    /// Whether the sheet gives it that heading.
    pub(super) is_headed: bool,
    pub(super) role: Role,
    /// Whether the visitor gave it that role.
    pub(super) is_chosen: bool,
    /// One for each of the first rows that hold data.
    pub(super) cells: Vec<&'a str>,
}

impl Candidate<'_> {
    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().copied().filter(|cell| !is_not_recorded(cell))
    }

    pub(super) fn different(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        self.filled().filter(|cell| seen.insert(cell.to_lowercase())).collect()
    }

    /// Whether at least half of what it holds fits.
    pub(super) fn is_mostly(&self, fits: impl Fn(&str) -> bool) -> bool {
        let fitting = self.filled().filter(|cell| fits(cell)).count();
        fitting > 0 && 2 * fitting >= self.filled().count()
    }

    /// Whether some cell may be a number that is badly written, such as "about 20".
    pub(super) fn has_digits(&self) -> bool {
        self.filled().any(|cell| cell.contains(char::is_numeric))
    }

    /// Its numbers, if most rows have one and none is below 0.
    pub(super) fn counts(&self) -> Option<Vec<i64>> {
        let counts = Vec::from_iter(
            self.cells.iter().filter_map(|cell| whole(cell).or(three_places(cell).map(|it| it.0))),
        );
        (2 * counts.len() > self.filled().count() && counts.iter().all(|count| *count >= 0))
            .then_some(counts)
    }

    /// Whether nothing has been said or settled about it.
    pub(super) fn is_open(&self) -> bool {
        self.role == Role::Ignored && !self.is_chosen
    }

    pub(super) fn answer(&self, role: &Role) -> Answer {
        Answer::Column(self.heading.clone(), role.to_string())
    }

    pub(super) fn offer(&self, label: impl Into<String>, role: &Role) -> Offer {
        Offer::new(label, [self.answer(role)])
    }
}

/// What each column holds, and how its numbers are written.
pub(super) struct Layout {
    pub(super) columns: Vec<Column>,
    /// By column, where it is known.
    pub(super) decimal_marks: Vec<Option<char>>,
    /// The column of free text, in which a delimiter may stand with no quotes.
    pub(super) notes: Option<usize>,
}

impl Context<'_> {
    /// How many headings a row has that we know. `None` if it holds an outcome, as its neighbours do.
    pub(super) fn judge_header(&self, rows: &[Row], at: usize) -> Option<usize> {
        let is_outcome = |row: &Row, column| self.outcomes.read(row.cell(column)).is_some();
        let is_like_the_next = |(column, _): (usize, &str)| {
            let mut neighbours = rows[at + 1..].iter().take(1).chain(rows[..at].last());
            is_outcome(&rows[at], column) && neighbours.any(|row| is_outcome(row, column))
        };
        let roles = Vec::from_iter(rows[at].filled().map(|(_, cell)| self.headings.role(cell)));
        let has_a_number = rows[at].filled().any(|(_, cell)| whole(cell).is_some());
        let has_only_outcomes =
            roles.iter().all(|role| matches!(role, Role::Ignored | Role::Tally(_)));
        let has_an_outcome = rows[at].filled().any(|(column, _)| is_outcome(&rows[at], column));
        let is_data = rows[at].filled().any(is_like_the_next) || (has_a_number && has_an_outcome);
        // "Total games, 12" has a heading that we know, too.
        let is_a_figure = has_a_number
            && roles.iter().all(|role| !role.gives_the_outcome())
            && rows[at].filled().count() == 2;
        (!(is_a_figure || (is_data && has_only_outcomes)))
            .then(|| roles.iter().filter(|role| **role != Role::Ignored).count())
    }

    pub(super) fn lay_out(&self, table: &Table, reading: &mut Reading) -> Result<Layout, Problem> {
        let header = table.header.as_ref();
        let notes =
            header.and_then(|row| row.cells.iter().position(|cell| headings::is_of_notes(cell)));
        let rows = table
            .first_rows
            .iter()
            .take_while(|row| !begins_a_summary(row) || row.number == table.first_rows[0].number);
        let mut rows = Vec::from_iter(rows.filter(|row| self.may_hold_data(row, header)).cloned());
        let mut width = header.map_or(0, |row| row.cells.len());
        rows.iter_mut().for_each(|row| join_notes(row, notes, width));
        // A column with no heading is one that most rows have.
        while 2 * rows.iter().filter(|row| row.filled().any(|(at, _)| at >= width)).count()
            > rows.len()
        {
            width += 1;
        }
        let mut columns = vec![];
        for (at, heading) in Reading::headings(header, width).into_iter().enumerate() {
            let chosen = self
                .answers
                .role_of(&heading)
                .map(|role| Role::read(self.setup, role))
                .transpose()?;
            let written = header.map_or("", |row| row.cell(at));
            columns.push(Candidate {
                is_headed: is_same(written, &heading),
                is_chosen: chosen.is_some(),
                role: chosen.unwrap_or_else(|| self.role_by_heading(written)),
                cells: rows.iter().map(|row| row.cell(at)).collect(),
                heading,
            });
        }
        self.let_chosen_roles_win(&mut columns);
        self.settle_the_outcome(&mut columns, reading);
        leave_each_role_once(&mut columns, reading);
        if reading.questions.is_empty() {
            self.settle_the_counts(&mut columns, reading);
        }
        if let Some(question) =
            self.question_the_rows(&columns, &rows).filter(|_| reading.questions.is_empty())
        {
            reading.ask(question);
        }
        let decimal_marks =
            columns.iter().map(|column| self.decimal_mark(column, table.delimiter)).collect();
        let notes = notes.filter(|at| columns[*at].role == Role::Ignored);
        let column = |it: Candidate| Column {
            example: it.filled().take(1).collect(),
            heading: it.heading,
            role: it.role,
        };
        Ok(Layout { columns: columns.into_iter().map(column).collect(), decimal_marks, notes })
    }

    /// "France wins" is a tally once the visitor has said what "France" means.
    fn role_by_heading(&self, heading: &str) -> Role {
        match (
            self.headings.role(heading),
            self.outcomes.read(heading).filter(|_| headings::counts_wins(heading)),
        ) {
            (Role::Ignored, Some(outcome)) => Role::Tally(self.setup.outcomes[outcome].key.clone()),
            (role, _) => role,
        }
    }

    fn may_hold_data(&self, row: &Row, header: Option<&Row>) -> bool {
        let is_a_note = row.lone_cell().is_some_and(|(_, cell)| {
            cell.split(' ').count() > 3 && self.outcomes.read(cell).is_none()
        });
        let is_extra = is_a_note
            || sums_up(row, &self.outcomes).is_some()
            || header.is_some_and(|header| row.repeats(header));
        self.answers.keeps(row.number).unwrap_or(!is_extra && !row.is_broken)
    }

    /// A role that was chosen is taken from any column that had it by its heading or by an earlier answer.
    fn let_chosen_roles_win(&self, columns: &mut [Candidate]) {
        for answer in self.answers.0.iter().rev() {
            let Answer::Column(heading, _) = answer else { continue };
            let Some(at) = columns.iter().position(|column| is_same(&column.heading, heading))
            else {
                continue;
            };
            let role = columns[at].role.clone();
            let has_people = columns.iter().any(|column| column.role == Role::Person);
            let decides = |role: &Role| role.gives_the_outcome() || matches!(role, Role::Score(_));
            for (_, other) in columns.iter_mut().enumerate().filter(|(other, _)| *other != at) {
                let adds_up = other.is_chosen
                    && (matches!(role, Role::Count | Role::Tally(_) | Role::Person)
                        || (role == Role::Player && has_people));
                if (other.role == role && !adds_up)
                    || (other.role.gives_the_outcome() && decides(&role))
                    || (decides(&other.role) && role.gives_the_outcome())
                {
                    other.role = Role::Ignored;
                }
            }
        }
    }

    /// The decimal mark of a column that has cells such as `5,000`. `None` if that could be either.
    fn decimal_mark(&self, column: &Candidate, delimiter: Option<u8>) -> Option<char> {
        let said = self
            .answers
            .last(|answer| if let Answer::Decimal(mark) = answer { Some(*mark) } else { None });
        let of_the_file = match delimiter {
            Some(b',') => Some('.'),
            Some(b';') => Some(','),
            _ => None,
        };
        let Some((_, mark, _)) = column.filled().find_map(three_places) else {
            return said.or(of_the_file);
        };
        let groups = Some(if mark == ',' { '.' } else { ',' });
        // A format with three decimals gives them to every cell, and they are all zeros.
        let may_be_decimals =
            column.filled().all(|cell| three_places(cell).is_some_and(|(.., after)| after == 0));
        said.or(match (may_be_decimals, of_the_file == Some(mark)) {
            (true, true) if matches!(column.role, Role::Measure(_)) || mark == '.' => Some(mark),
            (true, false) if mark == ',' && of_the_file.is_some() => groups,
            (true, _) => None,
            (false, _) if mark == ',' || of_the_file == Some(',') => groups,
            (false, _) => None,
        })
    }
}

/// Puts back together a note that a delimiter has split.
pub(super) fn join_notes(row: &mut Row, notes: Option<usize>, width: usize) {
    let Some(at) = notes.filter(|_| row.filled().any(|(at, _)| at >= width)) else { return };
    let extra = row.cells.len() - width;
    row.cells.drain(at + 1..=at + extra);
}

/// Two columns of one measure or one value cannot both be read. Counts and tallies are seen to later.
fn leave_each_role_once(columns: &mut [Candidate], reading: &mut Reading) {
    for at in 0..columns.len() {
        let (earlier, [column, ..]) = columns.split_at_mut(at) else { break };
        let is_single = matches!(column.role, Role::Measure(_) | Role::Value(_))
            || (matches!(column.role, Role::Tally(_)) && !column.is_chosen);
        let Some(first) = earlier.iter().find(|first| is_single && first.role == column.role)
        else {
            continue;
        };
        if first.cells != column.cells
            && column.filled().next().is_some()
            && reading.questions.is_empty()
        {
            let text = format!(
                "“{}” and “{}” seem to hold the same thing. Which is to be read?",
                first.heading, column.heading
            );
            reading.ask(sandtable_import::reading::Question::new(
                text,
                [first, &*column].map(|it| it.offer(&it.heading, &it.role)),
            ));
        }
        column.role = Role::Ignored;
    }
}
