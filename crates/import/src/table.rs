//! Rows under a header, from text or from a workbook, and the search for that header.

use sandtable_words::Problem;

use crate::delimited::{LINES_IN_A_CELL, Splitter};
use crate::problems::{over_the_limit, refusal};
use crate::{Lines, MAX_COLUMNS, Row, Sheet};

/// The likeliest first.
const DELIMITERS: [u8; 6] = *b"\t;,| :";
/// How far down to look for the header.
const ROWS_OF_TITLES: usize = 50;
/// How many rows are held, for the caller to judge the columns by.
const ROWS_AHEAD: usize = 2000;

/// How many headings the row at this place has that the caller knows. `None` if it holds data.
pub type Judge<'a> = &'a dyn Fn(&[Row], usize) -> Option<usize>;

pub struct Table {
    /// `None` for a workbook.
    pub delimiter: Option<u8>,
    pub titles: Vec<Row>,
    pub header: Option<Row>,
    /// How many of its headings the caller knows.
    pub known: usize,
    /// The first rows under the header. `take` gives these and then the rest.
    pub first_rows: Vec<Row>,
    taken: usize,
    rest: Rest,
}

enum Rest {
    Text(Lines, Box<Splitter>),
    Sheet(std::vec::IntoIter<Row>),
}

impl Rest {
    fn take(&mut self) -> Result<Option<Row>, Problem> {
        let mut follows_a_gap = false;
        loop {
            let row = match self {
                Self::Sheet(rows) => rows.next(),
                Self::Text(lines, splitter) => {
                    let Some(line) = lines.take()? else { return Ok(None) };
                    let (row, more) = splitter.row(
                        &line,
                        if line.1.contains('"') { lines.peek(LINES_IN_A_CELL)? } else { &[] },
                    );
                    (0..more).try_for_each(|_| lines.take().map(drop))?;
                    Some(row)
                        .map(|row| if line.1.starts_with("sep=") { Row::default() } else { row })
                }
            };
            let Some(mut row) = row else { return Ok(None) };
            if row.filled().any(|(at, _)| at >= MAX_COLUMNS) {
                return Err(over_the_limit(&format!(
                    "{MAX_COLUMNS} columns, at row {}",
                    row.number
                )));
            }
            row.cells.truncate(MAX_COLUMNS);
            row.follows_a_gap |= follows_a_gap;
            if !row.is_blank() {
                return Ok(Some(row));
            }
            follows_a_gap = true;
        }
    }
}

/// How good a header a row is: its known headings, whether it is as wide as most, and whether
/// that is more than one cell.
type Merit = (usize, bool, bool);

/// The row with the most known headings, or else the first that is as wide as most, if that holds no data.
fn find_header(
    rows: &[Row],
    delimiter: Option<u8>,
    chosen: Option<u32>,
    judge: Judge,
) -> (Option<usize>, Merit) {
    let rows = &rows[..rows.len().min(ROWS_OF_TITLES + 5)];
    let as_wide = |width: usize| rows.iter().filter(|row| row.cells.len() == width).count();
    let usual =
        rows.iter().map(|row| row.cells.len()).max_by_key(|width| (as_wide(*width), *width));
    // A spreadsheet pads a title to the width of the other rows.
    let has_several = rows.iter().any(|row| row.lone_cell().is_none());
    let merit = |at: usize| {
        let is_usual =
            Some(rows[at].cells.len()) == usual && !(has_several && rows[at].lone_cell().is_some());
        let (known, width) = (judge(rows, at).unwrap_or(0), rows[at].cells.len());
        // Spaces are in every sentence, so they divide cells only where every word is a heading.
        let counts = delimiter != Some(b' ') || known == width;
        (if counts { known } else { 0 }, is_usual, counts && is_usual && width > 1)
    };
    let is_allowed =
        |at: &usize| chosen.is_none_or(|number| number == 0 || rows[*at].number == number);
    let best =
        (0..rows.len().min(ROWS_OF_TITLES)).filter(is_allowed).rev().max_by_key(|at| merit(*at));
    let is_a_header =
        |at: &usize| chosen.map_or_else(|| judge(rows, *at).is_some(), |number| number > 0);
    (best.filter(is_a_header), best.map(merit).unwrap_or_default())
}

