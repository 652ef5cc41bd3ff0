//! Where a unit's order, the ground and the enemy send it.

use super::Commander;
use crate::geometry::{Block, Point, most};
use crate::moves::{March, Purpose};
use crate::unit::{Id, Order, Turning};
use crate::{Arm, Battlefield};

/// A unit closes to this share of its range, so that a step back does not take the enemy out of it.
const FIRING_RANGE: f32 = 0.8;
/// With no clear shot from there, it goes on to this share.
const CLOSE_RANGE: f32 = 0.35;
/// Cavalry wait for their chance at this share of their move.
const CHARGE_RANGE: f32 = 0.7;
/// A unit that holds goes to help against an enemy within its range and this many moves of its post.
const MOVES_FROM_POST: f32 = 2.0;

/// A march round the flank is over when the unit is there, or is level with the enemy.
pub(super) fn end_flank_march(field: &mut Battlefield, id: Id) {
    let unit = &field[id];
    let (Some(flank), Some(enemy)) = (unit.flank, unit.enemy) else { return };
    let onward = (flank - unit.home).bearing().unwrap_or_default().0;
    let is_level = (field[enemy].block.centre - unit.block.centre).dot(onward) <= 0.0;
    if is_level || (flank - unit.block.centre).length() <= unit.profile.frontage {
        field.units[id].flank = None;
    }
}

