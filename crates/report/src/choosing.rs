//! One choice in a replay.

use sandtable_words::grammar::does;
use sandtable_words::{capitalised, quoted};
use serde::{Deserialize, Serialize};

use crate::Stakes;

/// As many options' worths as a sentence can hold.
const MOST_TOLD: usize = 8;
/// Less than this is rounding, and no mistake.
pub(crate) const NOTHING: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choosing {
    pub label: String,
    /// The values that still matter, in words.
    pub position: String,
    pub options: Vec<String>,
    /// For each option, the aim's value after it. It is empty while the reader has yet to choose.
    pub worths: Vec<f64>,
    /// Whether those come from a look-ahead.
    pub are_estimates: bool,
    /// The option's place. `None` while the reader has yet to choose.
    pub taken: Option<usize>,
    pub by: Chooser,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Chooser {
    Best,
    LookAhead,
    Random,
    First,
    Reader,
}

impl Choosing {
    /// Its label, or a question that will do for any.
    pub fn question(&self) -> &str {
        if self.label.is_empty() { "Which option?" } else { &self.label }
    }

    /// The options' places, the best for the chooser first.
    fn ranked(&self, Stakes { aim, side, .. }: Stakes) -> Vec<usize> {
        let places = Vec::from_iter(0..self.worths.len());
        crate::ranking::ranked(&places, |at| -aim.sign(side) * self.worths[*at])
    }

    /// A better option than the one taken, and how much better, if there was one.
    pub fn mistake(&self, stakes: Stakes) -> Option<(&str, f64)> {
        let best = *self.ranked(stakes).first()?;
        let cost = (self.worths[best] - self.worths[self.taken?]).abs();
        (cost > NOTHING).then_some((&self.options[best], cost))
    }

    pub fn in_words(&self, stakes: Stakes) -> String {
        let label = match self.label.chars().last() {
            None => String::new(),
            Some(last) => {
                format!("{}{} ", self.label, if ".?!:".contains(last) { "" } else { ":" })
            }
        };
        let Some(taken) = self.taken.map(|at| quoted(&self.options[at])) else {
            return format!("{label}It is your choice.");
        };
        let deed = match self.by {
            _ if self.options.len() == 1 => return format!("{label}The only option is {taken}."),
            Chooser::Reader => format!("You choose {taken}"),
            Chooser::Random => does(&stakes.name(), &format!("chooses {taken} at random")),
            _ => does(&stakes.name(), &format!("chooses {taken}")),
        };
        let worth =
            |at: usize| format!("{} {}", quoted(&self.options[at]), stakes.figure(self.worths[at]));
        let worths = Vec::from_iter(self.ranked(stakes).into_iter().take(MOST_TOLD).map(worth));
        if worths.is_empty() {
            return format!("{label}{deed}.");
        }
        let rest = if self.worths.len() > MOST_TOLD { ", and others" } else { "" };
        let basis = if self.are_estimates { ", by look-ahead" } else { "" };
        format!(
            "{label}{deed}. {}{basis}: {}{rest}.",
            capitalised(&stakes.subject()),
            worths.join(", ")
        )
    }
}
