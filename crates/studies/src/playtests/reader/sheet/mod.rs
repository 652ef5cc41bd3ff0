//! Goes through the rows of a sheet of results, and accounts for each.

mod last_questions;
mod totals;

use std::collections::VecDeque;

use sandtable_import::reading::{Answer, Offer, Question, Reading};
use sandtable_import::{Row, Skipped, Table};
use sandtable_words::{Problem, bail};

use crate::Results;
use crate::playtests::reader::Context;
use crate::playtests::reader::cells::whole;
use crate::playtests::reader::columns::{Layout, join_notes};
use crate::playtests::reader::row::{Read, Unread};
use crate::playtests::reader::summaries::{Counts, begins_a_summary, sums_up};
use crate::playtests::reader::tallies::Tallies;

const MOST_SLIPS: usize = 1000;
const SUMS_UP: &str = "It sums up other rows.";

/// The counts that a row gives, each of an outcome or of them all.
type Claims = Vec<(Option<usize>, i64)>;

struct Sheet<'a> {
    context: &'a Context<'a>,
    layout: Layout,
    header: Option<Row>,
    reading: Reading,
    tallies: Tallies,
    counts: Counts,
    /// The rows that gave trials, those of losers, and the gaps among them.
    rows: u32,
    losses: u32,
    gaps: u32,
    /// The first cell of the last row that gave trials.
    last_label: String,
    /// Under a heading such as "Summary", how many rows have followed it.
    in_summary: Option<u32>,
    slips: Vec<(Row, Box<Question>)>,
    /// Totals that the rows above them do not bear out, but the whole sheet may.
    early_totals: Vec<(Row, Claims)>,
}

pub(crate) fn read(
    context: &Context,
    mut table: Table,
    mut reading: Reading,
    tallies: Tallies,
) -> Result<Results, Problem> {
    if let Some(question) = context.question_the_direction(&table) {
        reading.ask(question);
        return Ok(Results { reading, ..Results::default() });
    }
    if table.first_rows.is_empty() {
        bail!("It has headings, and no rows under them.");
    }
    let printed = context.printed_values(&table.titles, &mut reading);
    let layout = context.lay_out(&table, &mut reading)?;
    let columns = layout.columns.clone();
    if !reading.questions.is_empty() || !columns.iter().any(|column| column.role.is_result()) {
        return Ok(Results { reading, columns, ..Results::default() });
    }
    let (counts, header) = (Counts::new(context.setup.outcomes.len()), table.header.clone());
    let (last_label, slips, early_totals) = Default::default();
    let mut sheet = Sheet {
        context,
        layout,
        header,
        reading,
        tallies,
        counts,
        rows: 0,
        losses: 0,
        gaps: 0,
        last_label,
        in_summary: None,
        slips,
        early_totals,
    };
    // A summary has a row for each outcome, and perhaps a total and an average.
    let (mut ahead, reach) = (VecDeque::new(), context.setup.outcomes.len() + 4);
    loop {
        while ahead.len() < reach
            && let Some(mut row) = table.take()?
        {
            join_notes(&mut row, sheet.layout.notes, sheet.layout.columns.len());
            ahead.push_back(row);
        }
        if ahead.is_empty() {
            break;
        }
        let is_near_the_end = ahead.len() < reach;
        let taken = sheet.account_for(ahead.make_contiguous(), is_near_the_end)?;
        ahead.drain(..taken);
    }
    sheet.question_the_whole(&table.titles);
    Ok(Results { reading: sheet.reading, columns, printed, ..sheet.tallies.finish() })
}

