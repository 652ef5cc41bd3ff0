//! The streak's rules.

use sandtable_engine::{Dice, Fault, Measures, Rules, Step};

use crate::bound::rules::Bound;

const LOST: Step = Step::End(0);

pub(super) struct Streak(pub(super) Bound);

impl Rules for Streak {
    /// There are no losses, so each bound is like the last.
    type State = ();

    fn start(&self) {}

    /// The rest of the side's fire has no bearing on the initiative, so it is not rolled.
    #[inline]
    fn step(&self, (): &mut (), dice: &mut impl Dice) -> Result<Step, Fault> {
        Ok(if self.0.try_to_keep(dice).is_kept { Step::NextTurn } else { LOST })
    }

    fn measure(&self, (): &(), turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(turn);
        Ok(())
    }
}
