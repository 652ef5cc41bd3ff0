//! A battalion in a firefight.

use sandtable_engine::PercentTable;
use sandtable_scenario::Side;

pub(super) struct Battalion {
    pub(super) side: Side,
    pub(super) name: String,
    pub(super) firing_value: u32,
    /// The hits that each roll of the d100 scores.
    pub(super) volley: PercentTable,
    pub(super) morale: u32,
    pub(super) cohesion: u32,
    pub(super) starting_hits: u32,
}
