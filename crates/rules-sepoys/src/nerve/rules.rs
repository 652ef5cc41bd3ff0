//! The rules of the nerve test.

use sandtable_engine::{D6, Dice, Fault, Measures, Rules, Step};

use super::story;
use crate::unit::Unit;

const HOLDS: Step = Step::End(0);
const BREAKS: Step = Step::End(1);

pub(crate) struct Nerve {
    pub(crate) pass_on: u32,
    pub(super) general_risk: u32,
    /// How many times a general may re-roll one test.
    pub(super) rerolls: u32,
}

impl Nerve {
    /// One good die passes. A general re-rolls a failure, and may be lost in doing so.
    /// `why` follows "tests its nerve" in the replay.
    #[inline]
    pub(crate) fn passes(
        &self,
        unit: &Unit,
        has_general: &mut bool,
        why: &str,
        dice: &mut impl Dice,
    ) -> bool {
        let mut passes = self.roll(unit, dice);
        dice.tell(|| story::test(unit, why, self.pass_on, passes));
        let mut rerolls = self.rerolls;
        while !passes && *has_general && rerolls > 0 {
            rerolls -= 1;
            passes = self.roll(unit, dice);
            dice.tell(|| story::reroll(unit, passes));
            *has_general = dice.successes(1, D6, self.general_risk + 1) == 1;
            dice.tell(|| story::risk(unit, self.general_risk, *has_general));
        }
        passes
    }

    #[inline]
    fn roll(&self, unit: &Unit, dice: &mut impl Dice) -> bool {
        dice.successes(unit.grade.dice(), D6, self.pass_on) > 0
    }
}

pub(super) struct Ordeal {
    pub(super) nerve: Nerve,
    pub(super) unit: Unit,
    pub(super) tests: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Progress {
    passed: u32,
    has_general: bool,
}

impl Rules for Ordeal {
    type State = Progress;

    fn start(&self) -> Progress {
        Progress { passed: 0, has_general: self.unit.starts_with_general }
    }

    /// The unit stops at its first failure.
    #[inline]
    fn step(&self, progress: &mut Progress, dice: &mut impl Dice) -> Result<Step, Fault> {
        if !self.nerve.passes(&self.unit, &mut progress.has_general, "", dice) {
            return Ok(BREAKS);
        }
        progress.passed += 1;
        Ok(if progress.passed == self.tests { HOLDS } else { Step::Continue })
    }

    fn measure(
        &self,
        progress: &Progress,
        _turn: u32,
        into: &mut impl Measures,
    ) -> Result<(), Fault> {
        into.record(self.unit.starts_with_general && !progress.has_general);
        into.record(progress.passed);
        Ok(())
    }
}
