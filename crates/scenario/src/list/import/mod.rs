//! Takes a list from a visitor's file. Every row is accounted for, or else asked about.

mod columns;
mod found;
mod roster;
mod roster_columns;
mod sides;
mod values;

use sandtable_import::reading::{Answer, Answers, Offer, Question, Reading};
use sandtable_import::{File, Row, is_a_total};
use sandtable_words::{Problem, bail, listed, plain, quoted, several};

use self::columns::Holds;
use super::List;
use super::cells::read_cell;
use super::read::is_filler;
use crate::{Field, Kind, MAX_SCENARIO_BYTES, Side, Value};

/// Words in the name of a group of units.
const FORMATIONS: &str = "bde brigade center centre column command corps div division flank rearguard reinforcements reserve reserves vanguard wing";

pub use found::{Candidate, Imported, Matched};
pub(crate) use roster::import_as_a_roster;

struct Importer<'a> {
    list: &'a List,
    sides: &'a [Option<String>; 2],
    answers: Answers<'a>,
    columns: Vec<(String, Holds)>,
    reading: Reading,
    /// The side that the latest heading names.
    section: Option<Side>,
    /// The columns that give rows to more than one side.
    mixed: Vec<usize>,
    /// The rows that are no units, and those of the other side.
    passed_over: Vec<String>,
    of_the_enemy: u32,
}

fn names_a_formation(label: &str) -> bool {
    label.split_whitespace().any(|word| FORMATIONS.split(' ').any(|known| known == plain(word)))
}

/// "1st Brigade" or "Brigade Foy", but not "Reserve battery", which a row with a type may well be.
fn is_only_a_formation(name: &str) -> bool {
    let mut words = name.split_whitespace().filter(|word| word.contains(char::is_alphabetic));
    words.clone().next_back().is_some_and(names_a_formation)
        || words.next().is_some_and(|first| ["brigade", "division"].contains(&&*plain(first)))
}

impl List {
    pub fn import(
        &self,
        sides: &[Option<String>; 2],
        file: Box<dyn File>,
        answers: &[Answer],
    ) -> Result<Imported, Problem> {
        if self.roster.is_some() {
            return import_as_a_roster(Some(self), file, answers).map(|(imported, _)| imported);
        }
        let (answers, mut reading) = (Answers(answers), Reading::default());
        if answers.rows().is_some() {
            bail!("Only a script’s roster takes a choice of rows."; hint: "Leave rows out with --skip.");
        }
        let document = sandtable_import::open(file, MAX_SCENARIO_BYTES as u64)?;
        let judge = |rows: &[Row], at: usize| {
            let is_a_unit =
                rows[at].filled().any(|(_, cell)| read_cell(&self.columns[1], cell).is_ok());
            let known = rows[at].filled().filter(|(_, cell)| self.place(cell).is_some()).count();
            self.judge_header(&rows[at])
                .map(|known| known + self.columns.len())
                .or((!is_a_unit || known > 1).then_some(known))
        };
        let Some(mut table) = reading.find_table(document, answers, &judge)? else {
            return Ok(Imported { reading, ..Imported::default() });
        };
        let columns = self.match_columns(&table, answers, &mut reading)?;
        if !reading.questions.is_empty() {
            return Ok(Imported { reading, ..Imported::default() });
        }
        let header = table.header.clone().unwrap_or_default();
        let units =
            Vec::from_iter(table.first_rows.iter().filter(|row| {
                !row.repeats(&header) && !is_filler(row) && row.lone_cell().is_none()
            }));
        let is_mixed = |at: &usize| {
            columns[*at].1 == Holds::Side
                && units.iter().any(|row| plain(row.cell(*at)) != plain(units[0].cell(*at)))
        };
        let mixed = (0..columns.len()).filter(is_mixed).collect();
        let mut importer = Importer {
            list: self,
            sides,
            answers,
            columns,
            reading,
            section: None,
            mixed,
            passed_over: vec![],
            of_the_enemy: 0,
        };
        if table.first_rows.iter().any(|row| importer.side_named_by(row).is_some()) {
            importer.section =
                table.titles.iter().rev().find_map(|row| importer.side_named_by(row));
        }
        importer.question_the_titles(&table.titles);
        let (mut written, mut rows) = (self.no_rows(), vec![]);
        let all = std::iter::from_fn(|| table.take().transpose()).collect::<Result<Vec<_>, _>>()?;
        for (at, row) in all.iter().enumerate().filter(|(_, row)| !row.repeats(&header)) {
            if let Some((id, values)) = importer.unit(row, &all[at + 1..]) {
                let mut cells = Vec::from_iter(values.iter().map(Value::to_string));
                cells[0] = importer.cell_of(row, 0).map_or_else(String::new, |_| cells[0].clone());
                self.add_written(&mut written, row.number, id, cells)?;
                rows.push(values);
            }
        }
        let count = self.count(rows.iter().map(Vec::as_slice));
        if importer.reading.questions.is_empty() {
            self.check_count(count)?;
        }
        Ok(Imported {
            text: self.write(&written.sheet),
            count,
            notes: importer.notes(),
            reading: importer.reading,
            ..Imported::default()
        })
    }
}

