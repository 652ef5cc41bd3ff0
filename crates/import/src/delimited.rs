//! Splits lines into cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::lines::Line;
use crate::row::{Row, tidied};

/// A quote that is still open after this many lines is taken for a slip.
pub(crate) const LINES_IN_A_CELL: usize = 20;

pub(crate) struct Splitter {
    reader: Reader,
    pub(crate) delimiter: u8,
}

impl Splitter {
    pub(crate) fn new(delimiter: u8) -> Self {
        Self { reader: ReaderBuilder::new().delimiter(delimiter).build(), delimiter }
    }

    /// The row that begins with `line`, and how many of the `later` lines it takes too.
    pub(crate) fn row(&mut self, (number, line): &Line, later: &[Line]) -> (Row, usize) {
        let row = Row { number: *number, ..Row::default() };
        match self.cells(line, &later[..later.len().min(LINES_IN_A_CELL)]) {
            Some((mut cells, more)) => {
                cells.retain(|cell| self.delimiter != b' ' || !cell.is_empty());
                (Row { cells, ..row }, more)
            }
            None => (Row { cells: vec![line.clone()], is_broken: true, ..row }, 0),
        }
    }

    /// `None` if a quote is never closed.
    fn cells(&mut self, first: &str, later: &[Line]) -> Option<(Vec<String>, usize)> {
        if first.is_empty() {
            return Some((vec![], 0));
        }
        self.reader.reset();
        let (mut cells, mut cell, mut buffer, mut is_new) = (vec![], vec![], [0; 256], true);
        for (more, line) in
            [first].into_iter().chain(later.iter().map(|(_, line)| line.as_str())).enumerate()
        {
            if more > 0 && !closes_cleanly(line, self.delimiter) {
                return None;
            }
            for mut input in [line.as_bytes(), b"\n"] {
                while !input.is_empty() {
                    // People type spaces after the comma, and the reader would then miss a quote.
                    let spaces = input.iter().take_while(|byte| is_new && **byte == b' ').count();
                    if input.get(spaces) == Some(&b'"') {
                        input = &input[spaces..];
                    }
                    let (result, read, written) = self.reader.read_field(input, &mut buffer);
                    input = &input[read..];
                    cell.extend_from_slice(&buffer[..written]);
                    is_new = matches!(result, ReadFieldResult::Field { .. });
                    let ReadFieldResult::Field { record_end } = result else { continue };
                    cells.push(tidied(&String::from_utf8_lossy(&cell)));
                    cell.clear();
                    if record_end {
                        return Some((cells, more));
                    }
                }
            }
        }
        None
    }
}

/// Within an open quote, a lone one must end the cell. Any other begins a later row's cell.
fn closes_cleanly(line: &str, delimiter: u8) -> bool {
    let line = line.replace("\"\"", "");
    line.split_once('"').is_none_or(|(_, rest)| {
        rest.trim_start_matches(' ').bytes().next().is_none_or(|next| next == delimiter)
    })
}
