//! The flags that say how to read a sheet, and the questions that call for them.

use clap::Args;
use sandtable_import::reading::{Answer, Question, Reading};
use sandtable_report::Failure;
use sandtable_words::{Problem, quoted};

use crate::table::grid;

#[derive(Args, Default)]
#[command(next_help_heading = "Reading a sheet, for --results and --roster")]
pub(crate) struct SheetFlags {
    /// Say what a column holds: outcome, loser, count, tally:a, ignore, or the key of a measure, a value or a list's column. Repeatable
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
    pub(crate) fn extend(
        &mut self,
        Self { column, means, header, skip, keep, sheet, rest, decimal, read_by }: Self,
    ) {
        self.header.extend(header);
        let ours = [
            &mut self.column,
            &mut self.means,
            &mut self.skip,
            &mut self.keep,
            &mut self.sheet,
            &mut self.rest,
            &mut self.decimal,
            &mut self.read_by,
        ];
        ours.into_iter()
            .zip([column, means, skip, keep, sheet, rest, decimal, read_by])
            .for_each(|(ours, more)| ours.extend(more));
    }

    pub(crate) fn answers(&self) -> Result<Vec<Answer>, Problem> {
        let pair = |flag: &str, form: &str, text: &str| {
            let (first, second) = text.rsplit_once('=').ok_or_else(|| {
                Problem::new(format!("--{flag} {} has no “=”.", quoted(text)))
                    .hint(format!("Write --{flag} {form}."))
            })?;
            Ok((first.trim().to_owned(), second.trim().to_owned()))
        };
        let rows = |text: &String| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            let ends = first
                .trim()
                .parse::<u32>()
                .ok()
                .zip(last.trim().parse().ok())
                .filter(|(first, last)| first <= last);
            ends.ok_or_else(|| {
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
        columns.chain(means).chain(skips).chain(keeps).chain(others.map(Ok)).collect()
    }
}

/// Fails if a reading has questions: each with its rows, and the flags that would answer it.
pub(crate) fn ask(file: &str, reading: &Reading) -> Result<(), Failure> {
    let question = |question @ Question { text, rows, offers, cell, .. }: &Question| {
        let place = question
            .place()
            .map(|place| format!(" ({})", place.to_lowercase()))
            .unwrap_or_default();
        let is_shown = |number: &u32| {
            rows.is_empty() || rows.contains(number) || reading.header == Some(*number)
        };
        let shown = reading.rows.iter().filter(|(number, _)| is_shown(number)).take(8);
        let shown = grid(
            shown
                .map(|(number, cells)| [&[format!("  {number} |")], &cells[..]].concat())
                .collect(),
        );
        let flags =
            |answers: &[Answer]| Vec::from_iter(answers.iter().map(Answer::to_string)).join(" ");
        let typed = cell.iter().map(|cell| {
            vec![
                format!("  {}", Answer::Means(cell.clone(), "VALUE".to_owned())),
                "Something else".to_owned(),
            ]
        });
        let offers = offers
            .iter()
            .map(|offer| vec![format!("  {}", flags(&offer.answers)), offer.label.clone()]);
        let offers = grid(offers.chain(typed).collect());
        Problem::new(
            format!(
                "{file}: {text}{place}\n{}\nAnswer with one of:\n{}",
                shown.trim_end(),
                offers.trim_end()
            )
            .replace("\n\n", "\n"),
        )
    };
    if reading.questions.is_empty() {
        Ok(())
    } else {
        Err(Failure::Input(reading.questions.iter().map(question).collect()))
    }
}
