//! The flags that say how to read a sheet, and the questions that call for them.

use clap::Args;
use sandtable_import::reading::{Answer, Question, Reading};
use sandtable_report::Failure;
use sandtable_words::{Problem, quoted};

use crate::table::grid;

#[derive(Args, Default)]
#[command(next_help_heading = "Reading a sheet, for --results and --roster")]
pub(crate) struct SheetFlags {
    /// Say what a column holds: outcome, loser, count, tally:a, ignore, drop, or the key of a measure, a value or a list's column. Repeatable
    #[arg(long, value_name = "HEADING=ROLE")]
    column: Vec<String>,
    /// Say what a cell means, such as France=a, Turns:20+=20 or void=skip. Repeatable
    #[arg(long, value_name = "CELL=MEANING", allow_hyphen_values = true)]
    means: Vec<String>,
    /// The number of the header's row, or 0 if there is none
    #[arg(long, value_name = "ROW")]
    header: Vec<u32>,
    /// Rows that hold no data, such as 9 or 9-11. Repeatable
    #[arg(long, value_name = "ROWS")]
    skip: Vec<String>,
    /// Rows that hold data, though they look like a total or a note. Repeatable
    #[arg(long, value_name = "ROWS")]
    keep: Vec<String>,
    /// The only rows of a roster to use, such as 4-30,41
    #[arg(long, value_name = "ROWS")]
    rows: Vec<String>,
    /// The workbook's sheet to read. `check` takes several
    #[arg(long, value_name = "NAME")]
    pub(crate) sheet: Vec<String>,
    /// The outcome of the games that no tally counts, or `skip`
    #[arg(long, value_name = "OUTCOME")]
    rest: Vec<String>,
    /// The decimal mark, for numbers such as 5,000
    #[arg(long, value_name = "MARK", value_parser = [".", ","])]
    decimal: Vec<String>,
    /// `columns` if the headings run down the first column
    #[arg(long = "read-by", value_name = "WAY", value_parser = ["rows", "columns"])]
    read_by: Vec<String>,
}

impl SheetFlags {
    /// Adds those that came after the command.
    pub(crate) fn extend(&mut self, later: Self) {
        self.column.extend(later.column);
        self.means.extend(later.means);
        self.header.extend(later.header);
        self.skip.extend(later.skip);
        self.keep.extend(later.keep);
        self.rows.extend(later.rows);
        self.sheet.extend(later.sheet);
        self.rest.extend(later.rest);
        self.decimal.extend(later.decimal);
        self.read_by.extend(later.read_by);
    }

    pub(crate) fn answers(&self) -> Result<Vec<Answer>, Problem> {
        let pair = |flag: &str, form: &str, text: &str| {
            let (first, second) = text.rsplit_once('=').ok_or_else(|| {
                Problem::new(format!("--{flag} {} has no “=”.", quoted(text)))
                    .hint(format!("Write --{flag} {form}."))
            })?;
            Ok((first.trim().to_owned(), second.trim().to_owned()))
        };
        let rows = |text: &str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            let ends = first.trim().parse::<u32>().ok().zip(last.trim().parse().ok());
            ends.filter(|(first, last)| first <= last).ok_or_else(|| {
                Problem::new(format!("{} names no rows.", quoted(text))).hint("Write 9, or 9-11.")
            })
        };
        let columns = self.column.iter().map(|text| {
            pair("column", "HEADING=ROLE", text)
                .map(|(heading, role)| Answer::Column(heading, role))
        });
        let means = self.means.iter().map(|text| {
            pair("means", "CELL=MEANING", text).map(|(cell, meaning)| Answer::Means(cell, meaning))
        });
        let skips =
            self.skip.iter().map(|text| rows(text).map(|(first, last)| Answer::Skip(first, last)));
        let keeps =
            self.keep.iter().map(|text| rows(text).map(|(first, last)| Answer::Keep(first, last)));
        let others = (self.header.iter().copied().map(Answer::Header))
            .chain(self.sheet.iter().cloned().map(Answer::Sheet))
            .chain(self.rest.iter().cloned().map(Answer::Rest))
            .chain(self.decimal.iter().flat_map(|mark| mark.chars()).map(Answer::Decimal))
            .chain(self.read_by.iter().map(|way| Answer::Transposed(way == "columns")));
        let ticks = self.rows.iter().flat_map(|all| all.split(',')).map(rows);
        let ticks =
            (!self.rows.is_empty()).then(|| ticks.collect::<Result<_, _>>().map(Answer::Rows));
        columns.chain(means).chain(skips).chain(keeps).chain(ticks).chain(others.map(Ok)).collect()
    }
}

/// Fails if the reading of any file has questions.
pub(crate) fn ask<'a>(files: impl Iterator<Item = (&'a str, &'a Reading)>) -> Result<(), Failure> {
    let questions = Vec::from_iter(files.flat_map(|(file, reading)| {
        reading.questions.iter().map(move |question| in_words(file, reading, question))
    }));
    if questions.is_empty() { Ok(()) } else { Err(Failure::Input(questions)) }
}

/// A question with its rows, and the flags that would answer it.
fn in_words(file: &str, reading: &Reading, question: &Question) -> Problem {
    let Question { text, rows, offers, cell, .. } = question;
    let place = question.place().map(|it| format!(" ({})", it.to_lowercase())).unwrap_or_default();
    let is_shown =
        |row: &u32| rows.is_empty() || rows.contains(row) || reading.header == Some(*row);
    let shown = reading.rows.iter().filter(|(number, _)| is_shown(number)).take(8);
    let shown = shown.map(|(number, cells)| [&[format!("  {number} |")], &cells[..]].concat());
    let flags = |answers: &[Answer], label: &str| {
        let flags = Vec::from_iter(answers.iter().map(Answer::to_string)).join(" ");
        vec![format!("  {flags}"), label.to_owned()]
    };
    let typed = cell.clone().map(|cell| Answer::Means(cell, "VALUE".to_owned()));
    let offers = offers.iter().map(|offer| flags(&offer.answers, &offer.label));
    let offers = offers.chain(typed.map(|answer| flags(&[answer], "Something else")));
    let (shown, offers) = (grid(shown.collect()), grid(offers.collect()));
    let (shown, offers) = (shown.trim_end(), offers.trim_end());
    let message = format!("{file}: {text}{place}\n{shown}\nAnswer with one of:\n{offers}");
    Problem::new(message.replace("\n\n", "\n"))
}
