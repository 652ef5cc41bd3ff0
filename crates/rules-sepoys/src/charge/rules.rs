//! The charge's rules.

use sandtable_engine::{Dice, Fault, Measures, Rules, Step};
use sandtable_model::Side::{self, A, B};

use super::story;
use crate::nerve::rules::Nerve;
use crate::unit::{Strength, Unit};

const BOTH_DESTROYED: Step = Step::End(2);
const REFUSED: Step = Step::End(3);
const GAVE_WAY: Step = Step::End(4);
const STOPPED: Step = Step::End(5);

/// A charges B.
pub(super) struct Charge {
    pub(super) units: [Unit; 2],
    pub(super) strength: Strength,
    pub(super) arm: Arm,
    pub(super) in_the_flank: bool,
    pub(super) nerve: Nerve,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arm {
    Cavalry,
    Infantry,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Clash {
    in_contact: bool,
    /// Both sides always have the same.
    hits: u32,
    has_general: [bool; 2],
}

impl Charge {
    #[inline]
    fn passes(&self, side: Side, why: &str, clash: &mut Clash, dice: &mut impl Dice) -> bool {
        self.nerve.passes(&self.units[side], &mut clash.has_general[side], why, dice)
    }

    /// The attacker must dare, and the defender must stand. Only cavalry then close.
    #[inline]
    fn approach(&self, clash: &mut Clash, dice: &mut impl Dice) -> Step {
        if !self.passes(A, " to charge", clash, dice) {
            dice.tell(|| story::refused(&self.units[A]));
            return REFUSED;
        }
        let stands = self.passes(B, " to stand", clash, dice)
            && (!self.in_the_flank || self.passes(B, " for its flank", clash, dice));
        if !stands {
            dice.tell(|| story::gave_way(&self.units[B]));
            return GAVE_WAY;
        }
        if self.arm == Arm::Infantry {
            dice.tell(|| story::stopped(&self.units[A]));
            return STOPPED;
        }
        dice.tell(|| story::contact(&self.units[A]));
        clash.in_contact = true;
        Step::Continue
    }

    /// Both test. If only one passes it wins, and otherwise each takes a hit.
    #[inline]
    fn fight(&self, clash: &mut Clash, dice: &mut impl Dice) -> Step {
        let [a, b] = Side::BOTH.map(|side| self.passes(side, " in the melee", clash, dice));
        if a != b {
            let winner = if a { A } else { B };
            dice.tell(|| story::breaks_off(&self.units[winner.other()]));
            return Step::win(winner);
        }
        clash.hits += 1;
        let destroyed = Side::BOTH.map(|side| clash.hits == self.strength.hits_to_destroy(side));
        dice.tell(|| story::hit_each(&self.units, clash.hits, destroyed));
        match destroyed {
            [true, true] => BOTH_DESTROYED,
            [false, true] => Step::win(A),
            [true, false] => Step::win(B),
            [false, false] => Step::Continue,
        }
    }
}

impl Rules for Charge {
    type State = Clash;

    fn start(&self) -> Clash {
        let has_general = self.units.each_ref().map(|unit| unit.starts_with_general);
        Clash { in_contact: false, hits: 0, has_general }
    }

    #[inline]
    fn step(&self, clash: &mut Clash, dice: &mut impl Dice) -> Result<Step, Fault> {
        Ok(if clash.in_contact { self.fight(clash, dice) } else { self.approach(clash, dice) })
    }

    fn measure(&self, clash: &Clash, _turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(clash.hits);
        Ok(())
    }
}
