//! Reads and checks a script: `syntax` makes a tree, and `check` resolves its names and types.
//!
//! This runs once for each edit, so the site builds it for size. `interpreter` plays the result.

pub mod battle;
mod check;
pub mod checked;
pub mod declared;
mod effects;
mod fraction;
mod independence;
pub mod limits;
mod mistake;
pub mod operations;
mod rolls;
mod script;
pub mod syntax;
mod transcribe;
pub mod types;
pub mod walk;
pub mod word;

pub use check::{FUNCTION_NAMES, METHODS, RosterReader, Rosters};
pub use fraction::as_fraction;
pub use rolls::Rolls;
pub use script::{Script, read, read_with};
pub use transcribe::transcribe;
