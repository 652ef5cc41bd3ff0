//! One side's fire in a bound: each unit at most once, the best shots first.

use sandtable_battlefield::{Battlefield, Id, Judgement, best_target};
use sandtable_engine::Dice;
use sandtable_report::Event;
use sandtable_scenario::Side;

use crate::bound::arm::Arm;
use crate::bound::rules::Firers;

pub(super) trait Marksmanship: Judgement {
    fn poh(&self, field: &Battlefield, id: Id, target: Id) -> u32;
}

#[derive(Clone, Copy)]
pub(super) struct Shot {
    poh: u32,
    id: Id,
    target: Id,
}

/// The units that have a target and have not fired, the best last.
pub(super) struct Line<'a, B> {
    battle: &'a B,
    field: &'a mut Battlefield,
    shots: &'a mut Vec<Shot>,
}

impl<'a, B: Marksmanship> Line<'a, B> {
    pub(super) fn of(
        side: Side,
        battle: &'a B,
        field: &'a mut Battlefield,
        shots: &'a mut Vec<Shot>,
    ) -> Self {
        shots.clear();
        let mut line = Self { battle, field, shots };
        line.field.army(side).rev().for_each(|id| line.join(id));
        line
    }

    fn join(&mut self, id: Id) {
        if let Some(target) = best_target(self.field, id, self.battle) {
            let poh = self.battle.poh(self.field, id, target);
            self.shots.insert(
                self.shots.partition_point(|other| other.poh <= poh),
                Shot { poh, id, target },
            );
        }
    }

    /// A unit whose target has broken looks for another.
    fn next(&mut self, dice: &mut impl Dice) -> Option<Shot> {
        loop {
            let shot = self.shots.pop()?;
            if self.field[shot.target].is_fighting() {
                self.field.aim(shot.id, shot.target, dice);
                return Some(shot);
            }
            self.join(shot.id);
        }
    }

    /// A hit is a casualty marker.
    fn mark(&mut self, shot: Shot, is_hit: bool, dice: &mut impl Dice) {
        if is_hit {
            self.field.inflict(shot.target, 1, shot.id, "breaks", dice);
        }
    }

    /// Up to this many units fire, hit or miss.
    pub(super) fn fire(&mut self, units: u32, dice: &mut impl Dice) {
        for _ in 0..units {
            let Some(shot) = self.next(dice) else { return };
            let is_hit = dice.percent(shot.poh);
            dice.tell(|| {
                let result = if is_hit { "hits" } else { "misses" };
                let text = format!("The shot needs {} or less, and {result}.", shot.poh);
                Event::new("fire", text).by(self.field[shot.id].side).fact("hit", is_hit)
            });
            self.mark(shot, is_hit, dice);
        }
    }
}

impl<B: Marksmanship> Firers for Line<'_, B> {
    fn fire_next(&mut self, hits: u32, needed: u32, dice: &mut impl Dice) -> Option<bool> {
        let shot = self.next(dice)?;
        let firer =
            Arm { is_artillery: self.field[shot.id].is_artillery(), units: 1, poh: shot.poh };
        let is_hit = firer.must_hit(hits, needed, dice);
        self.mark(shot, is_hit, dice);
        Some(is_hit)
    }
}
