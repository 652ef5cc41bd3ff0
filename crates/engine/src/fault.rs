//! What rules return when they cannot go on.

use sandtable_report::Failure;
use sandtable_scenario::Pick;

/// The rules could not go on. It is reported, never averaged away.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault(Box<(String, Option<u32>)>);

impl Fault {
    /// The message is a clause that follows "The rules failed:".
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new((message.into(), None)))
    }

    /// For rules with a source text. The clause follows "on line 3,".
    #[cold]
    pub fn on_line(line: u32, clause: &str) -> Self {
        Self(Box::new((format!("on line {line}, {clause}"), Some(line))))
    }

    /// With a sentence after it, which has no full stop.
    #[cold]
    pub fn noting(mut self, note: &str) -> Self {
        self.0.0 = format!("{}. {note}", self.0.0);
        self
    }

    pub(crate) fn message(self) -> String {
        self.0.0
    }

    pub(crate) fn aimless() -> Self {
        Self::new("a side has a choice, but the rules do not say how it is made")
    }

    pub(crate) fn endless() -> Self {
        Self::new("a turn never ends")
    }

    pub(crate) fn failure(self, replay: Option<Pick>) -> Failure {
        let (message, line) = *self.0;
        Failure::Fault { message, line, replay }
    }
}