impl Importer<'_> {
    /// The cell of the list's column at this place, unless it is empty.
    fn cell_of<'r>(&self, row: &'r Row, place: usize) -> Option<&'r str> {
        let at = self.columns.iter().position(|(_, holds)| *holds == Holds::Column(place))?;
        Some(row.cell(at)).filter(|cell| !cell.is_empty())
    }

    fn question_the_titles(&mut self, titles: &[Row]) {
        let is_a_unit = |row: &&Row| {
            row.filled().count() > 1
                && self
                    .cell_of(row, 1)
                    .is_some_and(|cell| read_cell(&self.list.columns[1], cell).is_ok())
        };
        for row in Vec::from_iter(
            titles.iter().filter(is_a_unit).filter(|row| self.answers.keeps(row.number).is_none()),
        ) {
            let text = format!(
                "Row {} seems to be {} above the header. If it is, move it under the header.",
                row.number,
                self.list.noun.with_article()
            );
            self.reading.ask_of(row, Question::new(text, [Offer::skip(row.number, row.number)]));
        }
    }

    /// A row's id and its values. `None` for a row that is passed over or asked about.
    fn unit(&mut self, row: &Row, below: &[Row]) -> Option<(String, Vec<Value>)> {
        let is_kept = self.answers.keeps(row.number);
        if is_kept == Some(false)
            || (is_kept.is_none() && (is_filler(row) || self.is_a_heading(row)))
        {
            return None;
        }
        let is_stray = |(at, cell): &(usize, &str)| *at >= self.columns.len() && !cell.is_empty();
        let ends_in_notes = self.columns.last().is_some_and(|(_, holds)| *holds == Holds::Nothing);
        let stray = row.filled().find(is_stray).filter(|_| !ends_in_notes);
        if row.is_broken || stray.is_some() {
            let text = match stray {
                Some((_, cell)) => format!(
                    "{} is under no heading. If a cell has a separator in it, put that cell in quotes.",
                    quoted(cell)
                ),
                None => "A quote is opened and never closed.".to_owned(),
            };
            self.reading.ask_of(row, Question::new(text, [Offer::skip(row.number, row.number)]));
            return None;
        }
        let is_a_sum = |name: &&str| {
            (is_a_total(name) && name.split(' ').count() <= 2)
                || (is_only_a_formation(name) && self.sums_up(row, below))
        };
        if let Some(name) = self.cell_of(row, 0).filter(|_| is_kept.is_none()).filter(is_a_sum) {
            let offers = [
                Offer::skip(row.number, row.number),
                Offer::new("Read it as it is", [Answer::Keep(row.number, row.number)]),
            ];
            self.reading.ask_of(
                row,
                Question::new(format!("{} may sum up other rows.", quoted(name)), offers),
            );
            return None;
        }
        if !self.is_ours(row)? {
            self.of_the_enemy += 1;
            return None;
        }
        let values = Vec::from_iter(
            self.list
                .columns
                .iter()
                .enumerate()
                .map(|(place, column)| self.value(row, place, column)),
        );
        Some((
            self.cell_of(row, values.len()).unwrap_or_default().to_owned(),
            values.into_iter().collect::<Option<_>>()?,
        ))
    }

    /// Whether some number of troops in a row is the sum of those in the rows right below it.
    fn sums_up(&self, row: &Row, below: &[Row]) -> bool {
        let number =
            |row: &Row, place| self.cell_of(row, place)?.parse::<u16>().ok().map(u64::from);
        let copies = self.list.columns.iter().position(|column| column.key == List::COPIES);
        let times = |row: &Row| copies.and_then(|place| number(row, place)).unwrap_or(1);
        let is_a_member = |row: &&Row| !self.cell_of(row, 0).is_some_and(is_only_a_formation);
        let members = below.iter().take(self.list.most as usize).take_while(is_a_member);
        let is_their_sum = |total: u64, each: &dyn Fn(&Row) -> u64| {
            let sums = members.clone().scan(0, |sum, row| {
                *sum += each(row);
                Some(*sum)
            });
            total > 0 && sums.skip(1).any(|sum| sum == total)
        };
        (0..self.list.columns.len()).any(|place| {
            let own = |row: &Row| number(row, place).unwrap_or(0);
            if Some(place) == copies {
                return is_their_sum(own(row), &times);
            }
            is_their_sum(own(row), &own) || is_their_sum(own(row), &|row| own(row) * times(row))
        })
    }

    /// Whether a row with no type is a heading or a note. It is asked about if that is not plain.
    fn is_a_heading(&mut self, row: &Row) -> bool {
        if let Some(side) = self.side_named_by(row) {
            self.section = Some(side);
            return true;
        }
        let is_typed = self.cell_of(row, 1).is_some_and(|cell| {
            row.lone_cell().is_none() || read_cell(&self.list.columns[1], cell).is_ok()
        });
        let Some((_, label)) = row.filled().next().filter(|_| !is_typed && !row.is_broken) else {
            return false;
        };
        let is_a_note = label.ends_with(':')
            || label.starts_with(['#', '*'])
            || label.to_lowercase().starts_with("note");
        let is_read = |(at, _): &(usize, &str)| {
            self.columns.get(*at).is_none_or(|(_, holds)| *holds != Holds::Nothing)
        };
        if row.filled().skip(1).filter(is_read).count() == 0
            && (names_a_formation(label) || is_a_note)
        {
            self.passed_over.push(quoted(label));
            return true;
        }
        // With only a column of types, a lone cell is a type that we do not know.
        if self.columns.len() == 1 {
            return false;
        }
        let (number, heading) = (row.number, self.heading_of(1));
        if self.answers.meaning(&heading, "").is_some() {
            return false;
        }
        let typed = self.choices(&self.list.columns[1]).into_iter().map(|(label, meaning)| {
            Offer::new(label, [Answer::Means(format!("{heading}:"), meaning)])
        });
        let offers = [
            Offer::new("A heading or a note", [Answer::Skip(number, number)]),
            Offer::new(
                "The start of another list: leave out the rest",
                [Answer::Skip(number, 999_999)],
            ),
        ];
        self.reading.ask_of(
            row,
            Question::new(
                format!("{} has no type. What is it?", quoted(label)),
                offers.into_iter().chain(typed),
            ),
        );
        true
    }

    fn heading_of(&self, place: usize) -> String {
        self.columns
            .iter()
            .find(|(_, holds)| *holds == Holds::Column(place))
            .map(|(heading, _)| heading.clone())
            .unwrap_or_default()
    }

    fn choices(&self, column: &Field) -> Vec<(String, String)> {
        match &column.kind {
            Kind::Choice(choices) => {
                choices.iter().map(|it| (it.label.clone(), it.value.to_string())).collect()
            }
            _ => vec![],
        }
    }

    fn notes(&self) -> Vec<String> {
        let is_unused = |(heading, holds): &&(String, Holds)| {
            *holds == Holds::Nothing && !heading.starts_with("Column ")
        };
        let unused = Vec::from_iter(
            self.columns.iter().filter(is_unused).map(|(heading, _)| quoted(heading)),
        );
        let was = |items: usize| if items == 1 { "was" } else { "were" };
        let notes = [
            (!unused.is_empty()).then(|| {
                format!(
                    "These rules have no use for {}, which {} left out.",
                    listed(&unused),
                    was(unused.len())
                )
            }),
            (!self.passed_over.is_empty()).then(|| {
                format!(
                    "{} {} passed over, as a heading or a note.",
                    listed(&self.passed_over),
                    was(self.passed_over.len())
                )
            }),
            (self.of_the_enemy > 0).then(|| {
                format!(
                    "{} of the other side {} left out.",
                    several(self.of_the_enemy, "row"),
                    was(self.of_the_enemy as usize)
                )
            }),
        ];
        notes.into_iter().flatten().collect()
    }
}
