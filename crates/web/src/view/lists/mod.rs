//! A script's roster and a battle's lists: their rows, and the way in from a spreadsheet.

mod roster;
mod rows;
mod sheet_file;
mod sheet_settings;

pub(super) use roster::roster;
pub(super) use rows::Rows;
pub(super) use sheet_file::SheetFile;
