//! Which enemy a unit makes for.

use super::Commander;
use super::odds::Prospect;
use super::outlook::Surroundings;
use crate::combat::{Contact, Shot};
use crate::geometry::{least, most};
use crate::unit::{Id, Rough};

/// What an enemy is worth riding at, apart from the odds against him.
const ANY_QUARRY: f32 = 0.6;
/// An enemy who is much faster can choose not to be caught, so he counts as this many times as far off.
const OUTPACED: f32 = 2.0;
/// A unit looks this many moves ahead for an enemy that it would beat in a melee.
const MOVES_AHEAD: f32 = 3.0;

impl Commander<'_> {
    /// Front to front, with the enemy on the ground that he has now.
    fn melee_with(&self, enemy: Id) -> Prospect {
        let is_in_cover = [false, self.field.is_in_cover(enemy)];
        self.odds.melee(
            self.field,
            Contact { pair: [self.id, enemy], is_in_cover, ..Contact::default() },
        )
    }

    /// What a charge on an enemy would be worth, once it could make one.
    pub(super) fn charge_on(&self, enemy: Id) -> f32 {
        self.gain(self.melee_with(enemy))
    }

    /// The enemies within `reach` of its centre, on ground that it can enter, and how far each is.
    fn within_reach(&self, reach: f32) -> impl Iterator<Item = (Id, f32)> {
        let Self { field, id, unit, .. } = *self;
        let barred =
            if unit.profile.gait.rough == Rough::Barred { field.table.terrain.rough } else { 0 };
        let around = field.index.around(unit.side.other(), self.at, reach);
        around
            .map(move |it| (it, field.distance(id, it)))
            .filter(move |(it, far)| *far <= reach && field[*it].ground & barred == 0)
    }

    /// For a unit that fires: the nearest enemy that it can hope to catch.
    pub(super) fn opponent(&self) -> Id {
        let Self { field, id, unit, enemy, .. } = *self;
        let outpaces = |it: Id| {
            field[it].foe.is_none()
                && field[it].profile.gait.distance > 1.25 * unit.profile.gait.distance
        };
        if unit.is_artillery() || !outpaces(enemy) {
            return enemy;
        }
        let slow = self.within_reach(OUTPACED * field.distance(id, enemy));
        cheapest(slow.filter(|(it, _)| !outpaces(*it))).map_or(enemy, |(it, _)| it)
    }

    /// For one that does not: an enemy who is near, ahead, and beatable.
    pub(super) fn quarry(&self) -> Option<Id> {
        let cost = |(it, far): (Id, f32)| {
            let Prospect { dealt, taken } = self.melee_with(it);
            let turning = far - (self.field.centre(it) - self.at).dot(self.unit.block.facing);
            (it, (far + turning) / (ANY_QUARRY + most(dealt - taken, 0.0)))
        };
        let best_within = |reach: f32| cheapest(self.within_reach(reach).map(cost));
        let near = self.field.distance(self.id, self.enemy) + 2.0 * self.unit.profile.gait.distance;
        best_within(near).or_else(|| best_within(f32::MAX)).map(|(it, _)| it)
    }

    /// The enemy best worth a charge in a few moves, and its worth, which is less for each move.
    pub(super) fn weakling(&self) -> Option<(Id, f32)> {
        let stride = self.unit.profile.gait.distance;
        if self.unit.gap > MOVES_AHEAD * stride {
            return None;
        }
        let free =
            self.within_reach(MOVES_AHEAD * stride).filter(|(it, _)| self.field[*it].foe.is_none());
        let costs = free.map(|(it, far)| (it, -self.charge_on(it) * stride / (far + stride / 2.0)));
        cheapest(costs).map(|(it, cost)| (it, -cost)).filter(|(_, worth)| *worth > 0.0)
    }

    /// The enemy in reach whom its fire would hurt most.
    pub(super) fn prey(&self, around: &Surroundings) -> Option<Id> {
        let Self { field, id, unit, odds, .. } = *self;
        let range = unit.profile.range;
        let near = around.gaps().filter(|(_, gap)| *gap <= range + unit.profile.gait.distance);
        let cost = |(it, gap): (Id, f32)| {
            let shot = Shot { range: least(gap, range), ..field.shot_at(id, it) };
            (it, -odds.fire(field, shot) / (1.0 + 0.2 * gap / range))
        };
        cheapest(near.map(cost)).map(|(it, _)| it)
    }
}

fn cheapest(costs: impl Iterator<Item = (Id, f32)>) -> Option<(Id, f32)> {
    costs.reduce(|best, it| if it.1 < best.1 { it } else { best })
}
