//! A sheet of results: finds its header and its delimiter, and reads its rows.

use sandtable_model::words::{plain, quoted};
use sandtable_model::{Column, Kind, Matching, Problem, Role, Setup, Skipped, Value};

use crate::cells::{self, Outcomes};
use crate::headings::Headings;
use crate::lines::{Line, Lines};
use crate::records::{LINES_IN_A_CELL, Splitter};
use crate::tallies::{Tallies, Trial};

/// The likeliest first.
const DELIMITERS: [u8; 5] = *b"\t;,| ";
/// How far down to look for the header.
const ROWS_OF_TITLES: usize = 50;
const MOST_COLUMNS: usize = 200;

pub(crate) struct Sheet {
    setup: Setup,
    splitter: Splitter,
    outcomes: Outcomes,
    first_line: u32,
    pub(crate) columns: Vec<Column>,
}

struct Row {
    /// Its first line, and the one after its last.
    lines: (u32, u32),
    cells: Vec<String>,
}

impl Sheet {
    pub(crate) fn new(setup: &Setup, head: &[Line], matching: &Matching) -> Self {
        let (headings, outcomes) = (Headings::new(setup), Outcomes::new(setup));
        let (delimiter, rows, header) = find_header(head, &headings);
        let is_outcome = |cell: &String| outcomes.read(cell, false).is_ok();
        // A row that is like the rows under it is no header.
        let is_like_the_rest = |row: &Row| {
            let reads_below = |at: usize| {
                rows[header + 1..]
                    .iter()
                    .take(3)
                    .all(|row| row.cells.get(at).is_some_and(is_outcome))
            };
            row.cells.iter().enumerate().any(|(at, cell)| is_outcome(cell) && reads_below(at))
        };
        let has_header = rows.get(header).is_some_and(|row| !is_like_the_rest(row));
        // With no header there is no telling a title from a row, so every line is a row.
        let first_line = if has_header { rows[header].lines.1 } else { 1 };
        let body = rows.get(header + usize::from(has_header)..).unwrap_or_default();
        let mut columns: Vec<Column> = vec![];
        for (at, cell) in
            rows.get(header).iter().flat_map(|row| &row.cells).take(MOST_COLUMNS).enumerate()
        {
            let is_named = has_header
                && !cell.is_empty()
                && columns.iter().all(|column| column.heading != *cell);
            let heading = if is_named { cell.clone() } else { format!("Column {}", at + 1) };
            let example =
                body.iter().filter_map(|row| row.cells.get(at)).find(|cell| !cell.is_empty());
            let is_repeat = has_header && !is_named && headings.role(cell).is_result();
            let role = match has_header {
                true if is_repeat
                    || (headings.role(cell) == Role::Count && counts_up(body, at)) =>
                {
                    Role::Ignored
                }
                true => headings.role(cell),
                false if is_outcome(cell) => Role::Outcome,
                false => Role::Ignored,
            };
            columns.push(Column {
                heading,
                example: example.cloned().unwrap_or_default(),
                role,
                is_repeat,
            });
        }
        settle_roles(&mut columns, matching);
        Self {
            setup: setup.clone(),
            splitter: Splitter::new(delimiter),
            outcomes,
            first_line,
            columns,
        }
    }

    /// False after the last row, or if no column holds a result.
    pub(crate) fn read_row(
        &mut self,
        lines: &mut Lines,
        tallies: &mut Tallies,
    ) -> Result<bool, Problem> {
        let is_result = |column: &Column| column.role.is_result();
        let ahead = lines.peek(LINES_IN_A_CELL)?;
        let Some(&(line, _)) = ahead.first().filter(|_| self.columns.iter().any(is_result)) else {
            return Ok(false);
        };
        let (cells, taken) = self.splitter.split(ahead).unzip();
        for _ in 0..taken.unwrap_or(1) {
            lines.next()?;
        }
        if line < self.first_line
            || cells.as_ref().is_some_and(|cells| cells.iter().all(String::is_empty))
        {
            return Ok(true);
        }
        match cells
            .ok_or_else(|| "It opens a quote that is never closed.".to_owned())
            .and_then(|cells| self.trials(line, &cells))
        {
            Ok(trials) => trials.into_iter().try_for_each(|trial| tallies.add(trial))?,
            Err(why) => tallies.skip(Skipped { line, why }),
        }
        Ok(true)
    }

