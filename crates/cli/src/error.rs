//! What goes to standard error, and the exit code.

use std::process::ExitCode;

use sandtable_report::Failure;
use sandtable_scenario::Pick;
use sandtable_words::{Problem, quoted};
use unicode_width::UnicodeWidthStr;

use crate::output::remark;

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

/// A script's mistake goes under its line, with carets.
pub(crate) fn in_place(problem: &Problem) -> String {
    /// Of a very long line, this much is shown on each side of the place.
    const REACH: usize = 100;
    let Some(excerpt) = &problem.excerpt else { return problem.to_string() };
    let printable = |c: char| {
        if c == '\t' {
            "    ".to_owned()
        } else if c.is_control() {
            " ".to_owned()
        } else {
            c.to_string()
        }
    };
    let part = |from: usize, count: usize| {
        excerpt.text.chars().skip(from).take(count).map(printable).collect::<String>()
    };
    let (start, width) = (excerpt.column as usize - 1, (excerpt.width as usize).min(REACH));
    let (before, marked) =
        (part(start.saturating_sub(REACH), start.min(REACH)), part(start, width));
    let (number, hint) =
        (excerpt.line.to_string(), problem.hint.as_ref().map(|hint| format!("\nhint: {hint}")));
    format!(
        "{}\n{number} | {before}{marked}{}\n{} | {}{}{}",
        problem.message,
        part(start + width, REACH),
        " ".repeat(number.len()),
        " ".repeat(before.width()),
        "^".repeat(marked.width().max(1)),
        hint.unwrap_or_default()
    )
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
