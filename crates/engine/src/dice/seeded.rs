//! The dice of a batch. Any change to what they roll needs a new `ENGINE` version.

use rand::rngs::Xoshiro128PlusPlus;
use rand::{Rng, SeedableRng};

use super::{Die, Source, foregone};
use crate::binomial::Binomial;

/// Up to this many chances are quicker to try one by one.
const FEW_TRIES: u32 = 32;

/// A named generator, mapped to dice here, because rand's own ranges may change between releases.
pub(crate) struct Seeded(Xoshiro128PlusPlus);

impl Seeded {
    #[inline(always)]
    pub(crate) fn new(seed: u32, trial: u32) -> Self {
        Self(Xoshiro128PlusPlus::seed_from_u64(u64::from(seed) << 32 | u64::from(trial)))
    }

    /// From a stream that no trial's dice use, because no trial's number has its top bit set.
    #[inline(always)]
    pub(crate) fn for_bots(seed: u32, trial: u32) -> u64 {
        Self::new(seed, trial | 1 << 31).0.next_u64()
    }

    /// A number below `bound`: a 64-bit fraction of it, whose low half is drawn only when it could
    /// carry. That is fair to `bound` parts in 2^64, finer than an `f64` can tell, and it needs no
    /// rejection loop, which costs a wasm compiler its registers.
    #[inline(always)]
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        let mut product = u64::from(self.0.next_u32()) * u64::from(bound);
        if product as u32 >= bound.wrapping_neg() {
            std::hint::cold_path();
            product += (u64::from(self.0.next_u32()) * u64::from(bound)) >> 32;
        }
        (product >> 32) as u32
    }

    fn uniform(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }
}

impl Source for Seeded {
    #[inline(always)]
    fn face(&mut self, die: Die) -> u32 {
        self.below(die.sides()) + 1
    }

    #[inline(always)]
    fn coin(&mut self) -> bool {
        self.below(2) == 0
    }

    fn chances(&mut self, tries: u32, percent: f64) -> u32 {
        let p = percent / 100.0;
        if let Some(successes) = foregone(tries, p) {
            return successes;
        }
        if tries <= FEW_TRIES {
            return (0..tries).map(|_| u32::from(self.uniform() < p)).sum();
        }
        let binomial = Binomial::new(tries, p);
        loop {
            if let Some(successes) = binomial.invert(self.uniform()) {
                return successes;
            }
        }
    }

    #[inline]
    fn draw(&mut self, counts: &[u16]) -> usize {
        let card = self.below(counts.iter().copied().map(u32::from).sum());
        let mut passed = 0;
        let before = counts.iter().take_while(|count| {
            passed += u32::from(**count);
            passed <= card
        });
        before.count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pearson's statistic over 100 cells. Outside 50 to 170 is a chance in 30,000.
    fn assert_even(mut cell: impl FnMut(u32) -> u32) {
        let mut counts = [0.0; 100];
        (1..=200_000).for_each(|nth| counts[cell(nth) as usize] += 1.0);
        let statistic: f64 = counts.iter().map(|n| (n - 2000.0) * (n - 2000.0) / 2000.0).sum();
        assert!((50.0..170.0).contains(&statistic), "{statistic}");
    }

    #[test]
    fn dice_are_even_and_neighbours_are_unrelated() {
        let first = |seed, trial| Seeded::new(seed, trial).below(10);
        assert_even(|trial| Seeded::new(1, trial).below(100));
        assert_even(|nth| first(1, 2 * nth) * 10 + first(1, 2 * nth + 1));
        assert_even(|nth| first(2 * nth, 1) * 10 + first(2 * nth + 1, 1));
        assert_even(|trial| {
            let mut dice = Seeded::new(0, trial);
            dice.below(10) * 10 + dice.below(10)
        });
    }

    #[test]
    fn a_bound_that_does_not_divide_the_word_is_still_even() {
        // From 32 bits alone, every third number below this bound would come up twice as often.
        let mut dice = Seeded::new(1, 1);
        let thirds = (0..30_000).filter(|_| dice.below(3 << 30).is_multiple_of(3)).count();
        assert!((9_600..10_400).contains(&thirds), "{thirds}");
    }
}
