//! Finds a sheet's delimiter and its header, and what each column holds.

use crate::cells::{self, Outcomes};
use crate::headings::Headings;
use crate::lines::Line;
use crate::records::{LINES_IN_A_CELL, Splitter};
use sandtable_model::{Column, Matching, Problem, Role, Setup};

/// The likeliest first.
const DELIMITERS: [u8; 5] = *b"\t;,| ";
/// How far down to look for the header.
const ROWS_OF_TITLES: usize = 50;
const MOST_COLUMNS: usize = 200;

pub(crate) struct Header {
    pub(crate) delimiter: u8,
    /// Where the rows begin.
    pub(crate) first_line: u32,
    pub(crate) columns: Vec<Column>,
}

struct Row {
    /// Its first line, and the one after its last.
    lines: (u32, u32),
    cells: Vec<String>,
}

impl Header {
    pub(crate) fn find(
        setup: &Setup,
        outcomes: &Outcomes,
        head: &[Line],
        matching: &Matching,
    ) -> Result<Self, Problem> {
        let headings = Headings::new(setup);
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
        if rows
            .get(header)
            .is_some_and(|row| row.cells.iter().skip(MOST_COLUMNS).any(|cell| !cell.is_empty()))
        {
            return Err(Problem::new(format!("It is over the limit of {MOST_COLUMNS} columns.")));
        }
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
        Ok(Self { delimiter, first_line, columns })
    }
}

/// Whether a column only numbers its rows.
fn counts_up(body: &[Row], column: usize) -> bool {
    let numbers =
        Vec::from_iter(body.iter().filter_map(|row| cells::whole(row.cells.get(column)?)));
    numbers.len() > 2 && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1])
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
