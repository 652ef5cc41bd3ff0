//! What whole battles share: a measured table, terrain, movement, objectives and commanders.
//!
//! One driver plays them all. A ruleset gives it a [`Sequence`] of play and the dice of [`Combat`], which
//! change the [`Battlefield`] through methods that also tell the replay.

mod about;
mod actions;
mod battle_line;
mod battlefield;
mod columns;
mod combat;
mod commander;
mod deployment;
mod driver;
mod geometry;
mod index;
mod movement;
mod moves;
mod placement;
mod reports;
mod scatter;
mod score;
mod sight;
mod story;
mod tabletop;
mod terrain;
mod unit;
mod values;
mod victory;

pub use about::{COMMANDERS, Ready, TABLE, VICTORY};
pub use battle_line::{Muster, battle_line};
pub use battlefield::Battlefield;
pub use columns::chosen;
pub use combat::{Combat, Contact, Round, Shot};
pub use commander::Intent;
pub use deployment::{Deployment, Recruit};
pub use driver::{Next, Play, Sequence};
pub use geometry::Point;
pub use moves::{Charge, March};
pub use sandtable_scenario::Symbol as Arm;
pub use tabletop::{Conduct, ShotsHeed, Tabletop};
pub use terrain::TerrainEffects;
pub use unit::{Firing, Gait, Id, Order, Profile, Rough, Turning, Unit};
pub use values::Conventions;
