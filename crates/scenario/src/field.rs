//! One declared value: what it is called, what it may be, and where it comes from.

use std::ops::RangeInclusive;

use sandtable_words::{BadNumber, Problem, grouped, quoted, read_within, several};
use serde::{Deserialize, Serialize};

use crate::rolls::MAX_ROLLS_CHARS;
use crate::{DiceSum, Side, Value, join_rolls, split_rolls};

const MAX_NAME_CHARS: usize = 80;
const MAX_TEXT_CHARS: usize = 2000;
/// A roster may have hundreds of rows.
const CHOICES_NAMED: usize = 40;

/// Where a rule or a number comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Stated,
    Reported,
    Inferred,
    Assumed,
    HouseRule,
}

impl Mark {
    pub fn label(self) -> &'static str {
        match self {
            Self::Stated => "stated",
            Self::Reported => "reported",
            Self::Inferred => "inferred",
            Self::Assumed => "assumed",
            Self::HouseRule => "house rule",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Stated => "The source says so.",
            Self::Reported => "The designer or players say so elsewhere.",
            Self::Inferred => "We worked it out from the source’s figures.",
            Self::Assumed => "Our assumption, where the source is silent.",
            Self::HouseRule => "A variation to try. It is not the designer’s rule.",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub value: Value,
    pub label: String,
    pub mark: Option<Mark>,
}

impl Choice {
    pub fn new(value: impl Into<Value>, label: impl Into<String>) -> Self {
        Self { value: value.into(), label: label.into(), mark: None }
    }

    pub fn mark(self, mark: Mark) -> Self {
        Self { mark: Some(mark), ..self }
    }

    fn is_written(&self, text: &str) -> bool {
        let number = read_within(text, true, f64::MAX).ok();
        text.replace(' ', "-").eq_ignore_ascii_case(&self.value.to_string().replace(' ', "-"))
            || (number.is_some() && number == self.value.number())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Whole {
        min: i64,
        max: i64,
    },
    Decimal {
        min: f64,
        max: f64,
    },
    Choice(Vec<Choice>),
    Flag,
    /// A [`DiceSum`], as text.
    Dice,
    /// The Dice page's expressions, as text.
    Rolls,
    Name,
    /// A roster's cell, which may be empty.
    Text,
    /// The rows of a [`List`](crate::List), as CSV.
    List,
}

impl Kind {
    /// The ends of the range, for a number.
    pub fn bounds(&self) -> Option<(f64, f64)> {
        match *self {
            Self::Whole { min, max } => Some((min as f64, max as f64)),
            Self::Decimal { min, max } => Some((min, max)),
            _ => None,
        }
    }

    /// What is legal, in words that follow "must be".
    pub fn legal(&self) -> String {
        match self {
            Self::Whole { min, max } => {
                format!("a whole number from {} to {}", grouped(*min), grouped(*max))
            }
            Self::Decimal { min, max } => format!("a number from {min} to {max}"),
            Self::Choice(choices) => {
                let values =
                    Vec::from_iter(choices.iter().take(CHOICES_NAMED).map(|c| c.value.to_string()));
                let more = if choices.len() > CHOICES_NAMED { ", …" } else { "" };
                format!("one of {}{more}", values.join(", "))
            }
            Self::Flag => "true or false".to_owned(),
            Self::Dice => DiceSum::LEGAL.to_owned(),
            Self::Rolls => format!("at most {} characters", grouped(MAX_ROLLS_CHARS as i64)),
            Self::Name => format!("one line of 1 to {MAX_NAME_CHARS} characters"),
            Self::Text => {
                format!("one line of up to {} characters", grouped(MAX_TEXT_CHARS as i64))
            }
            Self::List => "rows of CSV under their headings".to_owned(),
        }
    }
}

/// Values that are edited together, as a rulebook prints them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ValueTable {
    pub title: String,
    /// What the rows are, and what the columns are. The second is empty over a single column.
    pub headings: [String; 2],
}

impl ValueTable {
    pub fn new(title: &str, rows: &str, columns: &str) -> Self {
        Self { title: title.to_owned(), headings: [rows, columns].map(str::to_owned) }
    }
}

/// Where a value stands in a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub table: ValueTable,
    pub row: String,
    pub column: String,
    /// Whether the rules look it up, with the other values as they are.
    pub is_used: bool,
}