    /// A row is one kind of trial, or one for each outcome that it tallies.
    fn trials(&self, line: u32, cells: &[String]) -> Result<Vec<Trial>, String> {
        if cells.first().is_some_and(|first| is_total(first)) {
            return Err("It sums up other rows.".to_owned());
        }
        if cells.iter().take(MOST_COLUMNS).skip(self.columns.len()).any(|cell| !cell.is_empty()) {
            return Err(format!(
                "It has more cells than the sheet’s {} columns.",
                self.columns.len()
            ));
        }
        let measures = vec![None; self.setup.measures.len()];
        let mut trial = Trial { line, times: 1, outcome: None, measures, values: vec![] };
        let mut tallied = vec![];
        for (at, Column { heading, role, .. }) in self.columns.iter().enumerate() {
            let cell = cells.get(at).map_or("", String::as_str);
            match role {
                Role::Ignored => {}
                Role::Outcome | Role::Loser => {
                    trial.outcome = Some(self.outcomes.read(cell, *role == Role::Loser)?)
                }
                Role::Count => {
                    trial.times = cells::tally(cell)
                        .filter(|_| !cell.is_empty())
                        .ok_or_else(|| not_a_count(cell, heading))?
                }
                Role::Tally(key) => tallied.push((
                    self.setup.outcomes.iter().position(|o| o.key == *key),
                    cells::tally(cell).ok_or_else(|| not_a_count(cell, heading))?,
                )),
                Role::Measure(key) => {
                    for (at, measure) in
                        self.setup.measures.iter().enumerate().filter(|(_, m)| m.key == *key)
                    {
                        trial.measures[at] = cells::measure(measure, heading, cell)?;
                    }
                }
                Role::Value(_) if cell.is_empty() => {
                    return Err(format!("It has nothing under {}.", quoted(heading)));
                }
                Role::Value(key) => trial.values.push((key.clone(), self.value(key, cell)?)),
            }
        }
        let has_measures = trial.measures.iter().any(Option::is_some);
        let has_tallies = !tallied.is_empty() && trial.outcome.is_none();
        match (has_tallies, tallied.iter().map(|(_, times)| u64::from(*times)).sum()) {
            (false, _) if trial.outcome.is_some() || has_measures => Ok(vec![trial]),
            (false, _) | (true, 0) => Err("It holds no result.".to_owned()),
            (true, 2..) if has_measures => {
                Err("It tallies several results, so its measures belong to none of them."
                    .to_owned())
            }
            (true, _) => Ok(tallied
                .into_iter()
                .map(|(outcome, times)| Trial { outcome, times, ..trial.clone() })
                .collect()),
        }
    }

    fn value(&self, key: &str, cell: &str) -> Result<Value, String> {
        let field = self.setup.to_tune(key).map_err(|problem| problem.to_string())?;
        let choices = if let Kind::Choice(choices) = &field.kind { &choices[..] } else { &[] };
        // A choice may be written as its label.
        let words = plain(cell).replace("yds", "yards");
        if let Some(choice) = choices.iter().find(|c| plain(&c.label) == words) {
            return Ok(choice.value.clone());
        }
        match field.read(&cell.into()) {
            // Its range is known only with the row's other values.
            Err(_) if field.is_dependent => Ok(cell.into()),
            read => read.map_err(|problem| problem.to_string()),
        }
    }
}

fn not_a_count(cell: &str, heading: &str) -> String {
    format!("{} under {} is not a count.", quoted(cell), quoted(heading))
}

/// Whether a column only numbers its rows.
fn counts_up(body: &[Row], column: usize) -> bool {
    let numbers =
        Vec::from_iter(body.iter().take(6).map(|row| cells::whole(row.cells.get(column)?)));
    numbers.len() > 2
        && numbers
            .windows(2)
            .all(|pair| pair[0].is_some() && pair[0].map(|number| number + 1) == pair[1])
}

fn is_total(cell: &str) -> bool {
    let cell = cell.trim_end_matches(':');
    ["total", "totals", "sum", "average", "mean"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// The delimiter, the first rows, and which is the header: the one with most headings that we
/// know, or else the first that is as wide as most.
fn find_header(head: &[Line], headings: &Headings) -> (u8, Vec<Row>, usize) {
    let mut best = ((0, false, false), (b',', vec![], 0));
    for delimiter in DELIMITERS {
        let rows = first_rows(head, delimiter);
        let as_wide = |width: usize| rows.iter().filter(|row| row.cells.len() == width).count();
        let usual =
            rows.iter().map(|row| row.cells.len()).max_by_key(|width| (as_wide(*width), *width));
        let merit = |row: &Row| {
            let known =
                row.cells.iter().filter(|cell| headings.role(cell) != Role::Ignored).count();
            let is_usual = Some(row.cells.len()) == usual;
            // Spaces are in every sentence, so they divide cells only where every word is a heading.
            let counts = delimiter != b' ' || known == row.cells.len();
            (if counts { known } else { 0 }, is_usual, counts && is_usual && row.cells.len() > 1)
        };
        let Some((at, merit)) =
            rows.iter().map(merit).enumerate().rev().max_by_key(|(_, merit)| *merit)
        else {
            continue;
        };
        if merit > best.0 {
            best = (merit, (delimiter, rows, at));
        }
    }
    best.1
}

fn first_rows(mut lines: &[Line], delimiter: u8) -> Vec<Row> {
    let (mut splitter, mut rows) = (Splitter::new(delimiter), vec![]);
    while let Some(&(first, _)) = lines.first().filter(|_| rows.len() < ROWS_OF_TITLES) {
        let (cells, taken) =
            splitter.split(&lines[..lines.len().min(LINES_IN_A_CELL)]).unwrap_or((vec![], 1));
        lines = &lines[taken..];
        if cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(Row { lines: (first, first + taken as u32), cells });
        }
    }
    rows
}

/// Applies the roles that were chosen, and leaves no role to two columns.
fn settle_roles(columns: &mut [Column], matching: &Matching) {
    let guessed: Matching =
        columns.iter().rev().map(|column| (column.heading.clone(), column.role.clone())).collect();
    let as_outcome = |role: &Role| if *role == Role::Loser { Role::Outcome } else { role.clone() };
    for (heading, role) in guessed.iter().chain(matching) {
        let Some(at) = columns
            .iter()
            .position(|column| column.heading.to_lowercase() == heading.to_lowercase())
        else {
            continue;
        };
        for rival in
            columns.iter_mut().filter(|column| as_outcome(&column.role) == as_outcome(role))
        {
            rival.role = Role::Ignored;
        }
        columns[at].role = role.clone();
    }
}
