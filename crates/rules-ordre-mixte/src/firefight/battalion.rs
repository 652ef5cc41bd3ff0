//! A battalion in a firefight.

use sandtable_engine::{Check, PercentTable};
use sandtable_scenario::Side;

#[derive(Clone)]
pub(super) struct Battalion {
    pub(super) side: Side,
    pub(super) name: String,
    pub(super) firing_value: u32,
    /// The hits that each roll of the d100 scores.
    pub(super) volley: PercentTable,
    pub(super) morale: u32,
    /// By the hits that it has taken.
    pub(super) morale_checks: [Check; MORALE_ROWS],
    pub(super) cohesion: u32,
    pub(super) starting_hits: u32,
}

/// More than double any cohesion, so a unit that is past the last has broken.
pub(super) const MORALE_ROWS: usize = 32;
