//! The firefight's rules.

use sandtable_engine::{D6, Dice, Fault, Measures, Rules, Step};
use sandtable_model::Side;

use super::story;
use crate::nerve::rules::Nerve;
use crate::unit::{Strength, Unit};

pub(super) struct Firefight {
    pub(super) units: [Unit; 2],
    pub(super) strength: Strength,
    /// What each side needs on a die.
    pub(super) to_hit: [u32; 2],
    /// The bases that one volley must remove to force a test.
    pub(super) bases_for_a_test: u32,
    pub(super) nerve: Nerve,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Fight {
    hits: [u32; 2],
    has_general: [bool; 2],
    /// The side that has yet to fire, in the middle of a turn.
    to_reply: Option<Side>,
}

impl Firefight {
    /// Each base rolls a die. A target that loses a base must test, and falls back if it fails.
    #[inline]
    fn drives_off(&self, firer: Side, fight: &mut Fight, dice: &mut impl Dice) -> bool {
        let (target, strength) = (firer.other(), &self.strength);
        let bases = strength.bases_left(firer, fight.hits[firer]);
        let before = strength.bases_left(target, fight.hits[target]);
        let hits = dice.successes(bases, D6, self.to_hit[firer]);
        fight.hits[target] = strength.hits_to_destroy(target).min(fight.hits[target] + hits);
        let left = strength.bases_left(target, fight.hits[target]);
        dice.tell(|| story::volley(&self.units, firer, self.to_hit[firer], hits, (before, left)));
        if left == 0 {
            return true;
        }
        let falls_back = before - left >= self.bases_for_a_test
            && !self.nerve.passes(&self.units[target], &mut fight.has_general[target], "", dice);
        if falls_back {
            dice.tell(|| story::falls_back(&self.units[target]));
        }
        falls_back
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
