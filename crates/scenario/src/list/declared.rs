//! A roster as a script writes it, whose rows fix what each column holds.

use std::mem::discriminant;

use sandtable_import::{Lines, Row, Table};
use sandtable_words::{Noun, Problem, capitalised, csv, plain, quoted};

use super::stats::{self, KINDS};
use super::{ID, List, Roster, Sheet};
use crate::{DiceTerm, Field, Kind};

/// Every cell of these is a value of the form.
pub(super) const MAX_COLUMNS: usize = 40;
/// A wider cell is not lined up with the others.
const WIDEST: usize = 24;

/// `hit_on` for “Hit On”. It is empty for a heading with no letters or digits.
pub(super) fn key_from(heading: &str) -> String {
    let lower = heading.split(['(', '[']).next().unwrap_or_default().to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let key = Vec::from_iter(words).join("_");
    let is_a_die = key.ends_with(|c: char| c.is_numeric()) && DiceTerm::read(&key).is_some();
    if is_a_die || key.starts_with(char::is_numeric) { format!("_{key}") } else { key }
}

/// What follows a heading in brackets may give its kind, and what a blank means: `damage (dice, none 0)`.
fn column(heading: &str, cells: &[&str]) -> Result<Field, Problem> {
    let (label, remarks) = heading.split_once('(').unwrap_or((heading, ""));
    let (mut kind, mut none) = (None, None);
    for remark in remarks.trim_end_matches(')').split([',', ';']).map(str::trim) {
        let remark = remark.to_lowercase();
        kind = KINDS.iter().find(|(word, _)| *word == remark).map(|it| it.1.clone()).or(kind);
        none = remark
            .strip_prefix("none")
            .map(|it| it.trim_matches([' ', '=', ':']).to_owned())
            .or(none);
    }
    let cells = Vec::from_iter(cells.iter().copied().chain(none.as_deref()));
    let kind = kind.unwrap_or_else(|| stats::kind_of(&cells));
    let mut column = stats::column(&key_from(label), label.trim(), kind);
    if column.key.is_empty() {
        return Err(Problem::new(format!(
            "The heading {} has no word to name it by.",
            quoted(heading)
        )));
    }
    if let Some(none) = none {
        let read =
            stats::of_kind(&column.kind, &none).filter(|_| stats::holds_numbers(&column.kind));
        column.default = read.ok_or_else(|| {
            Problem::new(format!(
                "The heading {} gives no number for a column of numbers.",
                quoted(heading)
            ))
            .hint("`save (none 7)` makes a dash or a blank 7.")
        })?;
    }
    Ok(column)
}

/// The first row heads the others, and the separator is the one that parts it best.
fn rows_of(text: &str) -> Result<Vec<Row>, Problem> {
    let judge = |rows: &[Row], at: usize| {
        let is_parted = |(_, cell): &(usize, &str)| !cell.contains([',', ';', '|', '\t']);
        (at == 0).then(|| rows[0].filled().filter(is_parted).count())
    };
    let mut table = Table::of_lines(Lines::of_text(text), None, &judge)?;
    let header = table.header.take().map(Ok);
    header.into_iter().chain(std::iter::from_fn(|| table.take().transpose())).collect()
}

impl List {
    /// A roster with these columns. It may always be given points, which Prices then sets.
    pub(super) fn roster(key: &str, title: &str, columns: Vec<Field>) -> Self {
        let mut declared = columns.clone();
        if declared.iter().all(|column| column.key != Roster::POINTS) {
            declared.push(stats::column(Roster::POINTS, Roster::POINTS, KINDS[1].1.clone()));
        }
        let list = Self::new(key, title, Noun::new("unit", "units"), Roster::MAX_ROWS, columns);
        Self { side: None, roster: Some(Roster { declared, ..Roster::default() }), ..list }
    }

