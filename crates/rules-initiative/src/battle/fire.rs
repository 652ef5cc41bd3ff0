//! One side's fire in a bound: each unit at most once, the best shots first.

use sandtable_battlefield::{Play, Shot};
use sandtable_engine::{Dice, Fault};
use sandtable_scenario::Side;

use super::combat::Battle;
use crate::bound::arm::Arm;
use crate::bound::rules::Firers;

/// The units that have not fired. They are in the battle's memory, the best last.
pub(super) struct Line<'a> {
    battle: &'a Battle,
    play: &'a mut Play<Battle>,
}

impl<'a> Line<'a> {
    pub(super) fn of(side: Side, battle: &'a Battle, play: &'a mut Play<Battle>) -> Self {
        play.memory.firers.clone_from(&battle.firers[side]);
        Self { battle, play }
    }

    /// The next shot, with its POH. Each unit picks its target when its go comes, and so sees what the shots
    /// before it have done. These dice have no faults.
    fn next(&mut self) -> Option<(u32, Shot)> {
        loop {
            let (hoped, id) = self.play.memory.firers.pop()?;
            let Some(shot) = self.play.best_shot(self.battle, id).ok()? else { continue };
            let poh = self.battle.poh(&self.play.field, id, shot.is_at_cover);
            if poh >= hoped {
                return Some((poh, shot));
            }
            // Its target is in cover, so better shots go first.
            let firers = &mut self.play.memory.firers;
            firers.insert(firers.partition_point(|(other, _)| *other <= poh), (poh, id));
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
