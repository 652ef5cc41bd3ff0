//! The designer's questions. Each plans the scenarios that it needs, and says what their answers mean.
//!
//! It runs no rules itself, so the page and the command line share it, with workers or with threads.

mod axis;
mod balance;
mod compare;
mod gauge;
mod ladder;
mod playtests;
mod probe;
mod sensitivity;
mod survey;
mod sweep;

pub use axis::{Axis, AxisKind, Stop, profile_fields};
pub use balance::{Balance, Balanced, Goal, Tried, read_chance};
pub use compare::{Compare, Comparison, Difference};
pub use gauge::{Change, Estimate, Gauge};
pub use ladder::unit_step;
pub use playtests::{
    Averaged, Check, Checks, Column, Counted, Group, MAX_RESULTS_BYTES, Results, Role, Source,
    SourceCheck, Verdict, blank_sheet, games_to_notice, read_results,
};
pub use probe::{Keep, Point, Probe};
pub use sensitivity::{Effect, Effects, Gap, Sensitivity};
pub use survey::{Basis, Found, Inquiry, Survey};
pub use sweep::{Sweep, Swept};