    /// The roster in a script's lines, and its rows as a value. A problem comes with its line among them.
    pub(crate) fn declared(
        key: &str,
        title: &str,
        text: &str,
    ) -> Result<(Self, String), (u32, Problem)> {
        let all = rows_of(text).map_err(|problem| (1, problem))?;
        let Some((header, rows)) = all.split_first().filter(|(_, rows)| !rows.is_empty()) else {
            let problem =
                Problem::new("A roster needs a row of headings, and a row for each unit.");
            return Err((
                1,
                problem.hint("Indent them under this line, with commas between the cells."),
            ));
        };
        let (mut places, mut columns, mut ids) = (vec![], Vec::<Field>::new(), None);
        for (at, heading) in header.filled() {
            let cells = Vec::from_iter(rows.iter().map(|row| row.cell(at)));
            let column = match places.len() {
                0 => stats::column("name", heading, Kind::Text),
                _ => column(heading, &cells).map_err(|problem| (header.number, problem))?,
            };
            let problem = match &column.key {
                key if key == ID => {
                    ids = Some(at);
                    continue;
                }
                key if columns.iter().any(|other| plain(&other.key) == plain(key)) => Problem::new(
                    format!("Two columns would be called `{key}`."),
                )
                .hint("The first column is always `name`. Rename one, or move the names there."),
                _ if columns.len() == MAX_COLUMNS => Problem::new(format!(
                    "A script’s roster may have at most {MAX_COLUMNS} columns."
                )),
                _ => {
                    places.push(at);
                    columns.push(column);
                    continue;
                }
            };
            return Err((header.number, problem));
        }
        let list = Self::roster(key, title, columns);
        let mut written = list.no_rows();
        for row in rows {
            let cells = list.declared_cells(header, &places, row);
            let id = ids.map_or("", |at| row.cell(at)).to_owned();
            cells
                .and_then(|cells| list.add_written(&mut written, row.number, id, cells))
                .map_err(|problem| (row.number, problem))?;
        }
        let text = list.write(&written.sheet);
        Ok((list, text))
    }

    fn declared_cells(
        &self,
        header: &Row,
        places: &[usize],
        row: &Row,
    ) -> Result<Vec<String>, Problem> {
        if row.is_broken {
            return Err(Problem::new("This row opens a quote that is never closed."));
        }
        if let Some((_, stray)) = row.filled().find(|(at, _)| header.cell(*at).is_empty()) {
            return Err(Problem::new(format!("{} is under no heading.", quoted(stray)))
                .hint("If a cell has a comma in it, put that cell in quotes."));
        }
        let cell = |(column, at): (&Field, &usize)| {
            if *at >= row.cells.len() && column.kind != Kind::Text {
                let message = format!("This row ends before its {}.", quoted(&column.label));
                return Err(Problem::new(message).hint("Give it a cell under each heading."));
            }
            stats::read(column, row.cell(*at)).map(|value| value.to_string()).map_err(|problem| {
                let as_text = format!("For a column of texts, head it `{} (text)`.", column.label);
                Problem { hint: problem.hint.clone().or(Some(as_text)), ..problem }
            })
        };
        self.columns.iter().zip(places).map(cell).collect()
    }

    /// The lines that declare this roster with these rows, lined up. Its extra columns become texts.
    pub fn as_declared(&self, sheet: &Sheet) -> Vec<String> {
        let heading = |(at, key): (usize, &str)| {
            let extra = stats::column(key, &key.replace(['(', ')', '[', ']'], ""), Kind::Text);
            let column = self.columns.get(at).unwrap_or(&extra);
            let cells = Vec::from_iter(sheet.0.iter().map(|(_, cells)| cells[at].as_str()));
            let is_plain = |kind: &Kind| discriminant(kind) == discriminant(&column.kind);
            let kind =
                KINDS.iter().find(|(_, kind)| is_plain(kind) && !is_plain(&stats::kind_of(&cells)));
            let none = Some(&column.default)
                .filter(|none| stats::holds_numbers(&column.kind) && **none != "".into());
            let remarks = kind
                .map(|it| it.0.to_owned())
                .into_iter()
                .chain(none.map(|it| format!("none {it}")));
            match Vec::from_iter(remarks.filter(|_| at > 0)).join(", ") {
                remarks if remarks.is_empty() => column.label.clone(),
                remarks => format!("{} ({remarks})", column.label),
            }
        };
        let has_ids = self.needs_ids(sheet);
        // A script takes a bare # for a comment.
        let quote = |cell: &String| match csv::cell(cell) {
            bare if bare.contains('#') && !bare.starts_with('"') => format!("\"{bare}\""),
            written => written,
        };
        let line = |cells: &[String], id: &str| {
            Vec::from_iter(cells.iter().map(quote).chain(has_ids.then(|| id.to_owned())))
        };
        let mut lines = vec![line(&Vec::from_iter(self.headings().enumerate().map(heading)), ID)];
        lines.extend(sheet.0.iter().map(|(id, cells)| line(cells, id)));
        let width = |at: usize| lines.iter().map(|it| it[at].chars().count().min(WIDEST)).max();
        let widths = Vec::from_iter((0..lines[0].len()).filter_map(width));
        let lined_up = |cells: &Vec<String>| {
            let mut line = String::new();
            for (cell, width) in cells.iter().zip(&widths).take(cells.len() - 1) {
                line += &format!(
                    "{cell},{}",
                    " ".repeat(width.saturating_sub(cell.chars().count()) + 1)
                );
            }
            (line + &cells[cells.len() - 1]).trim_end().to_owned()
        };
        lines.iter().map(lined_up).collect()
    }
}

impl Field {
    /// A column's heading, for a table.
    pub fn heading(&self) -> String {
        capitalised(&self.label)
    }
}
