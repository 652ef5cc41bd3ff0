//! Whom to fire at, and whom to charge.

use super::{Commander, Judgement};
use crate::geometry::Point;
use crate::moves::Charge;
use crate::unit::{Id, Rough};
use crate::{Arm, Battlefield};

/// Each quiet turn after the first lowers the odds that a commander will charge at by this.
const IMPATIENCE: f32 = 0.1;
/// Being under fire with no way to reply lowers them by this, and so do two turns of waiting.
const DESPERATION: f32 = 0.15;

/// The enemy in range, arc and sight that it can hurt most, the near and the worn before others.
pub fn best_target(field: &Battlefield, id: Id, judge: &impl Judgement) -> Option<Id> {
    let unit = &field[id];
    let range = unit.profile.range;
    if range <= 0.0 || !unit.is_fighting() || unit.foe.is_some() {
        return None;
    }
    let reach = range + field.table.widest;
    let (mut best, mut most) = (None, 0.0);
    for target in
        field.index[unit.side.other()].around(unit.block.front(), Point::new(reach, reach))
    {
        let (enemy, far) = (&field[target], field.range(id, target));
        if far > range || enemy.foe.is_some() || !field.is_in_arc(id, target) {
            continue;
        }
        let wear = enemy.damage as f32 / enemy.profile.strength as f32;
        let worth = judge.expected_damage(field, id, target) * (1.0 + wear) / (1.0 + far / range);
        if worth > most && field.has_clear_shot(id, target) {
            (best, most) = (Some(target), worth);
        }
    }
    best
}

impl Commander<'_> {
    /// Guns never charge, and nobody leaves cover or an objective that he is there to hold.
    pub(super) fn best_charge(&self, judge: &impl Judgement) -> Option<Charge> {
        let Self { field, id, unit, .. } = *self;
        let reach = unit.profile.gait.distance + unit.block.half_depth;
        if unit.is_artillery() || unit.gap > reach + field.table.widest || self.is_garrison() {
            return None;
        }
        let mut wanted = field.table.charges_at[unit.side]
            - IMPATIENCE * field.score.quiet.saturating_sub(1) as f32
            - if self.is_helpless() || unit.idle >= 2 { DESPERATION } else { 0.0 };
        let mut best = None;
        for target in field.near(unit.side.other(), self.at, reach) {
            // Skirmishers leave formed troops alone.
            let is_too_solid = unit.profile.arm == Arm::Skirmishers
                && matches!(field[target].profile.arm, Arm::Foot | Arm::Horse);
            if field[target].foe.is_none()
                && !is_too_solid
                && let Some(charge) = field.way_to_charge(id, target)
                && let odds = judge.odds(field, id, &charge)
                && odds >= wanted
            {
                (best, wanted) = (Some(charge), odds + 1e-3);
            }
        }
        best
    }

    /// The enemy best worth riding at: near, soft, worn, and on ground that the unit can enter.
    pub(super) fn quarry(&self) -> Option<Id> {
        let Self { field, id, unit, .. } = *self;
        let barred =
            if unit.profile.gait.rough == Rough::Barred { field.table.terrain.rough } else { 0 };
        let cost = |enemy: Id| {
            let it = &field[enemy];
            let toughness = match it.profile.arm {
                Arm::Foot => 1.0,
                Arm::Horse => 0.7,
                _ => 0.5,
            };
            field.distance(id, enemy)
                * toughness
                * (1.0 - 0.5 * it.damage as f32 / it.profile.strength as f32)
        };
        let best_within = |reach: f32| {
            let around = field.index[unit.side.other()].around(self.at, Point::new(reach, reach));
            let near = around
                .filter(|it| field[*it].ground & barred == 0 && field.distance(id, *it) <= reach);
            near.map(|it| (cost(it), it)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, it)| it)
        };
        best_within(field.distance(id, self.enemy) + 2.0 * unit.profile.gait.distance)
            .or_else(|| best_within(f32::MAX))
    }

    /// In range of infantry or cavalry that can fire, when it cannot.
    pub(super) fn is_helpless(&self) -> bool {
        let enemy = &self.field[self.enemy];
        self.unit.profile.range <= 0.0
            && !self.unit.is_artillery()
            && !enemy.is_artillery()
            && self.unit.gap <= enemy.profile.range
    }
}
