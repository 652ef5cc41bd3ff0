//! The charge's rules.

use sandtable_engine::{Dice, Fault, Measures, Rules, Step};
use sandtable_scenario::Side::{self, A, B};

use super::story;
use crate::nerve::rules::Nerve;
use crate::unit::{Strength, Unit};

/// A charges B. In a battle, A is the attacker whichever side it is on.
pub(crate) struct Charge<'a> {
    pub(crate) units: [&'a Unit; 2],
    /// The hits that would destroy each.
    pub(crate) can_take: [u32; 2],
    pub(crate) arm: Arm,
    pub(crate) in_the_flank: bool,
    pub(crate) nerve: &'a Nerve,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Arm {
    Cavalry,
    Infantry,
}

#[derive(Clone, Copy)]
pub(crate) enum Ending {
    Won(Side),
    BothDestroyed,
    Refused,
    GaveWay,
    Stopped,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Clash {
    pub(crate) in_contact: bool,
    /// Both sides always take the same.
    pub(crate) hits: u32,
    pub(crate) has_general: [bool; 2],
}

impl Charge<'_> {
    /// Plays on a little, and gives the ending if that is reached.
    #[inline]
    pub(crate) fn go_on(&self, clash: &mut Clash, dice: &mut impl Dice) -> Option<Ending> {
        if clash.in_contact { self.fight(clash, dice) } else { self.approach(clash, dice) }
    }

    #[inline]
    fn passes(&self, side: Side, why: &str, clash: &mut Clash, dice: &mut impl Dice) -> bool {
        self.nerve.passes(self.units[side], &mut clash.has_general[side], why, dice)
    }

    /// The attacker must dare, and the defender must stand. Only cavalry then close.
    #[inline]
    fn approach(&self, clash: &mut Clash, dice: &mut impl Dice) -> Option<Ending> {
        if !self.passes(A, " to charge", clash, dice) {
            dice.tell(|| story::refused(self.units[A]));
            return Some(Ending::Refused);
        }
        let stands = self.passes(B, " to stand", clash, dice)
            && (!self.in_the_flank || self.passes(B, " for the flank", clash, dice));
        if !stands {
            dice.tell(|| story::gave_way(self.units[B]));
            return Some(Ending::GaveWay);
        }
        if self.arm == Arm::Infantry {
            dice.tell(|| story::stopped(self.units[A]));
            return Some(Ending::Stopped);
        }
        dice.tell(|| story::contact(self.units[A]));
        clash.in_contact = true;
        None
    }

    /// Both test. If only one passes it wins, and otherwise each takes a hit.
    #[inline]
    fn fight(&self, clash: &mut Clash, dice: &mut impl Dice) -> Option<Ending> {
        let [a, b] = Side::BOTH.map(|side| self.passes(side, " in the melee", clash, dice));
        if a != b {
            let winner = if a { A } else { B };
            dice.tell(|| story::breaks_off(self.units[winner.other()]));
            return Some(Ending::Won(winner));
        }
        clash.hits += 1;
        let destroyed = self.can_take.map(|hits| clash.hits == hits);
        dice.tell(|| story::hit_each(self.units, clash.hits, destroyed));
        match destroyed {
            [true, true] => Some(Ending::BothDestroyed),
            [false, true] => Some(Ending::Won(A)),
            [true, false] => Some(Ending::Won(B)),
            [false, false] => None,
        }
    }
}

/// One charge, by fresh units.
pub(super) struct Onset {
    pub(super) units: [Unit; 2],
    pub(super) strengths: [Strength; 2],
    pub(super) arm: Arm,
    pub(super) in_the_flank: bool,
    pub(super) nerve: Nerve,
}

impl Rules for Onset {
    type State = Clash;

    fn start(&self) -> Clash {
        let has_general = self.units.each_ref().map(|unit| unit.starts_with_general);
        Clash { in_contact: false, hits: 0, has_general }
    }

    #[inline]
    fn step(&self, clash: &mut Clash, dice: &mut impl Dice) -> Result<Step, Fault> {
        let Self { ref units, strengths, arm, in_the_flank, ref nerve } = *self;
        let can_take = strengths.map(Strength::hits_to_destroy);
        let charge = Charge { units: units.each_ref(), can_take, arm, in_the_flank, nerve };
        Ok(match charge.go_on(clash, dice) {
            None => Step::Continue,
            Some(Ending::Won(side)) => Step::win(side),
            Some(Ending::BothDestroyed) => Step::End(2),
            Some(Ending::Refused) => Step::End(3),
            Some(Ending::GaveWay) => Step::End(4),
            Some(Ending::Stopped) => Step::End(5),
        })
    }

    fn measure(&self, clash: &Clash, _turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(clash.hits);
        Ok(())
    }
}
