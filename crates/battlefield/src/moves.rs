//! The moves that a commander may choose from.

use crate::geometry::{Block, Point};
use crate::unit::Id;

/// Why a unit moves. Terrain is given by its place on the map.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Advance,
    Face,
    Room,
    Flank,
    Withdraw,
    Cover(usize),
    Objective(usize),
}

/// A legal move.
#[derive(Clone, Copy)]
pub struct March {
    pub(crate) to: Block,
    pub(crate) purpose: Purpose,
}

/// A legal move into contact.
#[derive(Clone, Copy)]
pub struct Charge {
    pub target: Id,
    /// Or in the rear.
    pub is_in_the_flank: bool,
    pub(crate) to: Block,
}

impl Charge {
    /// Where the two meet.
    pub fn contact(&self) -> Point {
        self.to.front()
    }
}
