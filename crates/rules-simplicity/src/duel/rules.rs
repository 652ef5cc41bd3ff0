//! The duel's rules.

use sandtable_engine::{Dice, Fault, Measures, Rules, Step};
use sandtable_scenario::Side;

use super::story;
use crate::melee::rules::{DP_FOR_A_LOST_MELEE, Melee};
use crate::melee::verdict::Verdict;
use crate::unit::{Troops, Unit};
use crate::volley::rules::Fire;

/// Each pair is A's and B's.
pub(super) struct Duel {
    pub(super) units: [Unit; 2],
    pub(super) troops: [Troops; 2],
    pub(super) in_cover: [bool; 2],
    pub(super) advantages: [u32; 2],
    pub(super) starting_dp: [u32; 2],
    pub(super) rout_at: [u32; 2],
    pub(super) volleys: u32,
    pub(super) fire: Fire,
    pub(super) melee: Melee,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Fight {
    dp: [u32; 2],
    volleys_left: u32,
    to_fire: Side,
}

impl Duel {
    /// Says whether the unit routs.
    #[inline]
    fn takes(&self, side: Side, dp: u32, fight: &mut Fight, dice: &mut impl Dice) -> bool {
        fight.dp[side] += dp;
        dice.tell(|| story::shaken(&self.units[side], fight.dp[side], self.rout_at[side]));
        fight.dp[side] >= self.rout_at[side]
    }

    /// A fires, and then B if it has not routed.
    #[inline]
    fn volley(&self, fight: &mut Fight, dice: &mut impl Dice) -> Step {
        let (firer, target) = (fight.to_fire, fight.to_fire.other());
        let effect =
            self.fire.shoot(&self.units[firer], self.troops[firer], self.in_cover[target], dice);
        if effect.is_dp && self.takes(target, 1, fight, dice) {
            return Step::win(firer);
        }
        fight.to_fire = target;
        if firer == Side::A {
            return Step::Continue;
        }
        fight.volleys_left -= 1;
        Step::NextTurn
    }

    /// One melee is a turn, even if it is tied.
    #[inline]
    fn close_in(&self, fight: &mut Fight, dice: &mut impl Dice) -> Step {
        match self.melee.fight(self.units.each_ref(), self.advantages, dice).0 {
            Verdict::Won(winner) => {
                let routs = self.takes(winner.other(), DP_FOR_A_LOST_MELEE, fight, dice);
                if routs { Step::win(winner) } else { Step::NextTurn }
            }
            Verdict::Tied => Step::NextTurn,
            Verdict::RollAgain => Step::Continue,
        }
    }
}

impl Rules for Duel {
    type State = Fight;

    fn start(&self) -> Fight {
        Fight { dp: self.starting_dp, volleys_left: self.volleys, to_fire: Side::A }
    }

    #[inline]
    fn step(&self, fight: &mut Fight, dice: &mut impl Dice) -> Result<Step, Fault> {
        Ok(if fight.volleys_left > 0 {
            self.volley(fight, dice)
        } else {
            self.close_in(fight, dice)
        })
    }

    fn measure(&self, fight: &Fight, turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(turn);
        into.record(fight.dp[Side::A]);
        into.record(fight.dp[Side::B]);
        Ok(())
    }
}
