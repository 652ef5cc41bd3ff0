//! The figures that a source prints, beside ours.

use serde::{Deserialize, Serialize};

use crate::words::{number, percent};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Published {
    pub label: String,
    pub of: Quantity,
    /// As the source has it.
    pub printed: String,
    /// The least and the most that it could stand for. A chance runs from 0 to 1.
    pub(crate) means: (f64, f64),
}

/// Something that we can compute, by its key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Quantity {
    /// Of one outcome, or of any of several: `a+gave-way`.
    Chance(String),
    Mean(String),
    Derived(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checked {
    /// The id of the preset that it belongs to.
    pub preset: String,
    pub published: Published,
    pub ours: f64,
    /// The figure with its margin, where it was rolled.
    pub rolled: Option<String>,
}

impl Checked {
    pub fn ours_in_words(&self) -> String {
        match self.published.of {
            _ if let Some(rolled) = &self.rolled => rolled.clone(),
            Quantity::Chance(_) => percent(self.ours),
            _ => number(self.ours),
        }
    }

    pub fn agrees(&self) -> bool {
        let (least, most) = self.published.means;
        let slack = 1e-9 * self.ours.abs().max(1.0);
        (least - slack..=most + slack).contains(&self.ours)
    }
}
