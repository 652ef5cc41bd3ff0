//! What is asked: values, forms, lists, links and scenario files.

mod about;
mod aim;
mod dice_sum;
mod effort;
mod field;
mod focus;
mod form;
mod link;
mod list;
mod map;
mod measure;
mod outcome;
mod pick;
mod published;
mod rates;
mod rolls;
mod scenario;
mod scenario_file;
mod setup;
mod side;
mod starter;
mod strict;
mod study;
mod value;

pub use about::{About, Catalog, Example, Preset, Rule, Ruleset};
pub use aim::{Aim, Play, Target};
pub use dice_sum::{DiceSum, DiceTerm};
pub use effort::Effort;
pub use field::{Choice, Field, Kind, Listed, Mark, Place, ValueTable};
pub use focus::{Focus, Quantity};
pub use form::{Declaration, Form, Row, read_roster};
pub use link::{Embed, Link, View};
pub use list::stats::unit_of_length;
pub use list::{Candidate, Force, Imported, List, Matched, Roster, Sheet, id_from};
pub use map::{Feature, Ground, Map, Pose, Stand, Symbol};
pub use measure::{Matrix, Measure, Scale};
pub use outcome::{Outcome, Tone};
pub use pick::{Ending, Moves, Pick, Span};
pub use published::Published;
pub use rates::{Rate, Rates};
pub use rolls::{MAX_ROLLS, join_rolls, split_rolls};
pub use scenario::{RUNS, SEED, Scenario};
pub use scenario_file::Saved;
pub use setup::{Derived, Setup, Written};
pub use side::Side;
pub use starter::{army_script, start_a_script};
pub use study::{MAX_PROFILES, MAX_VARIANTS, Named, Study};
pub use value::{Value, Values};

/// The version of the dice stream. A seed gives the same trials for as long as this stays.
pub const ENGINE: u32 = 2;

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
