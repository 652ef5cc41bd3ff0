//! How a visitor's sheet was read, what is in doubt, and what the visitor has said about it.

use std::fmt;

use sandtable_words::{Problem, bail, listed, quoted};
use serde::{Deserialize, Serialize};

use crate::{Document, Judge, Row, Table};

/// Past this many, questions wait until some are answered.
const MOST_QUESTIONS: usize = 16;
const ROWS_A_QUESTION: usize = 3;
const FIRST_ROWS_SHOWN: usize = 6;
const CELLS_SHOWN: usize = 12;

/// One thing that a visitor has said about a sheet. A later answer replaces an earlier one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// The workbook's sheet of this name.
    Sheet(String),
    /// The number of the header's row, or 0 if there is none.
    Header(u32),
    /// What the column with this heading holds.
    Column(String, String),
    /// What a cell means. `HEADING:CELL` is a cell of one column.
    Means(String, String),
    /// The rows from the first to the second hold no data.
    Skip(u32, u32),
    /// They hold data, however they look.
    Keep(u32, u32),
    /// The only rows of a roster that are wanted, each from a first to a last.
    Rows(Vec<(u32, u32)>),
    /// The outcome of the trials that no tally counts.
    Rest(String),
    /// The decimal mark.
    Decimal(char),
    /// Whether its headings run down the first column, so that each column is read as a row.
    Transposed(bool),
}

impl Answer {
    /// The meaning of a cell that leaves its row out.
    pub const SKIP: &str = "skip";
    /// The meaning of a cell that is as good as empty.
    pub const BLANK: &str = "blank";
    /// The role of a column that is not read.
    pub const IGNORE: &str = "ignore";
    /// The role of a roster's column that is not even kept.
    pub const DROP: &str = "drop";
}

/// As a flag of the command line, quoted for a shell.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rows = |first: &u32, last: &u32| {
            if first == last { first.to_string() } else { format!("{first}-{last}") }
        };
        let (flag, text) = match self {
            Self::Sheet(name) => ("sheet", name.clone()),
            Self::Header(row) => ("header", row.to_string()),
            Self::Column(heading, role) => ("column", format!("{heading}={role}")),
            Self::Means(cell, meaning) => ("means", format!("{cell}={meaning}")),
            Self::Skip(first, last) => ("skip", rows(first, last)),
            Self::Keep(first, last) => ("keep", rows(first, last)),
            Self::Rows(all) => (
                "rows",
                Vec::from_iter(all.iter().map(|(first, last)| rows(first, last))).join(","),
            ),
            Self::Rest(outcome) => ("rest", outcome.clone()),
            Self::Decimal(mark) => ("decimal", mark.to_string()),
            Self::Transposed(is_so) => {
                ("read-by", if *is_so { "columns" } else { "rows" }.to_owned())
            }
        };
        if text.chars().all(|c| c.is_alphanumeric() || "=-.,:_".contains(c)) {
            return write!(f, "--{flag} {text}");
        }
        write!(f, "--{flag} '{}'", text.replace('\'', "'\\''"))
    }
}

/// Looks things up in a visitor's answers.
#[derive(Clone, Copy)]
pub struct Answers<'a>(pub &'a [Answer]);

/// Spaces and letter case are how people differ in typing one thing.
pub fn is_same(first: &str, second: &str) -> bool {
    let letters =
        |text| str::chars(text).filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase);
    letters(first).eq(letters(second))
}

impl<'a> Answers<'a> {
    pub fn last<T>(self, pick: impl FnMut(&'a Answer) -> Option<T>) -> Option<T> {
        self.0.iter().rev().find_map(pick)
    }

    pub fn role_of(self, heading: &str) -> Option<&'a str> {
        self.last(|answer| match answer {
            Answer::Column(named, role) if is_same(named, heading) => Some(role.as_str()),
            _ => None,
        })
    }

    /// What a cell was said to mean, and whether that was said of its own column.
    pub fn meaning(self, heading: &str, cell: &str) -> Option<(&'a str, bool)> {
        self.last(|answer| match answer {
            Answer::Means(named, meaning) if is_same(named, cell) => {
                Some((meaning.as_str(), false))
            }
            Answer::Means(named, meaning)
                if named.contains(':') && is_same(named, &format!("{heading}:{cell}")) =>
            {
                Some((meaning.as_str(), true))
            }
            _ => None,
        })
    }

