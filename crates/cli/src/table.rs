//! Plain-text tables.

use unicode_width::UnicodeWidthStr;

pub(crate) fn table<const N: usize>(
    head: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    headed(head.map(str::to_owned).into(), rows.map(Vec::from))
}

pub(crate) fn headed(head: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    grid(std::iter::once(head).chain(rows).collect())
}

/// A longer cell pushes its own row out, and not every other.
const WIDEST: usize = 90;

/// Lines up the columns, and ends with a blank line.
pub(crate) fn grid(rows: Vec<Vec<String>>) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| Some(row.get(column)?.width().min(WIDEST))).max()
    };
    let widths: Vec<_> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let padded = |(cell, width): (&String, &usize)| {
            format!("{cell}{}", " ".repeat(width.saturating_sub(cell.width()) + 2))
        };
        row.iter().zip(&widths).map(padded).collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect::<String>() + "\n"
}
