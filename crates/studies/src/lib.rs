//! The designer's questions. Each plans the scenarios that it needs, and says what their answers mean.
//!
//! It runs no rules itself, so the page and the command line share it, with workers or with threads.

mod axis;
mod balance;
mod compare;
mod metric;
mod playtests;
mod prices;
mod rivals;
mod rounds;
mod scenario_batch;
mod sensitivity;
mod strongest;
mod study_run;
mod sweep;
mod value_grid;

pub use axis::{Axis, AxisKind, Stop, profile_fields};
pub use balance::{Balance, Balanced, Goal, Tried, read_chance};
pub use compare::{Compare, Comparison, Difference};
pub use metric::{Change, Estimate, Metric};
pub use playtests::{
    Averaged, Check, Checks, Column, Counted, Group, MAX_RESULTS_BYTES, PlaytestSource, Results,
    Role, SourceCheck, Verdict, blank_sheet, games_to_notice, read_results,
};
pub use prices::{Counter, MAX_PRICED, Pair, Price, Priced, Prices, Worth};
pub use scenario_batch::{Keep, Point, ScenarioBatch};
pub use sensitivity::{Effect, Gap, Sensitivities, Sensitivity};
pub use strongest::{Strongest, StrongestArmy};
pub use study_run::{Basis, Found, StudyPlan, StudyRun};
pub use sweep::{Sweep, Swept};
pub use value_grid::unit_step;