impl Commander<'_> {
    fn post(&self) -> Option<&Block> {
        self.field.table.terrain.blocks.get(self.unit.post?)
    }

    fn is_at_post(&self) -> bool {
        self.unit.post.is_some_and(|post| self.unit.ground >> post & 1 == 1)
    }

    pub(super) fn is_garrison(&self) -> bool {
        self.is_at_post() || (self.unit.order == Order::Hold && self.field.is_in_cover(self.id))
    }

    /// One with a quarter of its strength left goes no nearer, unless nobody else will.
    fn is_spent(&self) -> bool {
        4 * self.unit.damage >= 3 * self.unit.profile.strength && self.field.score.quiet < 2
    }

    fn enemy_at(&self) -> Point {
        self.field[self.enemy].block.centre
    }

    pub(super) fn follow_order(&self) -> Option<March> {
        let Self { field, unit, .. } = *self;
        let reach = unit.profile.range + MOVES_FROM_POST * unit.profile.gait.distance;
        let enemy = &field[self.enemy];
        let is_attacking =
            !enemy.is_artillery() && (enemy.foe.is_some() || enemy.gap <= enemy.profile.range);
        let is_called_out =
            !unit.is_artillery() && is_attacking && enemy.block.distance(unit.home) <= reach;
        if self.is_garrison() || self.is_spent() || (unit.order == Order::Hold && !is_called_out) {
            return self.face_enemy().filter(|_| unit.gap <= reach);
        }
        let is_pressed = unit.gap <= unit.profile.range;
        let round_the_flank = |flank| self.head_for(flank, 0.0, self.enemy_at(), Purpose::Flank);
        match (unit.post, unit.flank) {
            (Some(_), _) if !is_pressed => self.go_to_post(),
            (_, Some(flank)) if !is_pressed => round_the_flank(flank),
            _ => None,
        }
        .or_else(|| self.close_in())
    }

    /// To a place inside the objective, on the near side of its middle.
    pub(super) fn go_to_post(&self) -> Option<March> {
        let post = self.post().filter(|_| !self.is_at_post())?;
        let place = (post.nearest(self.at) + post.centre) * 0.5;
        let watched = if self.enemy == self.id { post.centre } else { self.enemy_at() };
        self.head_for(place, 0.0, watched, Purpose::Objective(self.unit.post?))
    }

    /// An objective that one move would take is worth a turn's fire.
    pub(super) fn occupy_post(&self) -> Option<March> {
        let post =
            self.post().filter(|post| post.distance(self.at) < self.unit.profile.gait.distance)?;
        self.go_to_post().filter(|march| post.holds(march.to.centre))
    }

    fn close_in(&self) -> Option<March> {
        let Self { field, id, unit, enemy, .. } = *self;
        let range = unit.profile.range;
        if range <= 0.0 {
            return self.stalk().or_else(|| self.face_enemy());
        }
        if unit.gap <= range && !field.is_in_arc(id, enemy) {
            return self.face_enemy();
        }
        // An enemy in melee is no target, but he will be again.
        let is_masked = unit.gap <= range && field[enemy].foe.is_none();
        let halt = range * if is_masked { CLOSE_RANGE } else { FIRING_RANGE };
        self.close_on(enemy, halt).or_else(|| self.face_enemy())
    }

    fn close_on(&self, enemy: Id, halt: f32) -> Option<March> {
        let at = self.field[enemy].block.centre;
        let short = (at - self.at).length() - self.field.gap(self.id, enemy) + halt;
        self.head_for(at, short, at, Purpose::Advance)
    }

    /// A unit that cannot fire gets within a charge of its quarry, but stays out of musket range
    /// until it loses patience.
    fn stalk(&self) -> Option<March> {
        let Self { field, unit, .. } = *self;
        let (quarry, stride) = (self.quarry()?, unit.profile.gait.distance);
        let impatience = field.score.quiet / 3;
        let halt = stride * CHARGE_RANGE / (1 + impatience) as f32;
        let is_safe = |march: &March| {
            let is_covering = |enemy: Id| {
                let enemy = &field[enemy];
                !enemy.is_artillery()
                    && march.to.distance(enemy.block.front()) <= enemy.profile.range
            };
            let reach = Point::new(stride, stride) * 1.5;
            impatience > 0
                || !field.index[unit.side.other()].around(march.to.centre, reach).any(is_covering)
        };
        let cautious = most(halt, field.gap(self.id, quarry) - stride / 2.0);
        let march = self.close_on(quarry, halt)?;
        Some(march).filter(is_safe).or_else(|| self.close_on(quarry, cautious).filter(is_safe))
    }

    /// Infantry step into cover from which they can fire. Those that hold take any that is near.
    pub(super) fn take_cover(&self) -> Option<March> {
        let Self { field, id, unit, .. } = *self;
        let (terrain, stride) = (&field.table.terrain, unit.profile.gait.distance);
        let holds = unit.order == Order::Hold;
        let is_worth_it = holds || unit.gap <= unit.profile.range + stride;
        if !unit.is_infantry() || !is_worth_it || field.is_in_cover(id) || self.is_at_post() {
            return None;
        }
        terrain.among(terrain.cover & terrain.along(self.at, Point::default(), stride)).find_map(
            |(at, cover)| {
                let edge = cover.nearest(self.at);
                let (inward, deep) = (cover.centre - edge).bearing()?;
                let place = edge + inward * (deep - most(deep - unit.block.half_depth, 0.0));
                let can_fire = field[self.enemy].block.distance(place) <= unit.profile.range;
                let is_near_post = holds && cover.distance(unit.home) <= stride / 2.0;
                if (edge - self.at).length() > stride || !(can_fire || is_near_post) {
                    return None;
                }
                let march = self.head_for(place, 0.0, self.enemy_at(), Purpose::Cover(at))?;
                let has_room = field.is_free(id, &Block { centre: place, ..march.to });
                (cover.holds(march.to.centre) || (is_near_post && has_room)).then_some(march)
            },
        )
    }

    /// Nimble infantry in the open give ground before a charge, and so do spent cavalry.
    /// Cavalry ride out of musketry that they cannot return.
    pub(super) fn get_away(&self) -> Option<March> {
        let Self { field, id, unit, .. } = *self;
        let enemy = &field[self.enemy].profile;
        let is_nimble =
            unit.profile.arm == Arm::Skirmishers && unit.profile.gait.turning == Turning::Free;
        let is_threatened = is_nimble && enemy.arm == Arm::Foot && field.is_in_the_open(id);
        let is_outmatched =
            self.is_spent() && unit.profile.arm == Arm::Horse && enemy.arm == Arm::Horse;
        let safe = match () {
            () if self.is_garrison() || field[self.enemy].foe.is_some() => return None,
            () if is_threatened && unit.gap <= enemy.gait.distance => enemy.gait.distance,
            () if is_outmatched && unit.gap <= enemy.gait.distance => enemy.gait.distance,
            () if self.is_helpless() => enemy.range,
            () => return None,
        };
        let (away, _) = (self.at - self.enemy_at()).bearing()?;
        let place = self.at + away * (safe * 1.2 - unit.gap + unit.block.half_depth);
        // To turn its back and get nowhere would be worse than to stand.
        let gains_ground =
            |march: &March| (march.to.centre - self.at).dot(away) > unit.block.half_depth;
        self.head_for(place, 0.0, self.enemy_at(), Purpose::Withdraw).filter(gains_ground)
    }

    fn face_enemy(&self) -> Option<March> {
        self.face(self.enemy_at())
    }
}
