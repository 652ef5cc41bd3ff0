//! What the page asks of a worker, and what comes back.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::reading::Answer;
use crate::{
    Checked, Example, Imported, Pick, Problem, Report, Results, Ruleset, Scenario, Setup, Span,
    Story, Tally,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    Describe(Scenario),
    Solve(Scenario),
    Roll(Scenario, Span),
    Replay(Scenario, Pick),
    /// Computes our side of the published figures of the experiment with this id.
    CheckPublished(String),
    Probe(Probe),
    /// Turns a built-in experiment and its values into a script.
    Transcribe(Scenario),
    /// Lists the batch's trials as CSV.
    ListTrials(Scenario),
}

impl Job {
    /// Whether it is one of many small parts, whose order does not matter.
    pub fn is_for_any_worker(&self) -> bool {
        matches!(self, Self::Roll(..))
            || matches!(self, Self::Probe(probe) if !probe.effort.is_large())
    }

    pub fn may_solve(&self) -> bool {
        matches!(self, Self::Solve(_) | Self::Replay(_, Pick::Ending(_)) | Self::Probe(_))
    }
}

/// What is asked of the program that reads files. The file travels beside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FileJob {
    /// The text of a file of up to this many bytes.
    Text(u32),
    Results(Box<Setup>, Vec<Answer>),
    /// The list with this key.
    List(Box<Setup>, String, Vec<Answer>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FileReply {
    /// With the name of its encoding.
    Text(String, String),
    Results(Box<Results>),
    List(Box<Imported>),
}

/// Some of a study's scenarios.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    pub scenarios: Vec<Scenario>,
    pub keep: Keep,
    pub effort: Effort,
}

/// How hard a probe tries to solve each scenario before it rolls it instead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effort {
    None,
    /// For a study in which a larger effort has failed.
    Quick,
    /// As much as many workers can make at once. If that is not enough, the probe stops there.
    Modest,
    /// As much as a study of many scenarios may make, on one at a time.
    Large,
    /// The solver's own limits.
    Full,
}

impl Effort {
    pub fn is_large(self) -> bool {
        matches!(self, Self::Large | Self::Full)
    }

    /// The solver's steps, and its megabytes.
    pub fn limits(self) -> (u64, usize) {
        match self {
            Self::None | Self::Quick => (4_000_000, 4),
            Self::Modest => (150_000_000, 16),
            Self::Large => (600_000_000, 128),
            Self::Full => (600_000_000, 256),
        }
    }
}

/// How much of each answer a study needs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Keep {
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Described(Box<Setup>),
    Solved(Box<Report>),
    Rolled(Tally),
    Replayed(Box<Story>),
    Checked(Vec<Checked>),
    /// A scenario with no answer has the reason.
    Probed(Vec<Result<Point, String>>),

    Listed(String),
    Transcribed(Scenario),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    /// The question was wrong.
    Input(Vec<Problem>),
    /// The solver met a limit, which the text names. Sampling still works.
    TooBig(String),
    /// A batch contradicted the exact answer, as the text says. Sampling still works.
    Withdrawn(String),
    /// The rules went wrong, in a trial that can be replayed if one is known. A script has a `line`.
    Fault { message: String, line: Option<u32>, replay: Option<Pick> },
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Input(vec![problem])
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Input(problems) => {
                let each: Vec<_> = problems.iter().map(Problem::to_string).collect();
                f.write_str(&each.join(" "))
            }
            Self::TooBig(why) => write!(f, "This cannot be solved exactly: {why}."),
            Self::Withdrawn(why) => write!(
                f,
                "The exact answer is withdrawn: {why}. Luck cannot explain that, so it is a fault in Sandtable."
            ),
            Self::Fault { message, .. } => write!(f, "The rules failed: {message}."),
        }
    }
}

impl std::error::Error for Failure {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToWorker {
    Start { id: u32, job: Box<Job> },
    Cancel { id: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FromWorker {
    /// More of the worker's code has arrived.
    Loading,
    /// The worker has loaded, and knows these rulesets and this gallery.
    Ready(Vec<Ruleset>, Vec<Example>),
    /// A long job is still going.
    Working,
    /// Its memory has grown to this many megabytes.
    Holds(u32),
    /// `ms` is the time spent on the job itself.
    Done { id: u32, ms: f64, result: Result<Reply, Failure> },
}
