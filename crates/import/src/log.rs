//! What a ruleset provides to read the output of its game's own program.

use serde::{Deserialize, Serialize};

/// Reads the text that a game's own program prints.
pub trait Log {
    /// Whether a line shows a text to be such a log.
    fn knows(&self, line: &str) -> bool;

    /// Reads the line of this number. `None` is the end of the text.
    fn read(&mut self, line: Option<(u32, &str)>) -> Option<Result<Logged, Skipped>>;
}

/// One trial of a log, in the order of the declarations.
#[derive(Clone, Debug, PartialEq)]
pub struct Logged {
    pub outcome: usize,
    pub measures: Vec<Option<i64>>,
}

/// A line that gives no trial, with the reason.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    pub line: u32,
    pub why: String,
}
