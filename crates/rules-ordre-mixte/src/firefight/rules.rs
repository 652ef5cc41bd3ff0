//! The firefight's rules.

use sandtable_engine::{Dice, Fault, Measures, PercentTable, Rules, Step};

use super::battalion::Battalion;
use super::story;

pub(super) const FULL_STRENGTH: u32 = 1000;
pub(super) const MINUTES_A_TURN: u32 = 12;

const A_WINS: Step = Step::End(0);
const B_WINS: Step = Step::End(1);
const BOTH_BREAK: Step = Step::End(2);

pub(super) struct Firefight {
    pub(super) a: Battalion,
    pub(super) b: Battalion,
    pub(super) first: First,
    pub(super) morale_check: MoraleCheck,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum First {
    A,
    B,
    Random,
    Together,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MoraleCheck {
    Always,
    OnHit,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Fight {
    hits_on_a: u32,
    hits_on_b: u32,
    first: First,
}

/// CE falls in step with the men missing, the loss rounded down. Closer range adds to it.
pub(super) fn firing_value(ce: u32, men: u32, range_bonus: u32) -> u32 {
    ce - ce * (FULL_STRENGTH - men) / FULL_STRENGTH + range_bonus
}

/// A volley scores a hit for each full margin by which the d100 comes under the firing value.
pub(super) fn volley_table(firing_value: u32, margin_per_hit: u32) -> PercentTable {
    PercentTable::new(|roll| firing_value.saturating_sub(roll) / margin_per_hit)
}

/// Adds a volley's hits to the target's, and says whether it scored any.
#[inline(always)]
fn fire(firer: &Battalion, target: &Battalion, hits: &mut u32, dice: &mut impl Dice) -> bool {
    let scored = dice.roll_on(&firer.volley);
    *hits += scored;
    dice.tell(|| story::volley(firer, target, scored, *hits));
    scored > 0
}

impl Firefight {
    /// A unit past its cohesion tests morale, and at double it breaks outright.
    /// As written, it tests after every volley at it, even one that misses.
    #[inline(always)]
    fn breaks(&self, unit: &Battalion, hits: u32, was_hit: bool, dice: &mut impl Dice) -> bool {
        if self.morale_check == MoraleCheck::OnHit && !was_hit {
            return false;
        }
        if hits >= 2 * unit.cohesion {
            dice.tell(|| story::shattered(unit, hits));
            return true;
        }
        if hits <= unit.cohesion {
            return false;
        }
        let holds = dice.percent(unit.morale);
        dice.tell(|| story::morale(unit, holds));
        !holds
    }

    /// One side fires and the other checks.
    #[inline(always)]
    fn drives_off(
        &self,
        firer: &Battalion,
        target: &Battalion,
        hits: &mut u32,
        dice: &mut impl Dice,
    ) -> bool {
        let was_hit = fire(firer, target, hits, dice);
        self.breaks(target, *hits, was_hit, dice)
    }

    /// A turn as written. A unit that breaks does not fire back.
    #[inline(always)]
    fn a_then_b(&self, fight: &mut Fight, dice: &mut impl Dice) -> Step {
        if self.drives_off(&self.a, &self.b, &mut fight.hits_on_b, dice) {
            A_WINS
        } else if self.drives_off(&self.b, &self.a, &mut fight.hits_on_a, dice) {
            B_WINS
        } else {
            Step::NextTurn
        }
    }

    #[inline(always)]
    fn b_then_a(&self, fight: &mut Fight, dice: &mut impl Dice) -> Step {
        if self.drives_off(&self.b, &self.a, &mut fight.hits_on_a, dice) {
            B_WINS
        } else if self.drives_off(&self.a, &self.b, &mut fight.hits_on_b, dice) {
            A_WINS
        } else {
            Step::NextTurn
        }
    }

    /// Both fire, and then both check.
    #[inline(always)]
    fn both_at_once(&self, fight: &mut Fight, dice: &mut impl Dice) -> Step {
        let b_was_hit = fire(&self.a, &self.b, &mut fight.hits_on_b, dice);
        let a_was_hit = fire(&self.b, &self.a, &mut fight.hits_on_a, dice);
        let b_breaks = self.breaks(&self.b, fight.hits_on_b, b_was_hit, dice);
        let a_breaks = self.breaks(&self.a, fight.hits_on_a, a_was_hit, dice);
        match (a_breaks, b_breaks) {
            (true, true) => BOTH_BREAK,
            (false, true) => A_WINS,
            (true, false) => B_WINS,
            (false, false) => Step::NextTurn,
        }
    }

    /// One coin settles the order for the whole fight.
    #[inline(always)]
    fn toss(&self, fight: &mut Fight, dice: &mut impl Dice) -> Step {
        let heads = dice.coin();
        fight.first = if heads { First::A } else { First::B };
        dice.tell(|| story::toss(if heads { &self.a } else { &self.b }));
        Step::Continue
    }
}

impl Rules for Firefight {
    type State = Fight;

    fn start(&self) -> Fight {
        Fight {
            hits_on_a: self.a.starting_hits,
            hits_on_b: self.b.starting_hits,
            first: self.first,
        }
    }

    #[inline(always)]
    fn step(&self, fight: &mut Fight, dice: &mut impl Dice) -> Result<Step, Fault> {
        Ok(match fight.first {
            First::A => self.a_then_b(fight, dice),
            First::B => self.b_then_a(fight, dice),
            First::Together => self.both_at_once(fight, dice),
            First::Random => self.toss(fight, dice),
        })
    }

    #[inline(always)]
    fn measure(&self, fight: &Fight, turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(turn);
        into.record(turn * MINUTES_A_TURN);
        into.record(fight.hits_on_a);
        into.record(fight.hits_on_b);
        Ok(())
    }
}
