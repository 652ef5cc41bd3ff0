//! What the page asks of a worker, and what comes back.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Checked, Example, Matching, Pick, Problem, Report, Results, Ruleset, Scenario, Setup, Span,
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
    /// Reads the file of results that comes with the job.
    Read(Scenario, Matching),
}

/// Some of a study's scenarios. Each is solved if it can be, and else rolled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    pub scenarios: Vec<Scenario>,
    pub keep: Keep,
    /// Rolls even what could be solved.
    pub must_roll: bool,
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
    Read(Results),
    Listed(String),
    Transcribed(Scenario),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    /// The question was wrong.
    Input(Vec<Problem>),
    /// The solver met a limit, which the text names. Sampling still works.
    TooBig(String),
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
    /// The first message: the worker has loaded, and knows these rulesets and this gallery.
    Ready(Vec<Ruleset>, Vec<Example>),
    /// A long job is still going.
    Working,
    /// `ms` is the time spent on the job itself.
    Done { id: u32, ms: f64, result: Result<Reply, Failure> },
}
