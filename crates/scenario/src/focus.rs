//! What an experiment's headline is about.

use serde::{Deserialize, Serialize};

/// Something that we can compute, by its key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Quantity {
    /// Of one outcome, or of any of several: `a+gave-way`.
    Chance(String),
    Mean(String),
    Derived(String),
}

/// What an experiment asks, where that is not who wins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Focus {
    pub of: Quantity,
    /// The words before the figure.
    pub lead: String,
}

impl Focus {
    /// "`lead` 61% of volleys." Several outcomes are written `a+gave-way`.
    pub fn chance(outcomes: &str, lead: &str) -> Self {
        Self { of: Quantity::Chance(outcomes.to_owned()), lead: lead.to_owned() }
    }

    /// "`lead` 571 hits, usually 558 to 584." For a yes-or-no, "`lead` 5% of games."
    pub fn mean(measure: &str, lead: &str) -> Self {
        Self { of: Quantity::Mean(measure.to_owned()), lead: lead.to_owned() }
    }
}
