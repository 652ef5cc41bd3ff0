//! What goes to standard error, and the exit code.

use std::process::ExitCode;

use sandtable_report::Failure;
use sandtable_scenario::Pick;
use sandtable_words::{Problem, quoted};

use crate::messages::{in_place, remark};

pub(crate) enum Error {
    /// The question has no answer as it stands.
    Question(Failure),
    /// The answer could not be delivered.
    Output(String),
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::Question(failure)
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Question(problem.into())
    }
}

impl Error {
    pub(crate) fn report(self) -> ExitCode {
        let (lines, code) = match self {
            Self::Output(message) => (vec![message], 1),
            Self::Question(Failure::Input(problems)) => (problems.iter().map(keyed).collect(), 2),
            Self::Question(failure) => (vec![format!("{failure}{}", remedy(&failure))], 2),
        };
        lines.iter().for_each(|line| remark("error", line));
        ExitCode::from(code)
    }
}

fn keyed(problem: &Problem) -> String {
    match &problem.key {
        Some(key) if !problem.message.contains(&quoted(key)) => format!("{key}: {problem}"),
        _ => in_place(problem),
    }
}

fn remedy(failure: &Failure) -> String {
    match failure {
        Failure::TooBig(_) | Failure::Withdrawn(_) => {
            " `run` without --exact samples it instead.".to_owned()
        }
        Failure::Fault { replay: Some(Pick::Trial(trial)), .. } => {
            format!(" See it with `replay --trial {trial}`.")
        }
        Failure::Fault { replay: Some(Pick::Dice(dice)), .. } => {
            format!(" See it with `replay --dice '{dice}'`.")
        }
        _ => String::new(),
    }
}
