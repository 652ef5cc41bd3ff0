//! Where a unit's order, the ground and the enemy send it.

use super::Commander;
use crate::Battlefield;
use crate::geometry::{Block, Point, most};
use crate::moves::{March, Purpose};
use crate::unit::{Id, Order};

/// A unit closes to this share of its range, from which a step back does not take the enemy out of it.
const FIRING_RANGE: f32 = 0.55;
/// With no clear shot from there, it goes on to this share.
const CLOSE_RANGE: f32 = 0.35;
/// A unit waits for its chance to charge at this share of its move.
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

/// Whether a unit is to stay where it is, and whether it is a garrison. A unit that holds is a reserve once its army has
/// losses. So is a garrison that no enemy is near, once the army is a quarter of the way to breaking.
pub(super) fn stays(field: &Battlefield, id: Id, enemy: Id) -> (bool, bool) {
    let (unit, enemy, score) = (&field[id], &field[enemy], &field.score);
    let is_at_post = unit.post.is_some_and(|post| unit.ground >> post & 1 == 1);
    if unit.order != Order::Hold {
        return (is_at_post, is_at_post);
    }
    let (commits, lost, stride) =
        (field.table.conduct.commits_reserves, score.broken[unit.side], unit.profile.gait.distance);
    let is_spared =
        commits && 4 * lost >= field.break_point(unit.side) && unit.gap > enemy.reach + stride;
    let is_garrison = (is_at_post || field.is_in_cover(id)) && !is_spared;
    let is_attacking = !enemy.is_artillery() && (enemy.foe.is_some() || enemy.gap <= enemy.reach);
    let is_called_out = !unit.is_artillery()
        && is_attacking
        && enemy.block.distance(unit.home) <= unit.profile.range + MOVES_FROM_POST * stride;
    let is_needed = commits && (lost > 0 || score.held_for[unit.side.other()] > 0);
    (is_garrison || !(is_called_out || is_needed), is_garrison)
}

impl Commander<'_> {
    fn post(&self) -> Option<&Block> {
        self.field.table.terrain.blocks.get(self.unit.post?)
    }

    fn is_at_post(&self) -> bool {
        self.unit.post.is_some_and(|post| self.unit.ground >> post & 1 == 1)
    }

    fn enemy_at(&self) -> Point {
        self.field[self.enemy].block.centre
    }

    pub(super) fn follow_order(&self) -> Option<March> {
        let unit = self.unit;
        let reach = unit.profile.range + MOVES_FROM_POST * unit.profile.gait.distance;
        if self.is_holding {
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
        let Self { field, unit, enemy, .. } = *self;
        let range = unit.profile.range;
        if range <= 0.0 {
            return self.quarry().and_then(|it| self.stalk(it)).or_else(|| self.face_enemy());
        }
        if unit.gap <= range && !unit.block.has_in_arc(&field[enemy].block) {
            return self.face_enemy();
        }
        // An enemy in melee is no target, but he will be again.
        let is_masked = unit.gap <= range && field[enemy].foe.is_none();
        let halt = range * if is_masked { CLOSE_RANGE } else { FIRING_RANGE };
        let enemy = if unit.gap > range { self.opponent() } else { enemy };
        self.close_on(enemy, halt).or_else(|| self.face_enemy())
    }

    /// To where it could fire at an enemy.
    pub(super) fn bear_on(&self, enemy: Id) -> Option<March> {
        let range = self.unit.profile.range;
        if self.field.gap(self.id, enemy) <= range
            && !self.unit.block.has_in_arc(&self.field[enemy].block)
        {
            return self.face(self.field.centre(enemy));
        }
        self.close_on(enemy, range * FIRING_RANGE)
    }

    fn close_on(&self, enemy: Id, halt: f32) -> Option<March> {
        let at = self.field[enemy].block.centre;
        let short = (at - self.at).length() - self.field.gap(self.id, enemy) + halt;
        self.head_for(at, short, at, Purpose::Advance)
    }

    /// To within a charge of an enemy, and nearer while it finds no way in.
    pub(super) fn stalk(&self, enemy: Id) -> Option<March> {
        let stride = self.unit.profile.gait.distance;
        self.close_on(enemy, stride * CHARGE_RANGE / (1 + self.unit.idle / 3) as f32)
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

    /// Out of an enemy's reach, and never deeper into his army.
    pub(super) fn get_away(&self, enemy: Id) -> Option<March> {
        let Self { field, unit, .. } = *self;
        let (from_him, _) = (self.at - field.centre(enemy)).bearing()?;
        let rear = field.table.rears[unit.side];
        let (away, _) = (from_him + rear).bearing().filter(|_| from_him.dot(rear) > -0.5)?;
        let far = most(field[enemy].reach * 1.2 - field.gap(self.id, enemy), unit.radius);
        // To turn its back and get nowhere would be worse than to stand.
        let gains_ground =
            |march: &March| (march.to.centre - self.at).dot(away) > unit.block.half_depth;
        // In a close line there is always room to face about.
        let straight = unit.block.facing * unit.block.facing.dot(away).signum();
        [away, straight].into_iter().find_map(|way| {
            self.head_for(self.at + way * far, 0.0, self.enemy_at(), Purpose::Withdraw)
                .filter(gains_ground)
        })
    }

    pub(super) fn face_enemy(&self) -> Option<March> {
        self.face(self.enemy_at())
    }
}
