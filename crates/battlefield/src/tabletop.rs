//! All that stays the same from one battle of a batch to the next.

use std::ops::Range;

use sandtable_scenario::{Map, Pose, Side};

use crate::geometry::{Block, Point, least};
use crate::score::Victory;
use crate::terrain::Terrain;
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
    /// How far a unit keeps behind a friend that may be thrown back.
    pub(crate) berth: f32,
    pub(crate) last_arrival: u32,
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
