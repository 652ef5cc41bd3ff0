//! Why a scenario has no answer.

use std::fmt;

use sandtable_scenario::Pick;
use sandtable_words::Problem;
use serde::{Deserialize, Serialize};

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
        Self::Input(problem.with_the_rest())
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
