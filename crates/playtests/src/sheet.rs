//! Goes through the rows of a sheet of results, and accounts for each.

use std::collections::{BTreeSet, VecDeque};

use sandtable_import::{Row, Table};
use sandtable_model::reading::{Answer, Offer, Question, Reading};
use sandtable_model::{Problem, Results, Role, Skipped};

use crate::Context;
use crate::cells::{whole, yes_or_no};
use crate::columns::{Layout, join_notes};
use crate::row::{Read, Unread};
use crate::summaries::{Counts, Sum, begins_a_summary, sums_up};
use crate::tallies::Tallies;

/// Slips are only listed while there is at most one in this many rows.
const ROWS_A_SLIP: u32 = 10;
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
    if table.first_rows.is_empty() {
        return Err(Problem::new("It has headings, and no rows under them."));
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
            Some(false) => self.skip(row, "It is left out, as asked."),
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
        if self.in_summary.is_some() || row.follows_a_gap || is_near_the_end || read.is_err() {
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
            Ok(_) if is_near_the_end && self.is_an_unnamed_total(rows) => {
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

    /// A tester may be called Max, and a scenario "Total war".
    fn has_its_own_outcome(&self, row: &Row) -> bool {
        let has_counts = self.layout.columns.iter().any(|column| column.role == Role::Count);
        let is_its_outcome = |(at, cell): (usize, &str)| {
            self.layout.columns.get(at).is_some_and(|column| column.role.gives_the_outcome())
                && self.context.outcomes.read(cell).is_some()
        };
        let is_named = sums_up(row, &self.context.outcomes) == Some(Sum::Other);
        let has_tallies = !self.claims(row).is_empty()
            && row.filled().all(|(_, cell)| !cell.contains(['.', ',', '%']));
        let is_a_persons_name = is_named
            && row
                .filled()
                .next()
                .is_some_and(|(_, label)| label.len() == 3 && !label.eq_ignore_ascii_case("avg"));
        (row.filled().any(is_its_outcome)
            && (is_named || !has_counts)
            && self.counts.repeated_by(row, &self.context.outcomes).is_none())
            || (is_a_persons_name && has_tallies && self.in_summary.is_none())
    }

    fn claims(&self, row: &Row) -> Claims {
        let own = self
            .layout
            .columns
            .iter()
            .position(|column| column.role == Role::Outcome)
            .and_then(|at| self.context.outcomes.read(row.cell(at)));
        let has_tallies =
            self.layout.columns.iter().any(|column| matches!(column.role, Role::Tally(_)));
        let counted =
            self.layout.columns.iter().filter(|column| column.role == Role::Count).count();
        let claim = |(at, cell): (usize, &str)| match &self.layout.columns.get(at)?.role {
            Role::Tally(key) => Some((self.context.outcomes.read(key), whole(cell)?)),
            Role::Count if !has_tallies && counted == 1 => Some((own, whole(cell)?)),
            _ => None,
        };
        row.filled().filter_map(claim).collect()
    }

    fn check_a_total(&mut self, row: &Row, sum: Sum) {
        self.skip(row, SUMS_UP);
        let claims = self.claims(row);
        if sum == Sum::Total && !self.counts.are(&claims) && self.early_totals.len() < MOST_SLIPS {
            self.early_totals.push((row.clone(), claims.clone()));
        }
        if sum == Sum::Total
            && (claims.len() > 1 || claims.iter().all(|(outcome, _)| outcome.is_none()))
        {
            self.counts.start_again();
        }
    }

    /// The last row of a sheet of tallies, where it is their sum and is not labelled as the others are.
    fn is_an_unnamed_total(&self, rows: &[Row]) -> bool {
        let (claims, stem) =
            (self.claims(&rows[0]), |label: &str| label.replace(char::is_numeric, ""));
        let has_labels = self.layout.columns[0].role == Role::Ignored;
        let is_labelled_alike = has_labels
            && !rows[0].cell(0).is_empty()
            && stem(rows[0].cell(0)) == stem(&self.last_label);
        let is_last = rows[1..].iter().all(|row| {
            self.claims(row).is_empty() || sums_up(row, &self.context.outcomes) == Some(Sum::Other)
        });
        let has_tallies =
            self.layout.columns.iter().any(|column| matches!(column.role, Role::Tally(_)));
        has_tallies
            && is_last
            && self.rows > 1
            && !is_labelled_alike
            && (claims.iter().any(|(_, count)| *count > 1)
                || (rows[0].cell(0).is_empty() && has_labels && !self.last_label.is_empty()))
            && self.counts.are(&claims)
    }

    /// Deals with a block that gives each outcome's count so far, and says how long it was.
    fn summary(&mut self, rows: &[Row], is_near_the_end: bool, is_readable: bool) -> usize {
        let outcomes = &self.context.outcomes;
        let distinct = |outcome_of: &dyn Fn(&Row) -> Option<usize>| {
            let mut seen = BTreeSet::new();
            rows.iter()
                .take_while(|row| outcome_of(row).is_some_and(|outcome| seen.insert(outcome)))
                .count()
        };
        let is_last = |length: usize| {
            is_near_the_end
                && rows[length..]
                    .iter()
                    .all(|row| self.context.read_row(&self.layout, row).is_err())
        };
        let (repeating, is_set_apart) =
            (distinct(&|row| self.counts.repeated_by(row, outcomes)), rows[0].follows_a_gap);
        if self.counts.total() == 0 {
            return 0;
        }
        if repeating > 0 && (self.in_summary.is_some() || !is_readable) {
            rows[..repeating].iter().for_each(|row| self.skip(row, SUMS_UP));
            return repeating;
        }
        let is_whole = repeating >= self.counts.kinds().max(2) && self.rows > 2;
        let listing = distinct(&|row| {
            row.filled()
                .find_map(|(_, cell)| outcomes.read(cell))
                .filter(|_| row.filled().any(|(_, cell)| whole(cell).is_some()))
        });
        let looks_like_one = is_set_apart
            && self.gaps == 0
            && self.rows > 3
            && listing > 1
            && rows[0].filled().count() <= 3;
        let length = match () {
            () if (is_whole && (is_set_apart || is_last(repeating)))
                || (repeating > 0 && is_set_apart && is_last(repeating)) =>
            {
                repeating
            }
            () if is_readable
                && looks_like_one
                && is_last(listing)
                && !self.is_numbered(&rows[0]) =>
            {
                listing
            }
            () => return 0,
        };
        if self.is_numbered(&rows[0]) {
            return 0;
        }
        self.ask_of_rows(&rows[..length], "may be a summary of the rows above.");
        length
    }

    /// Whether a row has a number of its own before its outcome, as no summary has.
    fn is_numbered(&self, row: &Row) -> bool {
        self.layout.columns[0].role == Role::Ignored && whole(row.cell(0)).is_some()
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

    /// Asks what can be asked only once every row has been read.
    fn question_the_whole(&mut self, titles: &[Row]) {
        let (context, many) = (self.context, &self.context.setup.trial.many);
        let slips = std::mem::take(&mut self.slips);
        let is_repeated = |text: &str| {
            slips.iter().filter(|(_, question)| question.text == text).nth(1).is_some()
        };
        let are_many = slips.len() as u32 * ROWS_A_SLIP > self.rows + slips.len() as u32;
        for (row, question) in
            slips.iter().filter(|(_, question)| are_many || is_repeated(&question.text))
        {
            self.reading.ask_of(row, (**question).clone());
        }
        if !self.reading.questions.is_empty() {
            return;
        }
        for (row, _) in std::mem::take(&mut self.early_totals)
            .iter()
            .filter(|(_, claims)| !self.counts.are(claims))
            .collect::<Vec<_>>()
        {
            self.ask_of_rows(
                std::slice::from_ref(row),
                "looks like a total, but the other rows do not add up to it.",
            );
        }
        self.question_the_titles(titles);
        let chosen = |heading: &str| context.answers.role_of(heading).is_some();
        let role = |fits: fn(&Role) -> bool| {
            Vec::from_iter(self.layout.columns.iter().filter(|column| fits(&column.role)))
        };
        if let ([won], true) = (&role(|role| *role == Role::Won)[..], 2 * self.losses != self.rows)
            && !chosen(&won.heading)
        {
            let text = format!(
                "The {many} have {} winners and {} losers between them.",
                self.rows - self.losses,
                self.losses
            );
            self.reading.ask(Question::new(
                text,
                [Offer::new(
                    "Count the winners",
                    [Answer::Column(won.heading.clone(), Role::Won.to_string())],
                )],
            ));
        }
        let is_a_lone_tally = role(|role| role.gives_the_outcome() || *role == Role::Count)
            .is_empty()
            && context.setup.outcomes.len() > 1;
        if let ([only], true) = (&role(|role| matches!(role, Role::Tally(_)))[..], is_a_lone_tally)
            && !chosen(&only.heading)
            && (self.counts.total() > self.rows.into()
                || (self.counts.kinds() == 1 && yes_or_no(&only.example).is_some()))
        {
            let text = format!(
                "Only “{}” is tallied, and nothing says how many {many} there were. Add a column for that.",
                only.heading
            );
            let offer = Offer::new(
                format!("There were no other {many}"),
                [Answer::Column(only.heading.clone(), only.role.to_string())],
            );
            self.reading.ask(Question::new(text, [offer]));
        }
    }

    /// Rows above the header may be a title or a summary, but not more results.
    fn question_the_titles(&mut self, titles: &[Row]) {
        let context = self.context;
        let is_open = |row: &&Row| {
            context.answers.keeps(row.number).is_none()
                && self.counts.repeated_by(row, &context.outcomes).is_none()
        };
        let outcome_of = |row: &Row| match Vec::from_iter(
            row.filled().filter_map(|(_, cell)| context.outcomes.read(cell)),
        )[..]
        {
            [only] => Some(only),
            _ => None,
        };
        let open =
            Vec::from_iter(titles.iter().filter(is_open).filter(|row| outcome_of(row).is_some()));
        let repeats_one =
            BTreeSet::from_iter(open.iter().map(|row| outcome_of(row))).len() < open.len();
        let is_like_the_rest = |row: &&Row| {
            row.filled().any(|(_, cell)| whole(cell).is_some())
                && context.read_row(&self.layout, row).is_ok()
        };
        if let (Some(first), Some(last), true) =
            (open.first(), open.last(), repeats_one || open.iter().any(is_like_the_rest))
        {
            let earlier =
                titles.iter().rfind(|row| row.number < first.number).map_or(0, |row| row.number);
            let offers = [
                Offer::skip(first.number, last.number),
                Offer::new("Read the sheet from there", [Answer::Header(earlier)]),
            ];
            let question = Question::new("There seem to be results above the header.", offers);
            open.iter().for_each(|row| self.reading.ask_of(row, question.clone()));
        }
    }
}
