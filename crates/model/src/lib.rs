//! The plain data that the engine, the page and the command line pass to each other.

mod about;
mod arrange;
mod batch;
mod contradiction;
pub mod csv;
mod dice_list;
mod dice_sum;
mod field;
mod figure;
mod form;
pub mod grammar;
mod headline;
mod histogram;
mod interval;
mod job;
mod link;
mod list;
mod map;
mod measure;
mod noun;
mod number;
mod outcome;
mod playtest;
mod post;
mod problem;
mod published;
mod rates;
pub mod reading;
mod report;
mod roll_call;
mod scenario;
mod scenario_file;
mod setup;
mod side;
mod story;
mod strict;
mod study;
mod tally;

mod value;
pub mod words;

pub use about::{About, Example, Preset, Rule, Ruleset};
pub use arrange::Arrange;
pub use batch::{Batch, Span};
pub use contradiction::contradiction;
pub use dice_list::{DiceList, Entry};
pub use dice_sum::DiceSum;
pub use field::{Choice, Field, Kind, Listed, Mark, Place, Table};
pub use figure::Figure;
pub use form::{Declaration, Form};
pub use headline::{Focus, Headline};
pub use histogram::{Cell, Histogram, Weight};
pub use interval::Z;
pub use job::{
    Effort, Failure, FileJob, FileReply, FromWorker, Job, Keep, Point, Probe, Reply, ToWorker,
};
pub use link::{Embed, Link, View};
pub use list::{Imported, List, Row, Sheet};
pub use map::{Feature, Ground, Map, Piece, Pose, Scene, Stand, Status, Stroke, Symbol};
pub use measure::{Matrix, Measure, Scale};
pub use noun::Noun;
pub use number::read_number;
pub use outcome::{Outcome, Tone};
pub use playtest::{Column, Group, Log, Logged, MAX_RESULTS_BYTES, Results, Role, Skipped};
pub use post::{Markup, Post, escape_html};
pub use problem::{Excerpt, Fix, Problem, nearest};
pub use published::{Checked, Published, Quantity};
pub use rates::{Rate, Rates};
pub use report::{Breaks, Chance, Method, Percentiles, Report, Solution, Spread};
pub use roll_call::RollCall;
pub use scenario::{RUNS, SEED, Scenario};
pub use scenario_file::Saved;
pub use setup::{Derived, Setup, Written};
pub use side::Side;
pub use story::{CardRow, Ending, Event, Look, Pick, Roll, ShownCard, Story};
pub use study::{MAX_PROFILES, MAX_VARIANTS, Named, Study};
pub use tally::{Count, Tally};
pub use value::{Value, Values};

/// The version of the dice stream. A seed gives the same trials for as long as this stays.
pub const ENGINE: u32 = 1;

/// The version of scenario files and links.
const FORMAT: u32 = 1;

/// The size of the largest scenario file or link.
pub const MAX_SCENARIO_BYTES: usize = 256 * 1024;

/// The size of the largest script.
pub const MAX_SCRIPT_BYTES: usize = 64 * 1024;

/// The highest turn limit.
pub const MAX_TURNS: u32 = 100_000;

/// The size of the largest batch.
pub const MAX_RUNS: u32 = 1_000_000_000;

/// The most single trials that are listed in one file.
pub const MAX_LISTED_TRIALS: u32 = 1_000_000;