impl Sheet<'_> {
    fn skip(&mut self, row: &Row, why: &str) {
        self.tallies.skip(Skipped { line: row.number, why: why.to_owned() });
    }

    /// Asks whether some rows hold trials of their own.
    fn ask_of_rows(&mut self, rows: &[Row], doubt: &str) {
        let (first, last) = (rows[0].number, rows[rows.len() - 1].number);
        let (subject, keep) = if first == last {
            (format!("Row {first}"), "Read it as results")
        } else {
            (format!("The block from row {first}"), "Read them as results")
        };
        let question = Question::new(
            format!("{subject} {doubt}"),
            [Offer::skip(first, last), Offer::new(keep, [Answer::Keep(first, last)])],
        );
        rows.iter().for_each(|row| self.reading.ask_of(row, question.clone()));
    }

    /// Deals with the first of the rows, or with a block that begins with it, and says how many that was.
    fn account_for(&mut self, rows: &[Row], is_near_the_end: bool) -> Result<usize, Problem> {
        let (row, context) = (&rows[0], self.context);
        self.in_summary =
            self.in_summary.filter(|seen| *seen == 0 || !row.follows_a_gap).map(|seen| seen + 1);
        match context.answers.keeps(row.number) {
            Some(false) => {
                self.skip(row, "It is left out, as asked.");
                if self.is_an_unnamed_total(rows) {
                    self.counts.start_again();
                }
            }
            Some(true) => self.take(row, context.read_row(&self.layout, row))?,
            None if row.is_broken => {
                let text = format!("Row {} opens a quote that is never closed.", row.number);
                self.reading
                    .ask_of(row, Question::new(text, [Offer::skip(row.number, row.number)]));
            }
            None if self.header.as_ref().is_some_and(|header| row.repeats(header)) => {
                self.in_summary = self.in_summary.filter(|seen| *seen == 1)
            }
            None if self.rows > 0
                && begins_a_summary(row)
                && context.outcomes.read(row.cell(0)).is_none() =>
            {
                self.in_summary = Some(0)
            }
            None => return self.account_for_data(rows, is_near_the_end),
        }
        Ok(1)
    }

    fn account_for_data(&mut self, rows: &[Row], is_near_the_end: bool) -> Result<usize, Problem> {
        let (row, context) = (&rows[0], self.context);
        if let Some(sum) =
            sums_up(row, &context.outcomes).filter(|_| !self.has_its_own_outcome(row))
        {
            self.check_a_total(row, sum);
            return Ok(1);
        }
        let read = context.read_row(&self.layout, row);
        if self.in_summary.is_some()
            || row.follows_a_gap
            || is_near_the_end
            || read.is_err()
            || self.has_counts()
        {
            let taken = self.summary(rows, is_near_the_end, read.is_ok());
            if taken > 0 {
                return Ok(taken);
            }
        }
        match read {
            Err(Unread::Doubt(_) | Unread::Slip(..)) if self.in_summary.is_some() => {
                self.skip(row, SUMS_UP)
            }
            Err(Unread::Doubt(_)) if self.is_a_note(row) => self.skip(row, "It is a note."),
            Ok(_) if self.in_summary.is_some() => self
                .ask_of_rows(&rows[..1], "stands in a summary, but is no sum of the rows above."),
            Ok(_) if self.has_stray_cells(row) => {
                self.ask_of_rows(&rows[..1], "has a number or an outcome under no heading.")
            }
            Ok(_) if self.is_an_unnamed_total(rows) => {
                self.counts.start_again();
                self.ask_of_rows(&rows[..1], "is the sum of the rows above it. Is it their total?")
            }
            read => self.take(row, read)?,
        }
        Ok(1)
    }

    fn take(&mut self, row: &Row, read: Result<Read, Unread>) -> Result<(), Problem> {
        match read {
            Ok(Read { trials, is_a_loss }) => {
                self.gaps += u32::from(row.follows_a_gap && self.rows > 0);
                (self.rows, self.losses) = (self.rows + 1, self.losses + u32::from(is_a_loss));
                row.cell(0).clone_into(&mut self.last_label);
                for trial in trials {
                    trial
                        .outcome
                        .into_iter()
                        .for_each(|outcome| self.counts.add(outcome, trial.times));
                    self.tallies.add(trial)?;
                }
            }
            Err(Unread::Skipped(why)) => self.skip(row, &why),
            Err(Unread::Slip(why, question)) if self.slips.len() < MOST_SLIPS => {
                self.skip(row, &why);
                self.slips.push((row.clone(), question));
            }
            Err(Unread::Slip(_, question) | Unread::Doubt(question)) => {
                self.reading.ask_of(row, *question)
            }
        }
        Ok(())
    }

    /// A sentence by itself, which tells of no outcome.
    fn is_a_note(&self, row: &Row) -> bool {
        let is_marked = |cell: &str| {
            cell.starts_with(['#', '*'])
                || cell.ends_with(':')
                || cell.to_lowercase().starts_with("note")
        };
        row.lone_cell().is_some_and(|(_, cell)| {
            (cell.split(' ').count() > 3 || is_marked(cell))
                && !self.context.outcomes.is_named_in(cell)
        })
    }

    fn has_stray_cells(&self, row: &Row) -> bool {
        let mut strays = row.filled().filter(|(at, _)| *at >= self.layout.columns.len());
        strays.any(|(_, cell)| whole(cell).is_some() || self.context.outcomes.read(cell).is_some())
    }
}
