//! All that stays the same from one battle of a batch to the next.

use std::ops::Range;

use sandtable_scenario::{Map, Pose, Side};

use crate::geometry::{Block, Point, least};
use crate::score::Victory;
use crate::terrain::{Terrain, TerrainEffects};
use crate::unit::Id;

pub struct Tabletop {
    pub(crate) map: Map,
    pub(crate) names: [String; 2],
    pub(crate) terrain: Terrain,
    pub(crate) armies: [Range<Id>; 2],
    /// Each row of the two lists: its key, its name, and its units.
    pub(crate) rows: Vec<(String, String, Side, Range<Id>)>,
    /// The greatest radius of any unit.
    pub(crate) widest: f32,
    pub(crate) victory: Victory,
    /// The odds, from 0 to 1, at which each side's commander charges.
    pub(crate) charges_at: [f32; 2],
    /// How far a commander's temper may stray from that, and an army or a row from its place.
    pub(crate) temper: f32,
    pub(crate) scatter: f32,
    pub(crate) conduct: Conduct,
    /// The furthest that any unit but artillery can do harm in one turn.
    pub(crate) longest_reach: f32,
    pub(crate) guns: [Vec<Id>; 2],
    /// The way that each army retreats.
    pub(crate) rears: [Point; 2],
    pub(crate) last_arrival: u32,
}

/// What the table and the commanders must know of a ruleset, beyond its units and its dice.
#[derive(Clone, Copy)]
pub struct Conduct {
    pub terrain: TerrainEffects,
    /// How far a unit keeps behind a friend that may be thrown back.
    pub berth: f32,
    /// How near a melee a friend must be to support it, if that matters.
    pub near: Option<f32>,
    pub shots_heed: ShotsHeed,
    /// About how many of the units that have a target the sequence lets fire, from 0 to 1.
    pub share_that_fire: f32,
    /// Whether a commander may call on units that are ordered to hold.
    pub commits_reserves: bool,
}

/// What a shot's dice may hang on, besides cover. The less, the fewer matchups there are to rehearse.
#[derive(Clone, Copy, Default)]
pub struct ShotsHeed {
    pub range: bool,
    pub flank: bool,
    pub moves: bool,
}

impl Tabletop {
    /// From the middle to the far right corner.
    #[inline]
    pub(crate) fn half(&self) -> Point {
        Point::new(self.map.width, self.map.depth) * 0.5
    }

    /// How far a block's centre may be from the middle, each way.
    #[inline]
    pub(crate) fn limits(&self, block: &Block) -> Point {
        self.half() - Point::new(block.reach(Point::UP.right()), block.reach(Point::UP))
    }

    #[inline]
    pub(crate) fn holds(&self, block: &Block) -> bool {
        let limits = self.limits(block);
        block.centre.x.abs() <= limits.x + 1e-3 && block.centre.y.abs() <= limits.y + 1e-3
    }

    /// How far a block can go before it is at the edge.
    #[inline]
    pub(crate) fn room(&self, block: &Block, heading: Point) -> f32 {
        let limits = self.limits(block);
        let room = |limit: f32, at: f32, speed: f32| match speed.abs() {
            ..1e-6 => f32::INFINITY,
            pace => (limit - at * speed.signum()) / pace,
        };
        least(room(limits.x, block.centre.x, heading.x), room(limits.y, block.centre.y, heading.y))
    }

    /// A point as the map gives it, from the near left corner.
    pub(crate) fn on_map(&self, point: Point) -> (f32, f32) {
        let Point { x, y } = point + self.half();
        (x, y)
    }

    pub(crate) fn pose(&self, block: &Block) -> Pose {
        let (x, y) = self.on_map(block.centre);
        Pose { x, y, facing: block.facing.degrees() }
    }
}
