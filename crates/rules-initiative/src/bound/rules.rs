//! The rules of the active side's fire.

use sandtable_engine::{Dice, Fault, Measures, PercentTable, Rules, Step};

use super::arm::Arm;
use super::story;

const KEPT: Step = Step::End(0);
const LOST: Step = Step::End(1);

pub(crate) struct Bound {
    /// The better shots first.
    arms: [Arm; 2],
    test: Test,
}

/// How many units each roll of the d100 needs to hit.
pub(crate) struct Test(PercentTable);

/// The active side's units, as they take the test.
pub(crate) trait Firers {
    /// The best shot that has not fired does so. `None` if there is none, and else whether it hit.
    fn fire_next(&mut self, hits: u32, needed: u32, dice: &mut impl Dice) -> Option<bool>;
}

pub(crate) struct Attempt {
    hits: u32,
    pub(crate) is_kept: bool,
}

impl Test {
    pub(super) fn new([low, mid, high]: [u32; 3]) -> Self {
        Self(PercentTable::new(|roll| match roll {
            ..=33 => low,
            34..=66 => mid,
            _ => high,
        }))
    }

    /// The units needed fire one at a time, best first. The first miss loses the initiative.
    #[inline]
    pub(crate) fn take(&self, firers: &mut impl Firers, dice: &mut impl Dice) -> Attempt {
        let needed = dice.roll_on(&self.0);
        dice.tell(|| story::needed(needed));
        for hits in 0..needed {
            match firers.fire_next(hits, needed, dice) {
                Some(true) => continue,
                Some(false) => {}
                None => dice.tell(|| story::too_few(hits, needed)),
            }
            return Attempt { hits, is_kept: false };
        }
        Attempt { hits: needed, is_kept: true }
    }
}

impl Arm {
    /// One unit's shot in the test, after `hits` of the `needed`.
    #[inline]
    pub(crate) fn must_hit(&self, hits: u32, needed: u32, dice: &mut impl Dice) -> bool {
        let is_hit = dice.percent(self.poh);
        dice.tell(|| if is_hit { story::hit(self, hits + 1, needed) } else { story::miss(self) });
        is_hit
    }
}

impl Firers for &[Arm; 2] {
    /// Every shot so far was a hit, so that many have fired.
    #[inline]
    fn fire_next(&mut self, hits: u32, needed: u32, dice: &mut impl Dice) -> Option<bool> {
        let [best, others] = self;
        let arm = if hits < best.units { best } else { others };
        (hits < best.units + others.units).then(|| arm.must_hit(hits, needed, dice))
    }
}

impl Bound {
    pub(super) fn new(battalions: Arm, batteries: Arm, test: Test) -> Self {
        let arms = if batteries.poh > battalions.poh {
            [batteries, battalions]
        } else {
            [battalions, batteries]
        };
        Self { arms, test }
    }

    #[inline]
    pub(crate) fn try_to_keep(&self, dice: &mut impl Dice) -> Attempt {
        self.test.take(&mut &self.arms, dice)
    }

    /// Every unit that has not fired does so, once.
    #[inline]
    fn the_rest_fire(&self, fired: u32, dice: &mut impl Dice) -> u32 {
        let [best, others] = &self.arms;
        let left =
            [best.units.saturating_sub(fired), others.units - fired.saturating_sub(best.units)];
        let mut total = 0;
        for (arm, units) in self.arms.iter().zip(left).filter(|(_, units)| *units > 0) {
            let hits = dice.percents(units, arm.poh);
            dice.tell(|| story::the_rest(arm, units, hits));
            total += hits;
        }
        total
    }
}

impl Rules for Bound {
    /// The hits scored.
    type State = u32;

    fn start(&self) -> u32 {
        0
    }

    #[inline]
    fn step(&self, hits: &mut u32, dice: &mut impl Dice) -> Result<Step, Fault> {
        let attempt = self.try_to_keep(dice);
        *hits = attempt.hits;
        if !attempt.is_kept {
            return Ok(LOST);
        }
        *hits += self.the_rest_fire(attempt.hits, dice);
        Ok(KEPT)
    }

    fn measure(&self, hits: &u32, _turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(*hits);
        Ok(())
    }
}
