//! What whole battles share: a measured table, terrain, movement, objectives and commanders.
//!
//! A ruleset keeps its own sequence of play and its own dice. It asks [`decide`] what a unit's
//! commander wants, and changes the [`Field`] through methods that also tell the replay.

mod about;
mod actions;
mod columns;
mod commander;
mod deploy;
mod field;
mod geometry;
mod index;
mod movement;
mod moves;
mod muster;
mod reports;
mod score;
mod sight;
mod story;
mod table;
mod terrain;
mod unit;
mod values;
mod victory;

pub use about::{COMMANDERS, Ready, TABLE, VICTORY};
pub use columns::{choice_column, chosen, whole_column};
pub use commander::{Intent, Judgement, best_target, chance_of_lead, decide};
pub use field::Field;
pub use geometry::Point;
pub use moves::{Charge, March};
pub use muster::{Muster, Recruit};
pub use sandtable_scenario::Symbol as Arm;
pub use table::Table;
pub use terrain::Effects;
pub use unit::{Gait, Id, Order, Profile, Rough, Turning, Unit};
pub use values::{Conventions, length};