/// What a value says of a row of a [`List`](crate::List).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Listed {
    Nature,
    /// Where it is on the map, or how large.
    Position,
    /// A cell of a script's roster.
    Stat,
    /// An army's copies of a roster's row.
    Copies,
    /// An army's cap on its points.
    Limit,
    /// The row that a unit is made from.
    Pick,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub key: String,
    pub label: String,
    pub help: String,
    pub kind: Kind,
    pub default: Value,
    /// The scenario's value; the default where it gave none, or an illegal one.
    pub value: Value,
    /// `None` for a setting that is no rule, such as a name.
    pub mark: Option<Mark>,
    pub side: Option<Side>,
    /// The title of the folded part of the form that holds it. `None` is in plain sight.
    pub fold: Option<String>,
    /// The heading that it stands under, in plain sight.
    pub section: Option<String>,
    pub place: Option<Place>,
    /// Whether another value sets its range.
    pub is_dependent: bool,
    pub listed: Option<Listed>,
}

impl Field {
    pub fn new(key: &str, kind: Kind, default: Value) -> Self {
        Self {
            key: key.to_owned(),
            label: key.to_owned(),
            help: String::new(),
            kind,
            value: default.clone(),
            default,
            mark: None,
            side: Side::BOTH.into_iter().find(|side| key.starts_with(&side.key(""))),
            fold: None,
            section: None,
            place: None,
            is_dependent: false,
            listed: None,
        }
    }

    pub fn whole(key: &str, default: u32, range: RangeInclusive<u32>) -> Self {
        let kind = Kind::Whole { min: (*range.start()).into(), max: (*range.end()).into() };
        Self::new(key, kind, default.into())
    }

    /// Each choice is a value and its label. The default is the one at `default`.
    pub fn one_of(key: &str, default: usize, choices: &[(&str, &str)]) -> Self {
        let all = choices.iter().map(|(value, label)| Choice::new(*value, *label)).collect();
        Self::new(key, Kind::Choice(all), choices[default].0.into())
    }

    pub fn described(self, label: &str, help: &str) -> Self {
        Self { label: label.to_owned(), help: help.to_owned(), ..self }
    }

    /// Its key without its side's: `ce` for `a.ce`.
    pub fn stem(&self) -> &str {
        if self.listed == Some(Listed::Pick) {
            return "unit";
        }
        self.key.split_once('.').filter(|_| self.side.is_some()).map_or(&self.key, |(_, stem)| stem)
    }

    /// Whether it is a list or a cell of one, which are edited apart from the form.
    pub fn is_of_a_list(&self) -> bool {
        self.kind == Kind::List || self.listed.is_some_and(|listed| listed != Listed::Pick)
    }

    /// Of a list's cell or an army's copies: "Guards" for "Guards: copies".
    pub fn row_name(&self) -> &str {
        self.label.rsplit_once(": ").map_or(&self.label, |(row, _)| row)
    }

    pub fn choice(&self, value: &Value) -> Option<&Choice> {
        match &self.kind {
            Kind::Choice(choices) => choices.iter().find(|choice| choice.value == *value),
            _ => None,
        }
    }

