//! A visitor's file as text or as a table: decoding, CSV, workbooks, and finding the headings.
//!
//! It knows nothing of games. Its caller says which headings it recognises.

mod delimited;
mod file;
mod lines;
mod log;
mod problems;
pub mod reading;
mod row;
mod table;
mod text;
mod workbook;

use std::io::BufReader;

use sandtable_words::Problem;

use crate::file::{check_size, start_of};

pub use file::{File, MAX_COLUMNS};
pub use lines::Lines;
pub use log::{Log, Logged, Skipped};
pub use row::{Row, is_a_total};
pub use table::{Judge, Table};
pub use text::{Text, read_text};
pub use workbook::Sheet;

pub enum Document {
    /// With the name of its encoding.
    Text(Lines, &'static str),
    /// The sheets that are shown and not empty, and the name of the format.
    Workbook(Vec<Sheet>, &'static str),
}

/// Text is read as it is asked for, so its size costs no memory. `most_bytes` is the limit for text.
pub fn open(mut file: Box<dyn File>, most_bytes: u64) -> Result<Document, Problem> {
    if start_of(&mut file)?.starts_with(b"PK\x03\x04") {
        check_size(&mut file, workbook::MAX_BYTES)?;
        let (sheets, format) = workbook::read(file)?;
        return Ok(Document::Workbook(sheets, format));
    }
    check_size(&mut file, most_bytes)?;
    let (decoded, encoding) = text::decode(file)?;
    Ok(Document::Text(
        Lines::new(Box::new(BufReader::with_capacity(1 << 16, decoded))),
        encoding.name(),
    ))
}
