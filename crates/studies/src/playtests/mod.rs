//! Playtests: reads what testers sent, and holds it to what the rules predict.

mod check;
mod reader;
mod results;

pub use check::{
    Averaged, Check, Checks, Counted, PlaytestSource, SourceCheck, Verdict, blank_sheet,
    games_to_notice,
};
pub use reader::read_results;
pub use results::{Column, Group, MAX_RESULTS_BYTES, Results, Role};