impl Table {
    /// `chosen` is the number of the header's row, or 0 for none, where somebody has said.
    pub fn of_lines(mut lines: Lines, chosen: Option<u32>, judge: Judge) -> Result<Self, Problem> {
        let start = lines.peek(20 * ROWS_OF_TITLES)?;
        let merit = |delimiter: &u8| {
            let (mut splitter, mut rows, mut left) = (Splitter::new(*delimiter), vec![], start);
            while let [line, later @ ..] = left
                && rows.len() < ROWS_OF_TITLES + 5
            {
                let (mut row, more) = splitter.row(line, later);
                row.cells.truncate(MAX_COLUMNS + 1);
                rows.extend(Some(row).filter(|row| !row.is_blank()));
                left = &later[more..];
            }
            find_header(&rows, Some(*delimiter), chosen, judge).1
        };
        let delimiter = DELIMITERS.into_iter().rev().max_by_key(merit).unwrap_or(b',');
        Self::new(
            Rest::Text(lines, Splitter::new(delimiter).into()),
            Some(delimiter),
            chosen,
            judge,
        )
    }

    pub fn of_sheet(sheet: Sheet, chosen: Option<u32>, judge: Judge) -> Result<Self, Problem> {
        Self::new(Rest::Sheet(sheet.rows.into_iter()), None, chosen, judge)
    }

    fn new(
        mut rest: Rest,
        delimiter: Option<u8>,
        chosen: Option<u32>,
        judge: Judge,
    ) -> Result<Self, Problem> {
        let (mut rows, mut bytes) = (vec![], 0);
        while rows.len() < ROWS_AHEAD
            && bytes < 16 << 20
            && let Some(row) = rest.take()?
        {
            bytes += row.cells.iter().map(String::len).sum::<usize>();
            rows.push(row);
        }
        let (header, (known, ..)) = find_header(&rows, delimiter, chosen, judge);
        if let (None, Some(number @ 1..)) = (header, chosen) {
            let message = format!("Row {number} cannot be its header.");
            return Err(refusal(
                message,
                "The header is one of the first 50 rows that are not empty.",
            ));
        }
        let mut titles = Vec::from_iter(rows.drain(..header.map_or(0, |at| at + 1)));
        Ok(Self {
            delimiter,
            header: titles.pop(),
            titles,
            known,
            first_rows: rows,
            taken: 0,
            rest,
        })
    }

    /// The table with its columns as rows, without its titles.
    pub fn transposed(mut self, judge: Judge) -> Result<Self, Problem> {
        let mut rows = Vec::from_iter(self.titles.drain(..).chain(self.header.take()));
        while rows.len() <= MAX_COLUMNS
            && let Some(row) = self.take()?
        {
            rows.push(row);
        }
        if rows.len() > MAX_COLUMNS {
            return Err(over_the_limit(&format!(
                "{MAX_COLUMNS} rows, for a sheet that is read by columns"
            )));
        }
        let titles = rows.iter().take_while(|row| row.lone_cell().is_some()).count();
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let columns = (0..width).zip(1..).map(|(at, number)| Row {
            number,
            cells: rows[titles..].iter().map(|row| row.cell(at).to_owned()).collect(),
            ..Row::default()
        });
        Self::new(Rest::Sheet(Vec::from_iter(columns).into_iter()), self.delimiter, None, judge)
    }

    /// The next row under the header that is not empty.
    pub fn take(&mut self) -> Result<Option<Row>, Problem> {
        let Some(row) = self.first_rows.get(self.taken) else { return self.rest.take() };
        self.taken += 1;
        Ok(Some(row.clone()))
    }
}
