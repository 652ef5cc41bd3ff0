//! The moves that a commander may choose from.

use crate::geometry::Block;
use crate::unit::Id;

/// Why a unit moves. Terrain is given by its place on the map.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Advance,
    /// As far as a charge got, or into the place that it won.
    FollowUp,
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
    pub attacker: Id,
    pub target: Id,
    /// Or in the rear.
    pub is_in_the_flank: bool,
    pub(crate) to: Block,
    /// The share of the harm that its commander expects to be the enemy's.
    pub(crate) odds: f32,
}
