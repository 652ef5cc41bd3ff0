//! What a ruleset says of itself, whatever the values.

use serde::{Deserialize, Serialize};

use crate::words::{number, percent};
use crate::{Mark, Scenario, Value, Values};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruleset {
    pub id: String,
    pub title: String,
    pub designer: String,
    /// Where the rules were published.
    pub source: String,
    /// What it models, in a line.
    pub summary: String,
    pub experiments: Vec<About>,
}

/// One experiment: a question that a designer asks of a ruleset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct About {
    /// `ruleset/experiment`.
    pub id: String,
    pub question: String,
    pub rules: Vec<Rule>,
    pub notes: Vec<String>,
    pub presets: Vec<Preset>,
}

/// A rule in our own words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub mark: Mark,
    pub text: String,
}

impl Rule {
    pub fn new(mark: Mark, text: &str) -> Self {
        Self { mark, text: text.to_owned() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preset {
    pub id: String,
    pub title: String,
    /// Says why, wherever a published figure differs from ours.
    pub note: String,
    /// Only those that differ from the defaults.
    pub values: Values,
    /// Makes it one trial, played with these dice.
    pub dice: Option<String>,
    pub published: Vec<Published>,
}

impl Preset {
    pub fn new(id: &str, title: &str, note: &str) -> Self {
        let [id, title, note] = [id, title, note].map(str::to_owned);
        Self { id, title, note, values: Values::new(), dice: None, published: vec![] }
    }

    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.values.insert(key.to_owned(), value.into());
        self
    }

    pub fn dice(self, dice: &str) -> Self {
        Self { dice: Some(dice.to_owned()), ..self }
    }

    /// The source prints `printed` for this quantity, rounded by up to `rounding`.
    pub fn prints(mut self, label: &str, of: Quantity, printed: f64, rounding: f64) -> Self {
        self.published.push(Published { label: label.to_owned(), of, printed, rounding });
        self
    }

    pub fn scenario(&self, experiment: &str) -> Scenario {
        let mut scenario = Scenario::new(experiment);
        scenario.values = self.values.clone();
        scenario
    }
}

/// A figure that the source prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Published {
    pub label: String,
    pub of: Quantity,
    /// A chance runs from 0 to 1.
    pub printed: f64,
    pub rounding: f64,
}

/// Something that we can compute, by its key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Quantity {
    Chance(String),
    Mean(String),
    Derived(String),
}

/// A published figure beside ours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checked {
    /// The id of the preset that it belongs to.
    pub preset: String,
    pub published: Published,
    pub ours: f64,
}

impl Checked {
    /// The printed figure and ours, as a reader should see them.
    pub fn figures(&self) -> (String, String) {
        let printed = self.published.printed;
        match self.published.of {
            Quantity::Chance(_) => (format!("{}%", number(printed * 100.0)), percent(self.ours)),
            _ if printed.fract() == 0.0 => (number(printed), number(self.ours)),
            _ => (printed.to_string(), number(self.ours)),
        }
    }

    pub fn agrees(&self) -> bool {
        let Published { printed, rounding, .. } = self.published;
        (self.ours - printed).abs() <= rounding + 1e-9 * printed.abs().max(1.0)
    }
}
