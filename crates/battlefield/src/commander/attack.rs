//! Whom to fire at, and whom to charge.

use super::Commander;
use super::odds::{Odds, Prospect};
use crate::Battlefield;
use crate::combat::Shot;
use crate::geometry::most;
use crate::moves::Charge;
use crate::unit::Id;

/// A target at the end of its range is worth this much less to a unit than one that is on top of it.
const NEARNESS: f32 = 0.35;

/// The shot in range, arc and sight that would do most harm, and that harm.
pub(crate) fn best_shot(field: &Battlefield, id: Id, odds: &Odds) -> Option<(Shot, f32)> {
    let unit = &field[id];
    let range = unit.profile.range;
    if range <= 0.0 || !unit.is_fighting() || unit.foe.is_some() {
        return None;
    }
    let reach = range + field.table.widest;
    let (mut best, mut most) = (None, 0.0);
    for target in field.index.around(unit.side.other(), unit.block.front(), reach) {
        let enemy = &field[target];
        let (offset, near) = (enemy.block.centre - unit.block.front(), range + enemy.radius);
        if offset.dot(offset) > near * near
            || field.range(id, target) > range
            || enemy.foe.is_some()
            || !unit.block.has_in_arc(&enemy.block)
        {
            continue;
        }
        let shot = field.shot_at(id, target);
        // A shot that missed in every rehearsal is still better than none.
        let harm = odds.fire(field, shot) + 1e-3;
        let worth = harm / (1.0 + NEARNESS * shot.range / range);
        if worth > most && field.is_clear(id, &unit.block, unit.ground, target) {
            (best, most) = (Some((shot, harm)), worth);
        }
    }
    best
}

impl Commander<'_> {
    /// What a charge is worth to him. It is above nothing just when its odds are as good as he asks.
    pub(super) fn gain(&self, Prospect { dealt, taken }: Prospect) -> f32 {
        (dealt - self.wanted * (dealt + taken)) / most(1.0 - self.wanted, 0.05)
    }

    /// Guns never charge, and nobody leaves cover or an objective that he is there to hold.
    pub(super) fn best_charge(&self) -> Option<(Charge, f32)> {
        let Self { field, id, unit, odds, .. } = *self;
        let reach = unit.profile.gait.distance + unit.block.half_depth;
        if unit.is_artillery() || unit.gap > reach + field.table.widest || self.is_garrison {
            return None;
        }
        let (mut best, mut most) = (None, 0.0);
        for target in field.near(unit.side.other(), self.at, reach) {
            if field[target].foe.is_none()
                && let Some(charge) = field.way_to_charge(id, target)
                && let prospect = odds.melee(field, field.contact_after(&charge))
                && let gain = self.gain(prospect)
                && gain > most
            {
                let odds = prospect.dealt / (prospect.dealt + prospect.taken);
                (best, most) = (Some((Charge { odds, ..charge }, gain)), gain);
            }
        }
        best
    }
}
