//! What the page wants a worker's job for.

use sandtable_scenario::Span;

pub(super) type Pool = sandtable_runtime::Pool<Purpose>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Describe,
    Solve,
    Roll(Span),
    Replay,
    Advise,
    CheckPublished,
    ListTrials,
    /// A built-in experiment as a script, for the editor.
    Transcribe,
    /// A script with the form's values as its defaults, for a file.
    SaveScript,
    /// A study's scenarios, from this one on.
    Study(usize),
}

impl Purpose {
    pub(super) fn is_roll(self) -> bool {
        matches!(self, Self::Roll(_))
    }

    pub(super) fn is_study(self) -> bool {
        matches!(self, Self::Study(_))
    }
}
