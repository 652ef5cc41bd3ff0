//! Terrain: rectangles that block sight, slow, or give cover.

use std::array::from_fn;

use sandtable_scenario::{Feature, Ground};

use crate::geometry::{Block, Point};
use crate::index::{STRIPS, Strips};

/// A bit of a word stands for each.
pub(crate) const MOST_FEATURES: u32 = 60;

/// What terrain does, or which of those things a ruleset heeds.
#[derive(Clone, Copy)]
pub struct TerrainEffects {
    pub blocks: bool,
    pub slows: bool,
    pub covers: bool,
}

impl TerrainEffects {
    pub const ALL: Self = Self { blocks: true, slows: true, covers: true };
    const NONE: Self = Self { blocks: false, slows: false, covers: false };

    pub(crate) fn ignore(self, ground: Ground) -> bool {
        let its = Self::of(ground);
        !((self.blocks && its.blocks) || (self.slows && its.slows) || (self.covers && its.covers))
    }

    fn of(ground: Ground) -> Self {
        match ground {
            Ground::Town | Ground::Wood => Self::ALL,
            Ground::Walls => Self { covers: true, ..Self::NONE },
            Ground::Marsh => Self { slows: true, ..Self::NONE },
            Ground::Hill => Self { blocks: true, ..Self::NONE },
            Ground::Open => Self::NONE,
        }
    }
}

/// Each set has a bit for each feature.
#[derive(Debug)]
pub(crate) struct Terrain {
    pub(crate) blocks: Vec<Block>,
    pub(crate) opaque: u64,
    pub(crate) rough: u64,
    pub(crate) cover: u64,
    /// The objectives that each side must take.
    pub(crate) wanted_by: [u64; 2],
    strips: Strips,
    /// Across and up, by strip: those that begin by its end, and those that reach its start.
    begun: [[u64; STRIPS]; 2],
    reaching: [[u64; STRIPS]; 2],
}

impl Terrain {
    /// `middle` is the middle of the table, from its near left corner.
    pub(crate) fn new(features: &[Feature], middle: Point, effects: TerrainEffects) -> Self {
        let set = |has: &dyn Fn(&Feature) -> bool| {
            features.iter().enumerate().map(|(at, feature)| u64::from(has(feature)) << at).sum()
        };
        let block =
            |it: &Feature| Block::square(Point::new(it.x, it.y) - middle, it.width, it.depth);
        let strips = Strips::new(middle);
        let corner = |it: &Feature, way: f32| {
            strips.of(block(it).centre + Point::new(it.width, it.depth) * (way / 2.0))
        };
        Self {
            strips,
            begun: from_fn(|axis| from_fn(|strip| set(&|it| corner(it, -1.0)[axis] <= strip))),
            reaching: from_fn(|axis| from_fn(|strip| set(&|it| corner(it, 1.0)[axis] >= strip))),
            blocks: features.iter().map(block).collect(),
            opaque: set(&|it| effects.blocks && TerrainEffects::of(it.ground).blocks),
            rough: set(&|it| effects.slows && TerrainEffects::of(it.ground).slows),
            cover: set(&|it| effects.covers && TerrainEffects::of(it.ground).covers),
            wanted_by: sandtable_scenario::Side::BOTH
                .map(|side| set(&|it| it.wanted_by.contains(&side))),
        }
    }

    pub(crate) fn objectives(&self) -> u64 {
        self.wanted_by[0] | self.wanted_by[1]
    }

    /// The features of a set, each with its place.
    #[inline]
    pub(crate) fn among(&self, mut set: u64) -> impl Iterator<Item = (usize, &Block)> {
        std::iter::from_fn(move || {
            let at = set.trailing_zeros() as usize;
            set &= set.wrapping_sub(1);
            Some((at, self.blocks.get(at)?))
        })
    }

    /// The set of those that may be within `reach` of a line.
    #[inline]
    pub(crate) fn along(&self, from: Point, line: Point, reach: f32) -> u64 {
        let (middle, reach) = line.spread(from, reach);
        let ([left, near], [right, far]) =
            (self.strips.of(middle - reach), self.strips.of(middle + reach));
        self.begun[0][right] & self.reaching[0][left] & self.begun[1][far] & self.reaching[1][near]
    }

    /// The set of those that a point is in.
    #[inline]
    pub(crate) fn under(&self, point: Point) -> u64 {
        let near = self.among(self.along(point, Point::default(), 0.0));
        near.map(|(at, block)| u64::from(block.holds(point)) << at).sum()
    }
}
