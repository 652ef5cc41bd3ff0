//! A battle under way: where every unit is, and what it has suffered.

use std::ops::{self, Range};
use std::sync::Arc;

use sandtable_engine::Dice;
use sandtable_report::Status;
use sandtable_scenario::Side;

use crate::geometry::{Block, Point};
use crate::index::{Index, Strips};
use crate::table::Table;
use crate::unit::{Id, Order, Unit};
use crate::victory::Score;
use crate::{deploy, story};

#[derive(Clone)]
pub struct Field {
    pub(crate) table: Arc<Table>,
    pub(crate) units: Vec<Unit>,
    pub(crate) index: [Index; 2],
    pub(crate) score: Score,
    /// The units that have yet to act, the next one last.
    pub(crate) queues: [Vec<Id>; 2],
    /// Whether the next event begins a step of the replay.
    pub(crate) is_new_step: bool,
}

impl ops::Index<Id> for Field {
    type Output = Unit;

    #[inline]
    fn index(&self, id: Id) -> &Unit {
        &self.units[id]
    }
}

impl Field {
    /// With every unit still off the table.
    pub(crate) fn new(table: Arc<Table>, units: Vec<Unit>) -> Self {
        let strips = Strips::new(table.half());
        let index = table.armies.clone().map(|ids| Index::new(ids.start, ids.len(), strips));
        Self {
            table,
            units,
            index,
            score: Score::default(),
            queues: Default::default(),
            is_new_step: true,
        }
    }

    /// Becomes `start`, with no allocation.
    pub fn reset(&mut self, start: &Self) {
        self.units.copy_from_slice(&start.units);
        self.index.clone_from(&start.index);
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
        let around = self.index[side].around(point, Point::new(reach, reach));
        around.filter(move |id| self.is_within(*id, point, distance))
    }

    /// Every unit that may be within `reach` of a line.
    #[inline]
    pub(crate) fn along(&self, from: Point, line: Point, reach: f32) -> impl Iterator<Item = Id> {
        let (middle, reach) = line.spread(from, reach + self.table.widest);
        self.index[0].around(middle, reach).chain(self.index[1].around(middle, reach))
    }

    pub fn centre(&self, id: Id) -> Point {
        self[id].block.centre
    }

    /// The middle of its front, and the way that it faces.
    pub fn front(&self, id: Id) -> (Point, Point) {
        (self[id].block.front(), self[id].block.facing)
    }

    /// Puts a unit down, and its general behind it. Nothing is checked or told.
    pub(crate) fn put(&mut self, id: Id, block: Block) {
        let unit = &mut self.units[id];
        if !unit.is_general() {
            let from = unit.is_fighting().then_some(unit.block.centre);
            self.index[unit.side].shift(id, from, Some(block.centre));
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

    /// The side that begins: the one that is named, or else the winner of a toss.
    pub fn first(&mut self, named: Option<Side>, dice: &mut impl Dice) -> Side {
        let first = named.unwrap_or_else(|| if dice.coin() { Side::A } else { Side::B });
        self.tell(dice, |field| story::begins(field, first));
        first
    }

    /// Brings on the units that are due, where there is room for them.
    pub fn begin_turn(&mut self, dice: &mut impl Dice) {
        self.score.turn += 1;
        self.new_step();
        if self.score.waiting == 0 {
            return;
        }
        for id in 0..self.units.len() {
            let is_due = self.table.map.stands[id].arrives <= self.score.turn;
            if self[id].status == Status::Waiting
                && is_due
                && let Some(block) = deploy::entry(self, id)
            {
                self.put(id, block);
                (self.score.waiting, self.score.quiet) = (self.score.waiting - 1, 0);
                self.look(id);
                self.tell(dice, |field| story::arrives(field, id));
            }
        }
    }

    /// Notes that these two have fired, been fired on or fought.
    pub fn see_action(&mut self, id: Id, other: Id) {
        self.units[id].has_seen_action = true;
        self.units[other].has_seen_action = true;
    }

    /// Adds damage up to the unit's strength, and tells nothing. Friendly fire is to nobody's credit.
    pub fn add_damage(&mut self, id: Id, damage: u32, by: Id) {
        let damage = damage.min(self[id].profile.strength - self[id].damage);
        self.units[id].damage += damage;
        if self[by].side != self[id].side {
            self.units[by].dealt += damage;
        }
        if damage > 0 {
            (self.score.quiet, self.score.is_joined) = (0, true);
        }
    }

    /// Adds damage and tells of it. Says whether that broke the unit, which the rules call `fate`.
    pub fn inflict(
        &mut self,
        id: Id,
        damage: u32,
        by: Id,
        fate: &str,
        dice: &mut impl Dice,
    ) -> bool {
        self.add_damage(id, damage, by);
        let breaks = self[id].damage == self[id].profile.strength;
        if breaks {
            self.take_off(id);
        }
        self.tell(dice, |field| story::harmed(field, id, fate));
        breaks
    }

    /// Takes a unit off the table. Its `fate` follows its name in the replay.
    pub fn remove(&mut self, id: Id, dice: &mut impl Dice, fate: impl FnOnce(&Self) -> String) {
        self.take_off(id);
        self.tell(dice, |field| field.event("breaks", id, &fate(field)));
    }

    fn take_off(&mut self, id: Id) {
        self.part(id);
        self.leave(id);
        let unit = &mut self.units[id];
        (unit.status, self.score.quiet) = (Status::Broken, 0);
        if !unit.is_general() {
            self.index[unit.side].shift(id, Some(unit.block.centre), None);
            self.score.broken[unit.side] += 1;
        }
    }

    /// Ends the melee that a unit is in.
    pub fn part(&mut self, id: Id) {
        if let Some(foe) = self.units[id].foe.take() {
            self.units[foe].foe = None;
        }
    }

    /// Parts a general and his unit.
    fn leave(&mut self, id: Id) {
        if let Some(other) = self.units[id].joined.take() {
            self.units[other].joined = None;
        }
    }

    /// A general rides towards a unit that has none, and joins it if he gets there.
    pub fn ride_to(&mut self, general: Id, id: Id, dice: &mut impl Dice) -> bool {
        self.leave(general);
        let (from, to) = (self[general].block, self[id].block);
        let place = to.centre - to.facing * to.half_depth;
        let (heading, distance) = (place - from.centre).bearing().unwrap_or_default();
        let reach = self[general].profile.gait.distance;
        let arrives = distance <= reach;
        let centre = if arrives { place } else { from.centre + heading * reach };
        self.put(general, Block { centre, ..from });
        if arrives {
            (self.units[general].joined, self.units[id].joined) = (Some(id), Some(general));
        }
        self.tell(dice, |field| story::rides(field, general, id, arrives));
        arrives
    }

    pub fn give_order(&mut self, id: Id, order: Order, dice: &mut impl Dice) {
        self.units[id].order = order;
        self.tell(dice, |field| story::ordered(field, id));
    }
}
