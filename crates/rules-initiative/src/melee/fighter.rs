//! A unit in a melee.

use sandtable_scenario::Side;

#[derive(Clone, Copy)]
pub(crate) struct Fighter<'a> {
    pub(crate) side: Side,
    pub(crate) name: &'a str,
    pub(crate) stands: u32,
    /// With the enemy's cover counted.
    pub(crate) poh: u32,
}
