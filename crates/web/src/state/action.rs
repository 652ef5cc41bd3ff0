//! What goes into the reducer, and what it asks of the browser.

use sandtable_runtime::{Command, FileReply, FromWorker, WorkerId};
use sandtable_scenario::{Ending, Link, Moves, Preset, Study, Values, View};
use sandtable_words::Problem;

use super::{ChartMode, Edit, File, FileEffect, ListEdit, Notes, Part, Planner, SourceEdit, Stage};

pub(crate) enum Action {
    /// The address changed, to this fragment.
    Arrived(String),
    /// Goes to a link that did not come by the address bar.
    Open(Box<Link>),
    /// Answers a link that may have been cut short, without the value that has this key.
    TrustLink(Option<String>),
    Edit(String, Edit),
    /// A spell of typing is over, so the next edit is a new history entry.
    EndGesture,
    /// Sets several values at once, as a drag on the map does.
    Place(Vec<(String, f64)>),
    /// Moves the units of the row with this key so far right and up from where they are drawn.
    MoveRow(String, [f64; 2]),
    /// Gives each copy in the row with this key a row of its own.
    SplitRow(String),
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
    /// Opens an example in the editor, and keeps a way back to the script that was there.
    TryExample(String),
    /// The script's new text.
    Write(String),
    /// The same, from a fix that was on offer.
    Mend(String),
    SaveScript,
    /// Replaces all the values.
    Load(Values),
    /// Changes the study. Edits that are typed share a history entry.
    Study {
        edit: Box<dyn FnOnce(&mut Study)>,
        is_typed: bool,
    },
    StopStudy,
    ResumeStudy,
    /// Playtest files, each with its name.
    AddSources(Vec<(String, File)>),
    EditSource(u32, SourceEdit),
    /// The sources that the browser has kept.
    SourcesFetched(Vec<(Notes, File)>),
    SourceRead(Result<FileReply, Problem>),
    Show(View),
    /// The step at which the replay has come to rest.
    ShowStep(usize),
    /// The reader's game, with all their moves so far.
    Play(Moves),
    /// Shows a trial that ended this way.
    ShowEnding(Ending),
    SetChartMode(String, ChartMode),
    Stop,
    /// Goes on with a stopped batch, or starts again after a worker failed.
    Resume,
    ListTrials,
    /// Shows a notice, or takes it away.
    Notify(Option<String>),
    /// Fetches a late part of the page, even one that has failed before.
    Fetch(Part),
    Fetched(Part, Stage),
    /// Comes with the studies' part, which holds their code.
    UsePlanner(Planner),
    Heard(WorkerId, FromWorker),
    WorkerFailed(String),
    Tick,
}

impl Action {
    pub(super) fn changes_a_value(&self) -> bool {
        matches!(
            self,
            Self::Edit(..)
                | Self::Place(_)
                | Self::MoveRow(..)
                | Self::EditList(..)
                | Self::Reset(_)
                | Self::Write(_)
        )
    }
}

#[derive(Debug, PartialEq)]
pub(crate) enum Effect {
    Pool(Command),
    Fetch(Part),
    Playtests(FileEffect),
    /// Opens this fragment in the whole page, beside an embed.
    OpenWhole(String),
    Push(String),
    Replace(String),
    /// The script as it was last typed, and the draft that it is an edit of, if any.
    KeepDraft {
        text: String,
        was: Option<String>,
    },
    Save {
        title: String,
        extension: &'static str,
        text: String,
    },
}
