//! Takes a list from a visitor's file. Every row is accounted for, or else asked about.

use sandtable_import::{File, Row, is_a_total};
use serde::{Deserialize, Serialize};

use super::List;
use super::cells::{DASHES, TYPE, read_cell};
use super::import_columns::Holds;
use super::read::{Written, is_filler};
use crate::reading::{Answer, Answers, Offer, Question, Reading};
use crate::words::{listed, plain, quoted, several};
use crate::{Field, Kind, Listed, MAX_SCENARIO_BYTES, Problem, Side, Value};

/// Words in the name of a group of units.
const FORMATIONS: &str = "bde brigade center centre column command corps div division flank rearguard reinforcements reserve reserves vanguard wing";

/// A visitor's file, with every cell checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Imported {
    /// The list's new value. It is not to be used while the reading has questions.
    pub text: String,
    /// How many things it holds.
    pub count: u32,
    /// What was left out, in sentences.
    pub notes: Vec<String>,
    pub reading: Reading,
}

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

impl List {
    pub fn import(
        &self,
        sides: &[Option<String>; 2],
        file: Box<dyn File>,
        answers: &[Answer],
    ) -> Result<Imported, Problem> {
        let (answers, mut reading) = (Answers(answers), Reading::default());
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
        let (mut written, mut rows) = (Written::default(), vec![]);
        while let Some(row) = table.take()? {
            if let Some((id, values)) =
                Some(&row).filter(|row| !row.repeats(&header)).and_then(|row| importer.unit(row))
            {
                let mut cells = Vec::from_iter(values.iter().map(Value::to_string));
                cells[0] = importer.cell_of(&row, 0).map_or_else(String::new, |_| cells[0].clone());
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
        })
    }
}

impl Importer<'_> {
    /// The cell of the list's column at this place, unless it is empty.
    fn cell_of<'r>(&self, row: &'r Row, place: usize) -> Option<&'r str> {
        let at = self.columns.iter().position(|(_, holds)| *holds == Holds::Column(place))?;
        Some(row.cell(at)).filter(|cell| !cell.is_empty())
    }

    /// "French", "French army" or "A".
    fn side_called(&self, text: &str) -> Option<Side> {
        let first_word = |side: Side| {
            plain(
                self.sides[side]
                    .as_deref()
                    .unwrap_or_default()
                    .split(' ')
                    .next()
                    .unwrap_or_default(),
            )
        };
        let is_it = |side: &Side| {
            let is_its_word = |word: &str| {
                plain(word).trim_end_matches('s') == first_word(*side).trim_end_matches('s')
                    && word.len() > 1
            };
            plain(text).trim_start_matches("side") == side.letter()
                || (first_word(*side) != first_word(side.other())
                    && text.split(' ').any(is_its_word))
        };
        if let [only] = Vec::from_iter(Side::BOTH.into_iter().filter(is_it))[..] {
            self.list.side.and(Some(only))
        } else {
            None
        }
    }

    /// The side that a row is the heading of.
    fn side_named_by(&self, row: &Row) -> Option<Side> {
        let (_, cell) = row.lone_cell()?;
        let is_only_its_name = cell.split(' ').count() == 1
            || cell
                .to_lowercase()
                .split(' ')
                .any(|word| ["army", "force", "forces", "side"].contains(&word));
        self.side_called(cell).filter(|_| is_only_its_name)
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
    fn unit(&mut self, row: &Row) -> Option<(String, Vec<Value>)> {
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
        if let Some(name) = self
            .cell_of(row, 0)
            .filter(|name| is_kept.is_none() && is_a_total(name) && name.split(' ').count() <= 2)
        {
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
        let is_a_formation = label
            .split_whitespace()
            .any(|word| FORMATIONS.split(' ').any(|known| known == plain(word)));
        let is_a_note = label.ends_with(':')
            || label.starts_with(['#', '*'])
            || label.to_lowercase().starts_with("note");
        let is_read = |(at, _): &(usize, &str)| {
            self.columns.get(*at).is_none_or(|(_, holds)| *holds != Holds::Nothing)
        };
        if row.filled().skip(1).filter(is_read).count() == 0 && (is_a_formation || is_a_note) {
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

    /// `None` if that must be asked.
    fn is_ours(&mut self, row: &Row) -> Option<bool> {
        let Some(&at) = self.mixed.first() else {
            return Some(self.section.is_none_or(|side| Some(side) == self.list.side));
        };
        let (heading, cell) = (&self.columns[at].0, row.cell(at));
        let side = match self.answers.meaning(heading, cell) {
            Some((Answer::SKIP, _)) => return Some(false),
            meaning => self.side_called(meaning.map_or(cell, |(meaning, _)| meaning)),
        };
        if side.is_none() {
            let sides = Side::BOTH.map(|side| {
                (self.sides[side].clone().unwrap_or_default(), side.letter().to_owned())
            });
            let text = format!(
                "Whose are the rows with {} under {}?",
                if cell.is_empty() { "nothing".to_owned() } else { quoted(cell) },
                quoted(heading)
            );
            self.reading.ask_of(row, Question::of_a_cell(text, format!("{heading}:{cell}"), sides));
        }
        side.map(|side| Some(side) == self.list.side)
    }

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

    /// `None` if the row is left out or asked about.
    fn value(&mut self, row: &Row, place: usize, column: &Field) -> Option<Value> {
        let (heading, cell) =
            (self.heading_of(place), self.cell_of(row, place).unwrap_or_default());
        let cell = match self.copies_in_the_name(row) {
            Some((_, name)) if place == 0 => name,
            Some((copies, _)) if column.key == List::COPIES => copies,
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
        let problem =
            match (read, self.answers.meaning(&heading, cell).filter(|_| !heading.is_empty())) {
                (Ok(value), None | Some((_, false))) => return Some(value),
                (_, Some((Answer::SKIP, _))) => return None,
                (_, Some((meaning, _))) => {
                    match read_cell(column, if meaning == Answer::BLANK { "" } else { meaning }) {
                        Ok(value) => return Some(value),
                        Err(problem) => problem,
                    }
                }
                (Err(problem), None) => problem,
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
