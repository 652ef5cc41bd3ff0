//! What whole battles share: a measured table, terrain, movement, objectives and commanders.
//!
//! A ruleset keeps its own sequence of play and its own dice. It asks [`decide`] what a unit's
//! commander wants, and changes the [`Battlefield`] through methods that also tell the replay.

mod about;
mod actions;
mod battlefield;
mod columns;
mod commander;
mod deployment;
mod geometry;
mod index;
mod movement;
mod moves;
mod placement;
mod reports;
mod score;
mod sight;
mod story;
mod tabletop;
mod terrain;
mod unit;
mod values;
mod victory;

pub use about::{COMMANDERS, Ready, TABLE, VICTORY};
pub use battlefield::Battlefield;
pub use columns::chosen;
pub use commander::{Intent, Judgement, best_target, chance_of_lead, decide};
pub use deployment::{Deployment, Recruit};
pub use geometry::Point;
pub use moves::{Charge, March};
pub use sandtable_scenario::Symbol as Arm;
pub use tabletop::Tabletop;
pub use terrain::TerrainEffects;
pub use unit::{Gait, Id, Order, Profile, Rough, Turning, Unit};
pub use values::Conventions;
