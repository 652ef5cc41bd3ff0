//! The rules of fire.

use sandtable_engine::{D6, Dice, Fault, Measures, Rules, Step};

use super::story;
use crate::unit::{Troops, Unit};

/// The number to hit of a unit that does not fire.
pub(super) const NO_FIRE: u32 = 7;

const DP: Step = Step::End(0);
const NO_DP: Step = Step::End(1);

pub(crate) struct Fire {
    pub(super) system: System,
    /// By type of troops.
    pub(super) to_hit: [u32; 6],
    /// For one hit, two, three and four.
    pub(super) dp_on: [u32; 4],
    pub(super) save_on: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum System {
    Pool,
    SingleDie,
}

#[derive(Default)]
pub(crate) struct Effect {
    /// After saves.
    pub(super) hits: u32,
    pub(crate) is_dp: bool,
}

impl Fire {
    pub(crate) fn can_fire(&self, troops: Troops) -> bool {
        self.to_hit[troops as usize] != NO_FIRE
    }

    #[inline]
    pub(crate) fn shoot(
        &self,
        firer: &Unit,
        troops: Troops,
        at_cover: bool,
        dice: &mut impl Dice,
    ) -> Effect {
        let to_hit = self.to_hit[troops as usize];
        if !self.can_fire(troops) {
            dice.tell(|| story::cannot_fire(firer));
            return Effect::default();
        }
        let (count, needs) = match self.system {
            System::Pool => (firer.size.dice(), to_hit),
            System::SingleDie => (1, to_hit + firer.size.penalty()),
        };
        let mut hits = dice.successes(count, D6, needs);
        dice.tell(|| story::fire(firer, needs, hits));
        if at_cover && hits > 0 {
            let saved = dice.successes(hits, D6, self.save_on);
            hits -= saved;
            dice.tell(|| story::saves(firer, self.save_on, saved, hits));
        }
        Effect { hits, is_dp: hits > 0 && self.inflicts_dp(firer, hits, dice) }
    }

    /// The more hits, the easier the roll. The single die's hit needs no roll.
    #[inline]
    fn inflicts_dp(&self, firer: &Unit, hits: u32, dice: &mut impl Dice) -> bool {
        if self.system == System::SingleDie {
            dice.tell(|| story::hit_is_dp(firer));
            return true;
        }
        let needs = self.dp_on[hits as usize - 1];
        let is_dp = dice.successes(1, D6, needs) == 1;
        dice.tell(|| story::dp_roll(firer, hits, needs, is_dp));
        is_dp
    }
}

pub(super) struct Volley {
    pub(super) fire: Fire,
    pub(super) firer: Unit,
    pub(super) troops: Troops,
    pub(super) at_cover: bool,
}

impl Rules for Volley {
    /// The hits left after saves.
    type State = u32;

    fn start(&self) -> u32 {
        0
    }

    #[inline]
    fn step(&self, hits: &mut u32, dice: &mut impl Dice) -> Result<Step, Fault> {
        let effect = self.fire.shoot(&self.firer, self.troops, self.at_cover, dice);
        *hits = effect.hits;
        Ok(if effect.is_dp { DP } else { NO_DP })
    }

    fn measure(&self, hits: &u32, _turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(*hits);
        Ok(())
    }
}
