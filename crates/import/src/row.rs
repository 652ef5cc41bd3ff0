//! One row of a table, and the kinds of row that people add to any table.

const TOTALS: [&str; 14] = [
    "total",
    "totals",
    "subtotal",
    "subtotals",
    "sum",
    "overall",
    "gesamt",
    "gesamtergebnis",
    "summe",
    "totaal",
    "totale",
    "totaux",
    "razem",
    "итого",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// Its first line in a text, or its number in a workbook.
    pub number: u32,
    pub cells: Vec<String>,
    /// Whether an empty row stands above it.
    pub follows_a_gap: bool,
    /// It opens a quote that is never closed, so its one cell is the whole line.
    pub is_broken: bool,
}

/// "Total", "Grand Total", "Tuesday total:" or "Total games".
pub fn is_a_total(cell: &str) -> bool {
    let lower = cell.to_lowercase();
    let words =
        Vec::from_iter(lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()));
    words == ["all"]
        || (words.len() <= 4
            && [words.first(), words.last()]
                .into_iter()
                .flatten()
                .any(|word| TOTALS.contains(word)))
}

/// A cell with no space around it, and without the apostrophe that guards a formula.
pub(crate) fn tidied(cell: &str) -> String {
    let cell =
        cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    let is_guarded =
        |rest: &&str| rest.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    cell.strip_prefix('\'').filter(is_guarded).unwrap_or(cell).to_owned()
}

impl Row {
    /// Empty past its end.
    pub fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", String::as_str)
    }

    /// The cells that are not empty, with their places.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(String::as_str).enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    /// Its only cell, with its place.
    pub fn lone_cell(&self) -> Option<(usize, &str)> {
        self.filled().next().filter(|_| self.filled().nth(1).is_none())
    }

    /// Whether it says what `other` does, as a header that is repeated on each page.
    pub fn repeats(&self, other: &Self) -> bool {
        let is_same = |(ours, theirs): ((_, &str), (_, &str))| {
            ours.0 == theirs.0 && ours.1.eq_ignore_ascii_case(theirs.1)
        };
        self.filled().zip(other.filled()).all(is_same)
            && self.filled().count() == other.filled().count()
    }

    /// Whether it is empty, or only draws a line.
    pub(crate) fn is_blank(&self) -> bool {
        self.filled().all(|(_, cell)| cell.len() > 2 && cell.chars().all(|c| "-=_:+ ".contains(c)))
    }
}
