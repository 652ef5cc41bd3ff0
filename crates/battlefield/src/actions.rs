//! What the rules do to units, other than move them. Each action tells the replay.

use sandtable_engine::Dice;
use sandtable_report::Status;
use sandtable_scenario::Side;

use crate::geometry::Block;
use crate::unit::{Id, Order};
use crate::{Battlefield, placement, story};

impl Battlefield {
    /// The side that begins: the one that is named, or else the winner of a toss.
    pub fn first(&mut self, named: Option<Side>, dice: &mut impl Dice) -> Side {
        let first = named.unwrap_or_else(|| if dice.coin() { Side::A } else { Side::B });
        self.tell(dice, |field| story::begins(field, first));
        first
    }

    /// Brings on the units that are due, where there is room for them.
    pub(crate) fn begin_turn(&mut self, dice: &mut impl Dice) {
        self.score.turn += 1;
        self.new_step();
        if self.score.waiting == 0 {
            return;
        }
        for id in 0..self.units.len() {
            let is_due = self.table.map.stands[id].arrives <= self.score.turn;
            if self[id].status == Status::Waiting
                && is_due
                && let Some(block) = placement::entry(self, id)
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

    /// For rules that keep a unit's strength themselves. Units in the same `state` must fight alike.
    pub fn assess(&mut self, id: Id, (damage, state): (u32, u64), by: Id, dice: &mut impl Dice) {
        self.units[id].state = Some(state);
        match damage.checked_sub(self[id].damage) {
            _ if !self[id].is_fighting() => {}
            Some(0) => {}
            Some(more) => _ = self.inflict(id, more, by, "breaks", dice),
            None => {
                self.units[id].damage = damage;
                self.tell(dice, |field| story::harmed(field, id, ""));
            }
        }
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
            self.index.shift(id, Some(unit.block.centre), None);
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
