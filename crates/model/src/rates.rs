//! Shares that are worked out from measures, such as the Routs among the battles at one kind of site.

use crate::Figure;
use serde::{Deserialize, Serialize};

use crate::Report;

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

impl Rate {
    /// `None` where it had no chance. The margin takes the chances within one trial as independent.
    pub fn read(&self, report: &Report) -> Option<(f64, Figure)> {
        let mean = |key: &String| report.measures.get(key).map(|spread| spread.mean);
        let chances =
            self.out_of.as_ref().map_or(Some(1.0), mean).filter(|chances| *chances > 0.0)?;
        let (share, seen) = (
            mean(&self.of)? / chances,
            report.runs.map(|runs| (f64::from(runs) * chances).round() as u32),
        );
        Some((share, Figure::share(seen, share, None)))
    }
}
