//! What the page asks of a worker, and what comes back.

use sandtable_import::reading::Answer;
use sandtable_report::{Advice, Checked, Failure, Report, Story, Tally};
use sandtable_scenario::{About, Imported, List, Pick, Scenario, Setup, Span};
use sandtable_studies::{Point, Results, ScenarioBatch};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    Describe(Scenario),
    Solve(Scenario),
    Roll(Scenario, Span),
    Replay(Scenario, Pick),
    /// Says what best play shows of the choices.
    Advise(Scenario),
    /// Computes our side of the published figures of the experiment with this id.
    CheckPublished(String),
    Study(ScenarioBatch),
    /// Writes a scenario's values into its script, as the defaults.
    Transcribe(Scenario),
    /// Lists the batch's trials as CSV.
    ListTrials(Scenario),
}

impl Job {
    pub fn scenarios(&self) -> &[Scenario] {
        match self {
            Self::Describe(it)
            | Self::Solve(it)
            | Self::Roll(it, _)
            | Self::Replay(it, _)
            | Self::Advise(it)
            | Self::Transcribe(it)
            | Self::ListTrials(it) => std::slice::from_ref(it),
            Self::Study(batch) => &batch.scenarios,
            Self::CheckPublished(_) => &[],
        }
    }
    /// Whether it is one of many small parts, whose order does not matter.
    pub fn is_for_any_worker(&self) -> bool {
        matches!(self, Self::Roll(..))
            || matches!(self, Self::Study(batch) if !batch.effort.is_large())
    }

    pub fn may_solve(&self) -> bool {
        matches!(
            self,
            Self::Solve(_) | Self::Advise(_) | Self::Replay(_, Pick::Ending(_)) | Self::Study(_)
        )
    }
}

/// What is asked of the program that reads files. The file travels beside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FileJob {
    /// The text of a file of up to this many bytes.
    Text(u32),
    Results(Box<Setup>, Vec<Answer>),
    /// Rows for a list, with the sides' names.
    List(Box<List>, [Option<String>; 2], Vec<Answer>),
    /// A roster that starts a script.
    Script(Vec<Answer>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FileReply {
    /// With the name of its encoding.
    Text(String, String),
    Results(Box<Results>),
    List(Box<Imported>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Described(Box<Setup>),
    Solved(Box<Report>),
    Rolled(Tally),
    Replayed(Box<Story>),
    Advised(Advice),
    Checked(Vec<Checked>),
    /// A scenario with no answer has the reason.
    Studied(Vec<Result<Point, String>>),

    Listed(String),
    Transcribed(Scenario),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToWorker {
    Start { id: u32, job: Box<Job> },
    Cancel { id: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FromWorker {
    /// More of the worker's code has arrived.
    Loading,
    /// The worker has loaded, and holds these experiments.
    Ready(Vec<About>),
    /// A long job is still going, and may say how far it has come.
    Working(Option<String>),
    /// Its memory has grown to this many megabytes.
    Holds(u32),
    /// `ms` is the time spent on the job itself.
    Done { id: u32, ms: f64, result: Result<Reply, Failure> },
}