    /// A legal value as a reader should see it: "1,000", "Both at once", "yes".
    pub fn in_words(&self, value: &Value) -> String {
        match (self.choice(value), &self.kind, value) {
            (Some(choice), ..) => choice.label.clone(),
            (_, Kind::Whole { .. }, Value::Number(whole)) => grouped(*whole as i64),
            (_, Kind::List, Value::Text(csv)) => {
                several(csv.trim().lines().skip(1).count() as u32, "row")
            }
            (_, Kind::Rolls, Value::Text(rolls)) => split_rolls(rolls).join(", "),
            (.., Value::Flag(flag)) => if *flag { "yes" } else { "no" }.to_owned(),
            _ => value.to_string(),
        }
    }

    /// Whether its value is a variation, and not the designer's rule.
    pub fn is_a_house_rule(&self) -> bool {
        let changed = self.mark.filter(|_| self.value != self.default);
        self.choice(&self.value).and_then(|choice| choice.mark).or(changed) == Some(Mark::HouseRule)
    }

    pub fn reads_as(&self, given: &Value, legal: &Value) -> bool {
        self.read(given).is_ok_and(|read| read == *legal)
    }

    /// The legal value that `given` stands for, in its one canonical form.
    pub fn read(&self, given: &Value) -> Result<Value, Problem> {
        let text = given.to_string();
        let text = text.trim();
        let value = match &self.kind {
            Kind::Whole { min, max } => self.number(given, *min as f64, *max as f64)?,
            Kind::Decimal { min, max } => self.number(given, *min, *max)?,
            Kind::Choice(all) => {
                let exact = all.iter().find(|c| c.value.to_string() == given.to_string());
                exact.or_else(|| all.iter().find(|c| c.is_written(text))).map(|c| c.value.clone())
            }
            Kind::Dice if let Some(plain) = DiceSum::with_plain_sides(text) => {
                let message = format!("{}: {} can be read in two ways.", self.label, quoted(text));
                let hint = format!(
                    "For one die with that many sides, write {plain}. Tens and units must be written in the script."
                );
                return Err(self.problem(message).hint(hint));
            }
            Kind::Dice => text.parse::<DiceSum>().ok().map(|dice| Value::Text(dice.to_string())),
            Kind::Rolls => (text.chars().count() <= MAX_ROLLS_CHARS)
                .then(|| Value::Text(join_rolls(&split_rolls(text)))),
            Kind::Flag => flag(text).map(Value::Flag),
            Kind::Name => is_a_line(text, 1..=MAX_NAME_CHARS).then(|| text.into()),
            Kind::Text => is_a_line(text, 0..=MAX_TEXT_CHARS).then(|| text.into()),
            // Its list checks its rows. Trimming would change their numbers.
            Kind::List => return Ok(Value::Text(given.to_string())),
        };
        value.ok_or_else(|| {
            let given = match given {
                _ if text.is_empty() => "blank".to_owned(),
                Value::Number(_) if text.len() < 20 => text.to_owned(),
                _ => quoted(text),
            };
            self.problem(format!("{} must be {}, not {given}.", self.label, self.kind.legal()))
        })
    }

    fn number(&self, given: &Value, min: f64, max: f64) -> Result<Option<Value>, Problem> {
        let whole = matches!(self.kind, Kind::Whole { .. });
        let number = match given {
            Value::Text(text) => match read_within(text, whole, max) {
                Err(BadNumber::Ambiguous) => {
                    let message = format!(
                        "{}: {} can be read in more than one way.",
                        self.label,
                        quoted(text)
                    );
                    return Err(self.problem(message).hint("Write it with no separators."));
                }
                read => read.ok(),
            },
            other => other.number(),
        };
        let legal = |n: &f64| (min..=max).contains(n) && (!whole || n.fract() == 0.0);
        Ok(number.filter(legal).map(Value::Number))
    }

    fn problem(&self, message: String) -> Problem {
        Problem::new(message).at(&self.key)
    }
}

fn flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

fn is_a_line(text: &str, lengths: RangeInclusive<usize>) -> bool {
    // These are illegal in XML, or reverse the sentence that the name is put in.
    let unprintable = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    lengths.contains(&text.chars().count()) && !text.contains(unprintable)
}
