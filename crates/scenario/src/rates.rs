//! Shares that are worked out from measures, such as the Routs among the battles at one kind of site.

use serde::{Deserialize, Serialize};

/// Rates that are charted together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rates {
    pub key: String,
    pub title: String,
    pub note: String,
    /// What the designer aims for, from 0 to 1.
    pub band: Option<(f64, f64)>,
    pub rows: Vec<Rate>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rate {
    pub label: String,
    /// The measure that counts how often something happened.
    pub of: String,
    /// The measure that counts its chances to happen. `None` is once in each trial.
    pub out_of: Option<String>,
}
