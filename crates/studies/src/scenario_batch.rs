//! Some of a study's scenarios, as one job for a worker, and their answers.

use sandtable_report::Report;
use sandtable_scenario::{Effort, Scenario, Setup};
use serde::{Deserialize, Serialize};

/// Some of a study's scenarios.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScenarioBatch {
    pub scenarios: Vec<Scenario>,
    pub keep: Keep,
    pub effort: Effort,
}

/// How much of each answer a study needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Keep {
    #[default]
    Means,
    Distributions,
    /// The setup too.
    Everything,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub report: Report,
    pub setup: Option<Box<Setup>>,
    /// Whether it was rolled because a batch contradicted its exact answer.
    pub is_withdrawn: bool,
}
