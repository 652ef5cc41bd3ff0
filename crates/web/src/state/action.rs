//! What goes into the reducer, and what it asks of the browser.

use sandtable_model::{Ending, FromWorker, Link, Preset, Study, ToWorker, Values, View};

use super::{ChartMode, Edit, File, ListEdit, SourceEdit};

pub(crate) enum Action {
    /// The address changed, to this fragment.
    Arrived(String),
    /// Goes to a link that did not come by the address bar.
    Open(Box<Link>),
    Edit(String, Edit),
    /// A spell of typing is over, so the next edit is a new history entry.
    EndGesture,
    /// Sets several values at once, as a drag on the map does.
    Place(Vec<(String, f64)>),
    /// Changes the rows of the list with this key.
    EditList(String, ListEdit),
    Reset(Vec<String>),
    ResetAll,
    UsePreset(Preset),
    OpenEditor,
    CloseEditor,
    /// The editor was open on this history entry.
    ReopenEditor,
    /// Opens a script in the editor.
    EditScript(Box<Link>),
    /// The script's new text.
    Write(String),
    /// Replaces all the values.
    Load(Values),
    /// Changes the study. Edits that are typed share a history entry.
    Study {
        edit: Box<dyn FnOnce(&mut Study)>,
        is_typed: bool,
    },
    StopStudy,
    ResumeStudy,
    TypeResults(String),
    AddSource(String, File),
    EditSource(u32, SourceEdit),
    Show(View),
    /// Shows a trial that ended this way.
    ShowEnding(Ending),
    SetChartMode(String, ChartMode),
    Stop,
    /// Goes on with a stopped batch, or starts again after a worker failed.
    Resume,
    ListTrials,
    DismissNotice,
    Heard(usize, FromWorker),
    WorkerFailed(String),
    Tick,
}

impl Action {
    pub(super) fn changes_a_value(&self) -> bool {
        matches!(
            self,
            Self::Edit(..) | Self::Place(_) | Self::EditList(..) | Self::Reset(_) | Self::Write(_)
        )
    }
}

#[derive(Debug, PartialEq)]
pub(crate) enum Effect {
    Spawn,
    Send(usize, ToWorker, Option<File>),
    TerminateAll,
    Push(String),
    Replace(String),
    /// The script as it was last typed, for the next visit.
    KeepDraft {
        text: String,
        was: String,
    },
    /// The batch's trials, as CSV.
    SaveTrials(String),
}
