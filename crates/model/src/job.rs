//! What the page asks of a worker, and what comes back.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Checked, Pick, Problem, Report, Ruleset, Scenario, Setup, Span, Story, Tally};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    Describe(Scenario),
    Solve(Scenario),
    Roll(Scenario, Span),
    Replay(Scenario, Pick),
    /// Computes our side of the published figures of the experiment with this id.
    CheckPublished(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Described(Box<Setup>),
    Solved(Box<Report>),
    Rolled(Tally),
    Replayed(Box<Story>),
    Checked(Vec<Checked>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    /// The question was wrong.
    Input(Vec<Problem>),
    /// The solver met a limit, which the text names. Sampling still works.
    TooBig(String),
    /// The rules went wrong, in a trial that can be replayed if one is known.
    Fault { message: String, replay: Option<Pick> },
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
    /// The first message: the worker has loaded, and knows these rulesets.
    Ready(Vec<Ruleset>),
    /// A long job is still going.
    Working,
    /// `ms` is the time spent on the job itself.
    Done { id: u32, ms: f64, result: Result<Reply, Failure> },
}