    pub fn transposed(self) -> Option<bool> {
        self.last(|answer| if let Answer::Transposed(is_so) = answer { Some(*is_so) } else { None })
    }

    pub fn rows(self) -> Option<&'a [(u32, u32)]> {
        self.last(|answer| if let Answer::Rows(all) = answer { Some(&all[..]) } else { None })
    }

    /// Whether a row was said to hold data, if either was said.
    pub fn keeps(self, row: u32) -> Option<bool> {
        self.last(|answer| match answer {
            Answer::Skip(first, last) if (*first..=*last).contains(&row) => Some(false),
            Answer::Keep(first, last) if (*first..=*last).contains(&row) => Some(true),
            _ => None,
        })
    }
}

/// One way to answer a question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub label: String,
    pub answers: Vec<Answer>,
}

impl Offer {
    pub fn new(label: impl Into<String>, answers: impl Into<Vec<Answer>>) -> Self {
        Self { label: label.into(), answers: answers.into() }
    }

    pub fn skip(first: u32, last: u32) -> Self {
        Self::new(
            if first == last { "Leave it out" } else { "Leave them out" },
            [Answer::Skip(first, last)],
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    /// The first few rows that it is about, and how many there are in all.
    pub rows: Vec<u32>,
    pub count: u32,
    pub offers: Vec<Offer>,
    /// A cell whose meaning may be typed, as `Answer::Means` names it.
    pub cell: Option<String>,
}

impl Question {
    pub fn new(text: impl Into<String>, offers: impl IntoIterator<Item = Offer>) -> Self {
        Self {
            text: text.into(),
            rows: vec![],
            count: 0,
            offers: offers.into_iter().collect(),
            cell: None,
        }
    }

    /// Asks what a cell means. `meanings` are each a label and a meaning.
    pub fn of_a_cell(
        text: String,
        cell: String,
        meanings: impl IntoIterator<Item = (String, String)>,
    ) -> Self {
        let skip = ("Leave such rows out".to_owned(), Answer::SKIP.to_owned());
        let offer = |(label, meaning)| Offer::new(label, [Answer::Means(cell.clone(), meaning)]);
        Self::new(text, meanings.into_iter().chain([skip]).map(offer))
    }

    /// The same, where the meaning may be typed too.
    pub fn of_a_number(
        text: String,
        cell: String,
        meanings: impl IntoIterator<Item = (String, String)>,
    ) -> Self {
        Self { cell: Some(cell.clone()), ..Self::of_a_cell(text, cell, meanings) }
    }

    /// "Rows 3, 5, 8 and 30 more", if it is about any.
    pub fn place(&self) -> Option<String> {
        let more = Some(self.count - self.rows.len() as u32)
            .filter(|more| *more > 0)
            .map(|more| format!("{more} more"));
        let rows = Vec::from_iter(self.rows.iter().map(u32::to_string).chain(more));
        (self.count > 0)
            .then(|| format!("{} {}", if self.count == 1 { "Row" } else { "Rows" }, listed(&rows)))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// "UTF-8 text", or "the sheet “Club” of an .xlsx workbook".
    pub format: String,
    /// A workbook's sheets, and the one that was read.
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
    pub header: Option<u32>,
    /// The first rows, and those that a question is about, each with its number.
    pub rows: Vec<(u32, Vec<String>)>,
    pub questions: Vec<Question>,
}

impl Reading {
    /// Finds the table in a document. `None` if a question must be answered first.
    pub fn find_table(
        &mut self,
        document: Document,
        answers: Answers,
        judge: Judge,
    ) -> Result<Option<Table>, Problem> {
        let header =
            answers.last(|answer| if let Answer::Header(row) = answer { Some(*row) } else { None });
        let mut table = match document {
            Document::Text(lines, encoding) => {
                self.format = format!("{encoding} text");
                Table::of_lines(lines, header, judge)?
            }
            Document::Workbook(sheets, format) => {
                (self.format, self.sheets) =
                    (format.to_owned(), sheets.iter().map(|sheet| sheet.name.clone()).collect());
                let tables = sheets.into_iter().map(|sheet| Table::of_sheet(sheet, header, judge));
                let Some((at, table)) = self.choose_sheet(tables.collect(), answers)? else {
                    return Ok(None);
                };
                self.format = format!("the sheet {} of {format}", quoted(&self.sheets[at]));
                self.sheet = Some(self.sheets[at].clone());
                table
            }
        };
        if answers.transposed() == Some(true) {
            self.format.push_str(", with its columns as rows");
            table = table.transposed(judge)?;
        }
        if table.header.is_none() && table.first_rows.is_empty() {
            bail!("It is empty.");
        }
        self.header = table.header.as_ref().map(|row| row.number);
        let first = table
            .titles
            .iter()
            .chain(&table.header)
            .chain(table.first_rows.iter().take(FIRST_ROWS_SHOWN));
        first.for_each(|row| self.show(row));
        Ok(Some(table))
    }

    /// The one that was named, or the only one that may hold data.
    fn choose_sheet(
        &mut self,
        mut tables: Vec<Result<Table, Problem>>,
        answers: Answers,
    ) -> Result<Option<(usize, Table)>, Problem> {
        let may_hold_data = |at: &usize| {
            tables[*at].as_ref().is_ok_and(|table| table.known > 0 || table.header.is_none())
        };
        let likely = Vec::from_iter((0..tables.len()).filter(may_hold_data));
        let at = match (
            answers.last(|answer| if let Answer::Sheet(name) = answer { Some(name) } else { None }),
            &likely[..],
        ) {
            _ if tables.is_empty() => bail!("It is empty."),
            (Some(name), _) => {
                let known = Vec::from_iter(self.sheets.iter().map(String::as_str));
                known
                    .iter()
                    .position(|known| is_same(known, name))
                    .ok_or_else(|| Problem::unknown("sheet", name, &known))?
            }
            (None, [only]) => *only,
            (None, _) if tables.len() == 1 => 0,
            (None, _) => {
                let offers =
                    self.sheets.iter().map(|name| Offer::new(name, [Answer::Sheet(name.clone())]));
                self.ask(Question::new("Which sheet is to be read?", offers));
                return Ok(None);
            }
        };
        Ok(Some((at, tables.swap_remove(at)?)))
    }

    fn show(&mut self, row: &Row) {
        let short = |cell: &String| match cell.char_indices().nth(40) {
            Some((end, _)) => format!("{}…", &cell[..end]),
            None => cell.clone(),
        };
        if let Err(at) = self.rows.binary_search_by_key(&row.number, |(number, _)| *number) {
            self.rows
                .insert(at, (row.number, row.cells.iter().take(CELLS_SHOWN).map(short).collect()));
        }
    }

    pub fn ask(&mut self, question: Question) {
        if self.questions.len() < MOST_QUESTIONS
            && self.questions.iter().all(|asked| !is_same(&asked.text, &question.text))
        {
            self.questions.push(question);
        }
    }

    /// A question with the same words is asked once, for all its rows.
    pub fn ask_of(&mut self, row: &Row, question: Question) {
        let text = question.text.clone();
        self.ask(question);
        let Some(asked) = self.questions.iter_mut().find(|asked| is_same(&asked.text, &text))
        else {
            return;
        };
        asked.count += 1;
        if asked.rows.len() < ROWS_A_QUESTION {
            asked.rows.push(row.number);
            self.show(row);
        }
    }

    /// A column's heading, or "Column 3" for one with none of its own.
    pub fn headings(header: Option<&Row>, width: usize) -> Vec<String> {
        let heading = |at: usize| {
            let own = header
                .filter(|row| (0..at).all(|earlier| !is_same(row.cell(earlier), row.cell(at))));
            let own = own.map(|row| Vec::from_iter(row.cell(at).split_whitespace()).join(" "));
            own.filter(|heading| !heading.is_empty())
                .unwrap_or_else(|| format!("Column {}", at + 1))
        };
        (0..width).map(heading).collect()
    }
}
