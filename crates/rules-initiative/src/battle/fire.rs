//! One side's fire in a bound: each unit at most once, the best shots first.

use sandtable_battlefield::{Id, Play, Shot};
use sandtable_engine::{Dice, Fault};
use sandtable_scenario::Side;

use super::combat::Battle;
use crate::bound::arm::Arm;
use crate::bound::rules::Firers;

/// The units that have a target and have not fired. They are in the battle's memory, the best last.
pub(super) struct Line<'a> {
    battle: &'a Battle,
    play: &'a mut Play<Battle>,
}

impl<'a> Line<'a> {
    pub(super) fn of(side: Side, battle: &'a Battle, play: &'a mut Play<Battle>) -> Self {
        play.memory.shots.clear();
        let mut line = Self { battle, play };
        line.play.field.army(side).rev().for_each(|id| line.join(id));
        line
    }

    /// With its POH. These dice have no faults.
    fn shot_of(&mut self, id: Id) -> Option<(u32, Shot)> {
        let shot = self.play.best_shot(self.battle, id).ok()??;
        Some((self.battle.poh(&self.play.field, id, shot.is_at_cover), shot))
    }

    fn join(&mut self, id: Id) {
        if let Some((poh, shot)) = self.shot_of(id) {
            let shots = &mut self.play.memory.shots;
            shots.insert(shots.partition_point(|(other, _)| *other <= poh), (poh, shot));
        }
    }

    /// Each unit picks its target when its go comes, and so sees what the shots before it have done.
    fn next(&mut self) -> Option<(u32, Shot)> {
        loop {
            let (_, shot) = self.play.memory.shots.pop()?;
            if let Some(best) = self.shot_of(shot.firer) {
                return Some(best);
            }
        }
    }

    /// Up to this many units fire, hit or miss.
    pub(super) fn fire(&mut self, units: u32, dice: &mut impl Dice) -> Result<(), Fault> {
        for _ in 0..units {
            let Some((_, shot)) = self.next() else { break };
            self.play.shoot(self.battle, &shot, dice)?;
        }
        Ok(())
    }
}

impl Firers for Line<'_> {
    fn fire_next(&mut self, hits: u32, needed: u32, dice: &mut impl Dice) -> Option<bool> {
        let (poh, Shot { firer, target, .. }) = self.next()?;
        let field = &mut self.play.field;
        field.aim(firer, target, dice);
        let is_hit = Arm { is_artillery: field[firer].is_artillery(), units: 1, poh }
            .must_hit(hits, needed, dice);
        if is_hit {
            field.inflict(target, 1, firer, "breaks", dice);
        }
        Some(is_hit)
    }
}
