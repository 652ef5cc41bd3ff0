//! The rules of melee.

use std::cmp::Ordering;

use sandtable_engine::{D6, Dice, Fault, Measures, Rules, Step};
use sandtable_scenario::Side;

use super::story;
use super::verdict::Verdict;
use crate::unit::Unit;

pub(crate) const DP_FOR_A_LOST_MELEE: u32 = 2;

const TIE: Step = Step::End(2);

pub(crate) struct Melee {
    pub(super) system: System,
    pub(super) ties: Ties,
}

/// What an advantage is worth.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum System {
    TwoDice,
    OneDie,
    PlusTwo,
    SingleD6,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ties {
    Coin,
    Reroll,
    Stand,
}

impl Melee {
    /// The dice that a unit rolls, and what it adds to their total.
    #[inline]
    pub(crate) fn throw(&self, unit: &Unit, advantages: u32) -> (u32, i32) {
        let size = unit.size;
        match self.system {
            System::TwoDice => (size.dice() + 2 * advantages, 0),
            System::OneDie => (size.dice() + advantages, 0),
            System::PlusTwo => (size.dice(), 2 * advantages as i32),
            System::SingleD6 => (1, advantages as i32 - size.penalty() as i32),
        }
    }

    #[inline]
    fn total(&self, unit: &Unit, advantages: u32, dice: &mut impl Dice) -> i32 {
        let (count, bonus) = self.throw(unit, advantages);
        let total = dice.sum(count, D6) as i32 + bonus;
        dice.tell(|| story::total(unit, bonus, total));
        total
    }

    /// The higher total wins. Also gives A's total less B's.
    #[inline]
    pub(crate) fn fight(
        &self,
        units: [&Unit; 2],
        advantages: [u32; 2],
        dice: &mut impl Dice,
    ) -> (Verdict, i32) {
        let [a, b] = Side::BOTH.map(|side| self.total(units[side], advantages[side], dice));
        let verdict = match (a.cmp(&b), self.ties) {
            (Ordering::Greater, _) => Verdict::Won(Side::A),
            (Ordering::Less, _) => Verdict::Won(Side::B),
            (_, Ties::Coin) => Verdict::Won(if dice.coin() { Side::A } else { Side::B }),
            (_, Ties::Reroll) => Verdict::RollAgain,
            (_, Ties::Stand) => Verdict::Tied,
        };
        dice.tell(|| story::verdict(units, &verdict, a.abs_diff(b)));
        (verdict, a - b)
    }
}

pub(super) struct Clash {
    pub(super) melee: Melee,
    pub(super) units: [Unit; 2],
    pub(super) advantages: [u32; 2],
}

impl Rules for Clash {
    /// A's total less B's.
    type State = i32;

    fn start(&self) -> i32 {
        0
    }

    #[inline]
    fn step(&self, margin: &mut i32, dice: &mut impl Dice) -> Result<Step, Fault> {
        let verdict;
        (verdict, *margin) = self.melee.fight(self.units.each_ref(), self.advantages, dice);
        Ok(match verdict {
            Verdict::Won(side) => Step::win(side),
            Verdict::Tied => TIE,
            Verdict::RollAgain => Step::Continue,
        })
    }

    fn measure(&self, margin: &i32, _turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(*margin);
        Ok(())
    }
}
