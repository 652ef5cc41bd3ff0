//! Writes CSV that a spreadsheet takes as text and numbers, never as formulas, and reads it back.

use csv_core::{ReadFieldResult, ReaderBuilder};

/// Makes Excel read a file as UTF-8.
pub const MARK: &str = "\u{feff}";

const FORMULA: [char; 4] = ['=', '+', '-', '@'];

pub fn row<T: AsRef<str>>(cells: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(cells.into_iter().map(|text| cell(text.as_ref()))).join(",") + "\r\n"
}

pub fn cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(FORMULA) && text.parse::<f64>().is_err();
    // Quoting a semicolon or a tab keeps it whole where that is the delimiter.
    if !is_formula && !text.contains([',', ';', '"', '\t', '\r', '\n']) {
        return text.to_owned();
    }
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
}

/// Each row that has anything in it, with the number that a spreadsheet gives it.
pub(crate) fn rows(text: &str, delimiter: u8) -> Vec<(u32, Vec<String>)> {
    let text = text.trim_start_matches(MARK).replace("\r\n", "\n").replace('\r', "\n") + "\n";
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let (mut input, mut buffer) = (text.as_bytes(), vec![0; text.len()]);
    let (mut rows, mut cells, mut number) = (vec![], vec![], 0);
    while !input.is_empty() {
        if cells.is_empty() {
            // The reader passes over empty lines, but they are rows too.
            number += 1 + input.iter().take_while(|byte| **byte == b'\n').count() as u32;
        }
        let (result, read, written) = reader.read_field(input, &mut buffer);
        input = &input[read..];
        cells.push(unguarded(String::from_utf8_lossy(&buffer[..written]).trim()).to_owned());
        if result != (ReadFieldResult::Field { record_end: false }) {
            rows.push((number, std::mem::take(&mut cells)));
        }
    }
    rows.retain(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
    rows
}

fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA)).unwrap_or(cell)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_formula_is_text_and_a_number_is_not() {
        assert_eq!(
            super::row(["=1+1", " @x", "-3", "a;=b", "6\" gun"]),
            "\"'=1+1\",\"' @x\",-3,\"a;=b\",\"6\"\" gun\"\r\n"
        );
    }
}
