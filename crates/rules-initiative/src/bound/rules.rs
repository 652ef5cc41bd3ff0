//! The rules of the active side's fire.

use sandtable_engine::{D100, Dice, DieTable, Fault, Measures, Rules, Step};

use super::story;

const KEPT: Step = Step::End(0);
const LOST: Step = Step::End(1);

pub(crate) struct Bound {
    /// The better shots first.
    arms: [Arm; 2],
    /// How many units each roll of the d100 needs to hit.
    needed: DieTable,
}

/// All the battalions, or all the batteries.
pub(super) struct Arm {
    pub(super) is_artillery: bool,
    pub(super) units: u32,
    pub(super) poh: u32,
}

pub(crate) struct Attempt {
    hits: u32,
    pub(crate) is_kept: bool,
}

impl Bound {
    pub(super) fn new(battalions: Arm, batteries: Arm, [low, mid, high]: [u32; 3]) -> Self {
        let arms = if batteries.poh > battalions.poh {
            [batteries, battalions]
        } else {
            [battalions, batteries]
        };
        let needed = DieTable::new(D100, |roll| match roll {
            ..=33 => low,
            34..=66 => mid,
            _ => high,
        });
        Self { arms, needed }
    }

    /// The units needed fire one at a time, best first. The first miss loses the initiative.
    #[inline]
    pub(crate) fn try_to_keep(&self, dice: &mut impl Dice) -> Attempt {
        let needed = dice.roll_on(&self.needed);
        dice.tell(|| story::needed(needed));
        let mut hits = 0;
        for arm in &self.arms {
            for _ in 0..arm.units.min(needed - hits) {
                if !dice.percent(arm.poh) {
                    dice.tell(|| story::miss(arm));
                    return Attempt { hits, is_kept: false };
                }
                hits += 1;
                dice.tell(|| story::hit(arm, hits, needed));
            }
        }
        if hits < needed {
            dice.tell(|| story::too_few(hits, needed));
        }
        Attempt { hits, is_kept: hits == needed }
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
