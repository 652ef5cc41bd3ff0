//! A figure that a source prints, beside ours.

use sandtable_scenario::{Published, Quantity};
use sandtable_words::{number, percent};
use serde::{Deserialize, Serialize};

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
