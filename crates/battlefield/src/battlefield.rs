//! A battle under way: where every unit is, and what it has suffered.

use std::ops::{self, Range};
use std::sync::Arc;

use sandtable_report::Status;
use sandtable_scenario::Side;

use crate::geometry::{Block, Point};
use crate::index::{Index, Strips};
use crate::score::Score;
use crate::tabletop::Tabletop;
use crate::unit::{Id, Unit};

#[derive(Clone)]
pub struct Battlefield {
    pub(crate) table: Arc<Tabletop>,
    pub(crate) units: Vec<Unit>,
    pub(crate) index: Index,
    pub(crate) score: Score,
    /// How much bolder than usual each commander is.
    pub(crate) tempers: [f32; 2],
    /// The units that have yet to act, the next one last.
    pub(crate) queues: [Vec<Id>; 2],
    /// Whether the next event begins a step of the replay.
    pub(crate) is_new_step: bool,
}

impl ops::Index<Id> for Battlefield {
    type Output = Unit;

    #[inline]
    fn index(&self, id: Id) -> &Unit {
        &self.units[id]
    }
}

impl Battlefield {
    /// With every unit still off the table.
    pub(crate) fn new(table: Arc<Tabletop>, units: Vec<Unit>) -> Self {
        let index = Index::new(units.len(), table.armies[Side::B].start, Strips::new(table.half()));
        Self {
            table,
            units,
            index,
            score: Score::default(),
            tempers: [0.0; 2],
            queues: Default::default(),
            is_new_step: true,
        }
    }

    /// Becomes `start`, with no allocation.
    pub fn reset(&mut self, start: &Self) {
        self.units.copy_from_slice(&start.units);
        self.index.reset(&start.index);
        (self.score, self.is_new_step) = (start.score, true);
    }

    /// All of a side's units, on the table or not.
    #[inline]
    pub fn army(&self, side: Side) -> Range<Id> {
        self.table.armies[side].clone()
    }

    pub fn name(&self, id: Id) -> &str {
        &self.table.map.stands[id].name
    }

    pub fn name_of(&self, side: Side) -> &str {
        &self.table.names[side]
    }

    #[inline]
    pub fn is_in_cover(&self, id: Id) -> bool {
        self[id].ground & self.table.terrain.cover != 0
    }

    #[inline]
    pub fn is_in_the_open(&self, id: Id) -> bool {
        self[id].ground & (self.table.terrain.cover | self.table.terrain.rough) == 0
    }

    pub fn is_on_an_objective(&self, id: Id) -> bool {
        self[id].ground & self.table.terrain.objectives() != 0
    }

    /// Whether anybody has been hurt yet.
    pub fn is_joined(&self) -> bool {
        self.score.is_joined
    }

    /// From centre to centre.
    pub fn distance(&self, id: Id, other: Id) -> f32 {
        (self[id].block.centre - self[other].block.centre).length()
    }

    /// Whether any part of a unit is within `distance` of a point.
    #[inline]
    pub fn is_within(&self, id: Id, point: Point, distance: f32) -> bool {
        self[id].block.distance(point) <= distance
    }

    /// A side's units that have any part within `distance` of a point.
    #[inline]
    pub fn near(&self, side: Side, point: Point, distance: f32) -> impl Iterator<Item = Id> {
        let reach = distance + self.table.widest;
        let around = self.index.around(side, point, reach);
        around.filter(move |id| self.is_within(*id, point, distance))
    }

    /// Every unit that may be within `reach` of a line.
    #[inline]
    pub(crate) fn along(&self, from: Point, line: Point, reach: f32) -> impl Iterator<Item = Id> {
        let (middle, reach) = line.spread(from, reach + self.table.widest);
        self.index.all_around(middle, reach)
    }

    pub fn centre(&self, id: Id) -> Point {
        self[id].block.centre
    }

    /// The middle of its front, and the way that it faces.
    pub fn front(&self, id: Id) -> (Point, Point) {
        (self[id].block.front(), self[id].block.facing)
    }

    /// Picks a unit up, to be put down again.
    pub(crate) fn lift(&mut self, id: Id) {
        let unit = &mut self.units[id];
        if unit.is_fighting() && !unit.is_general() {
            self.index.shift(id, Some(unit.block.centre), None);
        }
        unit.status = Status::Waiting;
    }

    /// Puts a unit down, and its general behind it. Nothing is checked or told.
    pub(crate) fn put(&mut self, id: Id, block: Block) {
        let unit = &mut self.units[id];
        if !unit.is_general() {
            let from = unit.is_fighting().then_some(unit.block.centre);
            self.index.shift(id, from, Some(block.centre));
        }
        (unit.block, unit.status) = (block, Status::Fighting);
        unit.ground = self.table.terrain.under(block.centre);
        // New ground is progress, and there is only so much of it.
        let from_home = (block.centre - unit.home).length();
        if from_home > unit.furthest + unit.block.half_depth {
            (unit.furthest, self.score.quiet) = (from_home, 0);
        }
        if let Some(general) = unit.joined.filter(|_| !unit.is_general()) {
            self.units[general].block.centre = block.centre - block.facing * block.half_depth;
        }
    }
}
