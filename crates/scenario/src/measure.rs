//! The whole numbers that are taken from every trial when it ends.

use sandtable_words::{Noun, between, grouped, number};
use serde::{Deserialize, Serialize};

use crate::{Side, Value};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    pub key: String,
    pub label: String,
    pub unit: Noun,
    pub scale: Scale,
    /// The side that it is about, which gives it its colour.
    pub side: Option<Side>,
    /// False where a chart would only repeat another, or show one bar.
    pub charted: bool,
    /// A line under its chart's title, on how to read it.
    pub note: Option<String>,
}

/// What a measure's numbers stand for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scale {
    Count,
    /// 1 or 0, so its mean is a chance.
    YesNo,
    /// A count that is only a part of some [`Rates`](crate::Rates), so it has no row or chart of its own.
    Minor,
    /// A fraction, counted in [`Measure::BILLIONTHS`].
    Fraction,
    /// The place of a text among these.
    Names(Vec<String>),
    /// The number of a square, which has no mean worth showing.
    Matrix(Matrix),
}

/// One roll against another. Its squares are numbered from 1, row by row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    /// The words before a row's number: "French battalion rolls".
    pub row_lead: String,
    pub rows: u32,
    pub column_lead: String,
    pub columns: u32,
}

impl Matrix {
    /// The square of a matrix with this many `columns`. Rows and columns count from 1.
    pub fn square(row: u32, column: u32, columns: u32) -> u32 {
        (row - 1) * columns + column
    }

    /// "French battalion rolls 7, British battalion rolls 3".
    pub fn describe(&self, square: i64) -> String {
        let columns = i64::from(self.columns);
        let (row, column) = ((square - 1) / columns + 1, (square - 1) % columns + 1);
        format!("{} {row}, {} {column}", self.row_lead, self.column_lead)
    }
}

impl Measure {
    pub const TURNS: &str = "turns";
    pub const BILLIONTHS: i64 = 1_000_000_000;

    pub fn new(key: &str, label: &str, unit: Noun) -> Self {
        let (key, label) = (key.to_owned(), label.to_owned());
        Self { key, label, unit, scale: Scale::Count, side: None, charted: true, note: None }
    }

    /// The turn in which a trial ended.
    pub fn turns(label: &str) -> Self {
        Self::new(Self::TURNS, label, Noun::new("turn", "turns"))
    }

    pub fn yes_or_no(key: &str, label: &str) -> Self {
        let unit = Noun::new("time", "times");
        Self { scale: Scale::YesNo, ..Self::new(key, label, unit).uncharted() }
    }

    /// It is drawn as a grid, with each square shared among the outcomes that it leads to.
    pub fn matrix(key: &str, label: &str, matrix: Matrix) -> Self {
        let unit = Noun::new("square", "squares");
        Self { scale: Scale::Matrix(matrix), ..Self::new(key, label, unit) }
    }

    pub fn side(self, side: Side) -> Self {
        Self { side: Some(side), ..self }
    }

    pub fn uncharted(self) -> Self {
        Self { charted: false, ..self }
    }

    pub fn minor(self) -> Self {
        Self { scale: Scale::Minor, ..self.uncharted() }
    }

    pub fn note(self, note: &str) -> Self {
        Self { note: Some(note.to_owned()), ..self }
    }

    pub fn has_mean(&self) -> bool {
        matches!(self.scale, Scale::Count | Scale::YesNo | Scale::Fraction)
    }

    /// Whether a playtester can write down its very value.
    pub fn can_be_recorded(&self) -> bool {
        matches!(self.scale, Scale::Count | Scale::YesNo)
    }

    /// How many of the whole numbers that are counted make 1.
    pub fn denominator(&self) -> i64 {
        if self.scale == Scale::Fraction { Self::BILLIONTHS } else { 1 }
    }

    /// A value as a reader should see it: "1,200", "0.75", "head".
    pub fn in_words(&self, value: i64) -> String {
        match &self.scale {
            Scale::Fraction => number(value as f64 / Self::BILLIONTHS as f64),
            Scale::Names(names) => names.get(value as usize).cloned().unwrap_or_default(),
            _ => grouped(value),
        }
    }

    /// "5 to 9", or "0.5".
    pub fn between(&self, low: i64, high: i64) -> String {
        match [low, high].map(|end| self.in_words(end)) {
            _ if self.scale != Scale::Fraction => between(low, high),
            [low, high] if low == high => low,
            [low, high] => format!("{low} to {high}"),
        }
    }

    /// A value in full, as a file has it.
    pub fn value(&self, value: i64) -> Value {
        match self.scale {
            Scale::Names(_) => Value::Text(self.in_words(value)),
            _ => Value::Number(value as f64 / self.denominator() as f64),
        }
    }

    /// "Hits on French line, average".
    pub fn mean_label(&self) -> String {
        match self.scale {
            Scale::YesNo => self.label.clone(),
            _ if self.label_names_unit() => format!("{}, average", self.label),
            _ => format!("{}, average {}", self.label, self.unit.many),
        }
    }

    /// One trial's value: "Hits: 4", "General lost: no".
    pub fn describe(&self, value: i64) -> String {
        let label = &self.label;
        match &self.scale {
            Scale::Matrix(matrix) => matrix.describe(value),
            Scale::YesNo => format!("{label}: {}", if value == 0 { "no" } else { "yes" }),
            Scale::Count | Scale::Minor if !self.label_names_unit() => {
                format!("{label}: {}", self.unit.count(value))
            }
            _ => format!("{label}: {}", self.in_words(value)),
        }
    }

    /// False where the label leaves it unsaid, as "Time in the game" does of minutes.
    fn label_names_unit(&self) -> bool {
        self.label.to_lowercase().contains(&self.unit.many.to_lowercase())
    }
}
