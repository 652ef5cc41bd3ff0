//! Reads a roster's cells as wargamers write them: `4+`, `12"`, `100 pts`, `D6+1` or `Y`.

use sandtable_words::{Problem, quoted, read_number};

use crate::{DiceSum, Field, Kind, Listed, Value};

pub(crate) const DASHES: [&str; 4] = ["-", "–", "—", "--"];
const YES: [&str; 8] = ["y", "yes", "x", "t", "true", "✓", "✔", "×"];
const NO: [&str; 4] = ["n", "no", "f", "false"];
const LARGEST: i64 = 1_000_000_000;

/// What may follow a number, with its length in millimetres if it is a length.
const UNITS: [(&str, Option<f64>); 14] = [
    ("\"", Some(25.4)),
    ("”", Some(25.4)),
    ("″", Some(25.4)),
    ("''", Some(25.4)),
    ("inches", Some(25.4)),
    ("inch", Some(25.4)),
    ("in", Some(25.4)),
    ("cm", Some(10.0)),
    ("mm", Some(1.0)),
    ("points", None),
    ("point", None),
    ("pts.", None),
    ("pts", None),
    ("pt", None),
];

/// The headings that most games have for each step of a fight, in plain form.
pub(crate) const STEPS: [&str; 5] = [
    "attacks attack att atk a dice shots",
    "hiton tohit hit ws bs skill quality",
    "save sv armour armor armoursave",
    "wounds wound w hp hitpoints hits health",
    "damage dmg d",
];

/// What a column may hold, each with the word that a heading says it by. The narrowest is first.
pub(super) const KINDS: [(&str, Kind); 5] = [
    ("whole", Kind::Whole { min: -LARGEST, max: LARGEST }),
    ("decimal", Kind::Decimal { min: -LARGEST as f64, max: LARGEST as f64 }),
    ("dice", Kind::Dice),
    ("yes or no", Kind::Flag),
    ("text", Kind::Text),
];

/// Its default is what a blank means, which for a number is nothing until the script says.
pub(crate) fn column(key: &str, label: &str, kind: Kind) -> Field {
    let (default, value) = match kind {
        Kind::Flag => (false.into(), false.into()),
        Kind::Text => ("".into(), "Unit".into()),
        Kind::Dice => ("".into(), "0".into()),
        _ => ("".into(), 0.into()),
    };
    let help = format!("The script calls this {key}.");
    let field = Field::new(key, kind, default).described(label, &help);
    Field { value, listed: Some(Listed::Stat), ..field }
}

pub(super) fn holds_numbers(kind: &Kind) -> bool {
    !matches!(kind, Kind::Flag | Kind::Text)
}

pub(super) fn is_blank(cell: &str) -> bool {
    cell.is_empty() || DASHES.contains(&cell) || cell.eq_ignore_ascii_case("n/a")
}

/// In lower case, and apart from the unit that follows it.
fn split_unit(cell: &str) -> (String, Option<Option<f64>>) {
    let cell = cell.to_lowercase().replace(['–', '−'], "-");
    let found = UNITS.iter().find_map(|(unit, size)| Some((cell.strip_suffix(unit)?, *size)));
    (found.map_or(&*cell, |(bare, _)| bare).trim().to_owned(), found.map(|(_, size)| size))
}

/// The millimetres in the unit of length that a cell has.
pub fn unit_of_length(cell: &str) -> Option<f64> {
    split_unit(cell).1?
}

fn number(cell: &str, is_whole: bool) -> Option<f64> {
    let (bare, unit) = split_unit(cell);
    // `20+"` is no target number, and 50% of a decimal may be a half.
    let signs: &[char] = if unit.is_none() && is_whole { &['+', '%'] } else { &[] };
    let bare = bare.strip_suffix(signs).unwrap_or(&bare).trim_end();
    // `3/4` is as likely to be two profiles as a fraction.
    let is_plain = |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,".contains(c);
    let digits = bare.strip_prefix(['-', '+']).unwrap_or(bare);
    read_number(bare, is_whole)
        .filter(|it| digits.chars().all(is_plain) && it.abs() <= LARGEST as f64)
}

/// `None` unless the cell is plainly of this kind.
pub(super) fn of_kind(kind: &Kind, cell: &str) -> Option<Value> {
    let lower = cell.to_lowercase();
    match kind {
        Kind::Flag if YES.contains(&&*lower) || cell == "1" => Some(true.into()),
        Kind::Flag => (NO.contains(&&*lower) || cell == "0").then_some(false.into()),
        Kind::Dice => {
            let rolled =
                split_unit(cell).0.parse::<DiceSum>().ok().filter(|it| !it.dice.is_empty());
            let flat = || number(cell, true).map(|number| number.to_string());
            rolled.map(|dice| dice.to_string()).or_else(flat).map(Value::Text)
        }
        Kind::Whole { .. } => number(cell, true).map(Value::Number),
        Kind::Decimal { .. } => number(cell, false).map(Value::Number),
        _ => Some(cell.into()),
    }
}

/// The narrowest kind that fits the most cells, if more than half of them are or look like it.
pub(super) fn kind_of(cells: &[&str]) -> Kind {
    let filled = Vec::from_iter(cells.iter().filter(|cell| !is_blank(cell)));
    let fitting = |kind: &Kind| {
        let is_too_fine = |cell: &str| matches!(kind, Kind::Whole { .. }) && cell.contains(".0");
        filled.iter().filter(|cell| of_kind(kind, cell).is_some() && !is_too_fine(cell)).count()
    };
    let kinds = KINDS[..KINDS.len() - 1].iter().rev().map(|(_, kind)| (fitting(kind), kind));
    let best = kinds.max_by_key(|(fitting, _)| *fitting);
    // `5*` is no number, but its column is one of numbers.
    let like_numbers =
        filled.iter().filter(|it| it.len() <= 6 && it.contains(char::is_numeric)).count();
    best.filter(|(fitting, _)| *fitting > 0 && 2 * like_numbers.max(*fitting) > filled.len())
        .map_or(Kind::Text, |(_, it)| it.clone())
}

pub(crate) fn read(column: &Field, cell: &str) -> Result<Value, Problem> {
    let heading = quoted(&column.label);
    if is_blank(cell) && !(holds_numbers(&column.kind) && column.default == "".into()) {
        return Ok(column.default.clone());
    }
    if column.kind == Kind::Text || DiceSum::with_plain_sides(cell).is_some() {
        return column.read(&cell.into());
    }
    of_kind(&column.kind, cell).ok_or_else(|| {
        let cell_in_words = if cell.is_empty() { "A blank".to_owned() } else { quoted(cell) };
        let wanted = match column.kind {
            Kind::Flag => "neither yes nor no",
            Kind::Dice => "neither a number nor a roll",
            Kind::Whole { .. } if !is_blank(cell) => "no whole number",
            _ => "no number",
        };
        let problem = Problem::new(format!("{cell_in_words} under {heading} is {wanted}."));
        let fits = KINDS[1..3].iter().find(|(_, kind)| of_kind(kind, cell).is_some());
        let remark = if is_blank(cell) { Some("none 0") } else { fits.map(|(word, _)| *word) };
        let hint = remark.filter(|_| holds_numbers(&column.kind)).map(|remark| {
            format!(
                "The script may allow it, with a heading such as `{} ({remark})`.",
                column.label
            )
        });
        Problem { hint, ..problem }
    })
}
