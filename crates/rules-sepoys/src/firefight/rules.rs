//! The firefight's rules.

use sandtable_engine::{D6, Dice, Fault, Measures, Rules, Step};
use sandtable_scenario::Side;

use super::story;
use crate::nerve::rules::Nerve;
use crate::unit::{Strength, Unit};

pub(crate) struct Fire {
    /// By the firer's grade and the target's.
    pub(super) to_hit: [[u32; 3]; 3],
    /// The bases that one volley must remove to force a test.
    pub(super) bases_for_a_test: u32,
    pub(crate) nerve: Nerve,
}

pub(crate) struct Target<'a> {
    pub(crate) unit: &'a Unit,
    pub(crate) strength: Strength,
    pub(crate) hits: &'a mut u32,
    pub(crate) has_general: &'a mut bool,
    /// Whether it tests however little it loses.
    pub(crate) is_alarmed: bool,
}

#[derive(PartialEq)]
pub(crate) enum Effect {
    Stands,
    GivesWay,
    Destroyed,
}

impl Fire {
    #[inline]
    pub(crate) fn needs(&self, firer: &Unit, target: &Unit) -> u32 {
        self.to_hit[firer.grade as usize][target.grade as usize]
    }

    /// Each base rolls a die. A target that loses a base must test, and gives way if it fails.
    #[inline]
    pub(crate) fn volley(
        &self,
        firer: &Unit,
        bases: u32,
        target: Target,
        dice: &mut impl Dice,
    ) -> Effect {
        let Target { unit, strength, hits: taken, has_general, is_alarmed } = target;
        let (before, needs) = (strength.bases_left(*taken), self.needs(firer, unit));
        let hits = dice.successes(bases, D6, needs);
        *taken = strength.hits_to_destroy().min(*taken + hits);
        let left = strength.bases_left(*taken);
        dice.tell(|| story::volley(firer, unit, needs, hits, (before, left)));
        if left == 0 {
            return Effect::Destroyed;
        }
        let must_test = is_alarmed || before - left >= self.bases_for_a_test;
        if must_test && !self.nerve.passes(unit, has_general, "", dice) {
            Effect::GivesWay
        } else {
            Effect::Stands
        }
    }
}

pub(super) struct Firefight {
    pub(super) units: [Unit; 2],
    pub(super) strengths: [Strength; 2],
    pub(super) fire: Fire,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Fight {
    hits: [u32; 2],
    has_general: [bool; 2],
    /// The side that has yet to fire, in the middle of a turn.
    to_reply: Option<Side>,
}

impl Firefight {
    #[inline]
    fn drives_off(&self, firer: Side, fight: &mut Fight, dice: &mut impl Dice) -> bool {
        let (side, bases) = (firer.other(), self.strengths[firer].bases_left(fight.hits[firer]));
        let target = Target {
            unit: &self.units[side],
            strength: self.strengths[side],
            hits: &mut fight.hits[side],
            has_general: &mut fight.has_general[side],
            is_alarmed: false,
        };
        let effect = self.fire.volley(&self.units[firer], bases, target, dice);
        if effect == Effect::GivesWay {
            dice.tell(|| story::falls_back(&self.units[side]));
        }
        effect != Effect::Stands
    }

    /// A coin stands for the cards.
    #[inline]
    fn first_to_fire(&self, dice: &mut impl Dice) -> Side {
        let first = if dice.coin() { Side::A } else { Side::B };
        dice.tell(|| story::first(&self.units[first]));
        first
    }
}

impl Rules for Firefight {
    type State = Fight;

    fn start(&self) -> Fight {
        let has_general = self.units.each_ref().map(|unit| unit.starts_with_general);
        Fight { hits: [0, 0], has_general, to_reply: None }
    }

    #[inline]
    fn step(&self, fight: &mut Fight, dice: &mut impl Dice) -> Result<Step, Fault> {
        let reply = fight.to_reply.take();
        let firer = reply.unwrap_or_else(|| self.first_to_fire(dice));
        if self.drives_off(firer, fight, dice) {
            return Ok(Step::win(firer));
        }
        if reply.is_some() {
            return Ok(Step::NextTurn);
        }
        fight.to_reply = Some(firer.other());
        Ok(Step::Continue)
    }

    fn measure(&self, fight: &Fight, turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(turn);
        into.record(fight.hits[Side::A]);
        into.record(fight.hits[Side::B]);
        Ok(())
    }
}
