//! Dice that are really rolled, one by one, wherever their faces come from.

use sandtable_report::Event;

use super::sealed::Sealed;
use super::{D100, Dice, Die, MemoisedRoll, PercentTable};
use crate::{Answer, Fault, Pool, Reading};

pub(crate) trait FaceSource {
    fn face(&mut self, die: Die) -> u32;
    fn coin(&mut self) -> bool;
    fn chances(&mut self, tries: u32, percent: f64) -> u32;
    /// The deck is not empty.
    fn draw(&mut self, counts: &[u16]) -> usize;
    #[inline]
    fn tell(&mut self, _event: impl FnOnce() -> Event)
    where
        Self: Sized,
    {
    }
}

/// Makes the wide calls out of single dice.
pub(crate) struct RolledDice<S>(pub(crate) S);

impl<S> Sealed for RolledDice<S> {}

impl<S: FaceSource> Dice for RolledDice<S> {
    #[inline(always)]
    fn roll_as(&mut self, die: Die, result: impl Fn(u32) -> u32) -> u32 {
        result(self.0.face(die))
    }

    #[inline(always)]
    fn roll_on(&mut self, table: &PercentTable) -> u32 {
        table.result(self.0.face(D100))
    }

    #[inline(always)]
    fn percent(&mut self, target: u32) -> bool {
        self.0.face(D100) <= target
    }

    #[inline]
    fn percents(&mut self, count: u32, target: u32) -> u32 {
        (0..count).map(|_| u32::from(self.percent(target))).sum()
    }

    #[inline(always)]
    fn coin(&mut self) -> bool {
        self.0.coin()
    }

    #[inline]
    fn sum(&mut self, count: u32, die: Die) -> u64 {
        (0..count).map(|_| u64::from(self.0.face(die))).sum()
    }

    #[inline]
    fn explode(&mut self, die: Die) -> u64 {
        let mut total = 0;
        loop {
            let face = self.0.face(die);
            total += u64::from(face);
            if face < die.sides() {
                return total;
            }
        }
    }

    fn hide(&mut self, _: u32, count: u32, die: &mut impl MemoisedRoll) -> Result<Pool, Fault> {
        let mut hand = (0..count).map(|_| die.roll(self)).collect::<Result<Vec<_>, _>>()?;
        hand.sort_unstable();
        hand.reverse();
        Ok(Pool::fixed(hand))
    }

    fn read(&mut self, _: &Reading, _: &[(Reading, Answer)]) -> Answer {
        unreachable!(
            "dice that are really rolled are never hidden, so a `Throw` knows every answer"
        )
    }

    #[inline]
    fn successes(&mut self, count: u32, die: Die, at_least: u32) -> u32 {
        (0..count).map(|_| u32::from(self.0.face(die) >= at_least)).sum()
    }

    #[inline]
    fn chances(&mut self, tries: u32, percent: f64) -> u32 {
        if tries == 0 { 0 } else { self.0.chances(tries, percent) }
    }

    #[inline]
    fn draw(&mut self, counts: &[u16]) -> Option<usize> {
        counts.iter().any(|count| *count > 0).then(|| self.0.draw(counts))
    }

    #[inline]
    fn pool(&mut self, count: u32, die: Die, _: impl Fn(u32) -> u32, mut each: impl FnMut(u32)) {
        (0..count).for_each(|_| each(self.0.face(die)));
    }

    fn total(&mut self, times: u32, roll: &mut impl MemoisedRoll) -> Result<i64, Fault> {
        (0..times).try_fold(0, |total: i64, _| Ok(total.saturating_add(roll.roll(self)?)))
    }

    #[inline(always)]
    fn tell(&mut self, event: impl FnOnce() -> Event) {
        self.0.tell(event);
    }
}
