//! Splits lines into cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::lines::Line;

/// A quote that is still open after this many lines is taken for a slip.
pub(crate) const LINES_IN_A_CELL: usize = 20;

pub(crate) struct Splitter {
    reader: Reader,
    delimiter: u8,
}

impl Splitter {
    pub(crate) fn new(delimiter: u8) -> Self {
        Self { reader: ReaderBuilder::new().delimiter(delimiter).build(), delimiter }
    }

    /// The first row's cells, and how many lines it takes. `None` if a quote is never closed.
    pub(crate) fn split(&mut self, lines: &[Line]) -> Option<(Vec<String>, usize)> {
        self.reader.reset();
        let (mut cells, mut cell, mut buffer) = (vec![], vec![], [0; 256]);
        for ((_, line), taken) in lines.iter().zip(1..) {
            if taken == 1 && line.is_empty() {
                return Some((cells, taken));
            }
            if taken > 1 && !closes_cleanly(line, self.delimiter) {
                return None;
            }
            for mut input in [line.as_bytes(), b"\n"] {
                while !input.is_empty() {
                    let (result, read, written) = self.reader.read_field(input, &mut buffer);
                    input = &input[read..];
                    cell.extend_from_slice(&buffer[..written]);
                    let ReadFieldResult::Field { record_end } = result else { continue };
                    cells.push(String::from_utf8_lossy(&cell).trim().to_owned());
                    cell.clear();
                    if record_end {
                        cells.retain(|cell| self.delimiter != b' ' || !cell.is_empty());
                        return Some((cells, taken));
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
    line.split_once('"')
        .is_none_or(|(_, rest)| rest.bytes().next().is_none_or(|next| next == delimiter))
}
