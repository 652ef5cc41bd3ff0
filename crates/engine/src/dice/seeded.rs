//! The dice of a batch. Any change to what they roll needs a new `ENGINE` version.

use super::{Die, FaceSource, foregone};
use crate::binomial::Binomial;

/// Up to this many chances are quicker to try one by one.
const FEW_TRIES: u32 = 32;

/// From Steele and Vigna's tables of multipliers with good spectral figures.
const MULTIPLIER: u64 = 0xd134_2543_de82_ef95;

/// A 64-bit congruential generator, with its output folded and multiplied as in the PCG family.
/// One word of state leaves a wasm compiler its registers.
#[derive(Default)]
pub(crate) struct Seeded {
    state: u64,
}

impl Seeded {
    /// SplitMix64's finaliser puts each trial at a place of its own in the one long cycle.
    #[inline(always)]
    pub(crate) fn new(seed: u32, trial: u32) -> Self {
        let key = u64::from(seed) << 32 | u64::from(trial);
        let key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self { state: key ^ key >> 31 }
    }

    /// From a stream that no trial's dice use, because no trial's number has its top bit set.
    #[inline(always)]
    pub(crate) fn for_bots(seed: u32, trial: u32) -> u64 {
        Self::new(seed, trial | 1 << 31).word()
    }

    /// Its high bits are the best, and every caller leads with those.
    #[inline(always)]
    fn word(&mut self) -> u64 {
        self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add(1);
        (self.state ^ self.state >> 32).wrapping_mul(MULTIPLIER)
    }

    /// A number below any `bound`, fair to `bound` parts in 2^64.
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        let (word, bound) = (self.word(), u64::from(bound));
        (((word >> 32) * bound + (((word & 0xffff_ffff) * bound) >> 32)) >> 32) as u32
    }

    pub(crate) fn uniform(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }
}

impl FaceSource for Seeded {
    /// A 50-bit fraction of the sides, which number under 2^14. A face's chance is right to 2^-50.
    #[inline(always)]
    fn face(&mut self, die: Die) -> u32 {
        (((self.word() >> 14) * u64::from(die.sides())) >> 50) as u32 + 1
    }

    #[inline(always)]
    fn coin(&mut self) -> bool {
        self.word() >> 63 == 0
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
    use crate::{D10, D100};

    /// Pearson's statistic over 100 cells. Outside 50 to 170 is a chance in 30,000.
    fn assert_even(mut cell: impl FnMut(u32) -> u32) {
        let mut counts = [0.0; 100];
        (1..=200_000).for_each(|nth| counts[cell(nth) as usize] += 1.0);
        let statistic: f64 = counts.iter().map(|n| (n - 2000.0) * (n - 2000.0) / 2000.0).sum();
        assert!((50.0..170.0).contains(&statistic), "{statistic}");
    }

    /// The `nth` d10 of a trial, from 0 to 9.
    fn d10(seed: u32, trial: u32, nth: usize) -> u32 {
        let mut dice = Seeded::new(seed, trial);
        std::iter::repeat_with(|| dice.face(D10) - 1).nth(nth).unwrap()
    }

    #[test]
    fn each_die_of_a_trial_is_even_and_unrelated_to_those_before() {
        assert_even(|trial| Seeded::new(1, trial).face(D100) - 1);
        assert_even(|trial| (Seeded::new(1, trial).face(Die::new(10_000).unwrap()) - 1) % 100);
        for (first, second) in [(0, 1), (0, 2), (1, 2), (0, 8), (7, 8), (15, 31)] {
            assert_even(|trial| d10(0, trial, first) * 10 + d10(0, trial, second));
        }
    }

    #[test]
    fn neighbouring_trials_and_seeds_are_unrelated() {
        for (nth, apart) in [(0, 1), (1, 1), (9, 1), (0, 2), (0, 1 << 20), (3, 1 << 29)] {
            let pair = |at: u32| if apart < 4 { 4 * at } else { at };
            assert_even(|at| d10(1, pair(at), nth) * 10 + d10(1, pair(at) + apart, nth));
            assert_even(|at| d10(pair(at), 1, nth) * 10 + d10(pair(at) + apart, 1, nth));
            assert_even(|trial| d10(1, trial, nth) * 10 + d10(1 + apart, trial, nth));
        }
        // No trial takes up where its neighbour began.
        assert_even(|at| d10(1, 2 * at, 1) * 10 + d10(1, 2 * at + 1, 0));
        assert_even(|at| d10(1, 2 * at + 1, 0) * 10 + d10(2, 2 * at, 0));
    }

    #[test]
    fn runs_of_coins_are_as_long_as_they_should_be() {
        let mut longer = [0.0f64; 12];
        for trial in 1..=200_000 {
            let mut dice = Seeded::new(1, trial);
            longer.iter_mut().take_while(|_| dice.coin()).for_each(|count| *count += 1.0);
        }
        for (count, heads) in longer.into_iter().zip(1..) {
            let expected = 200_000.0 / 2f64.powi(heads);
            assert!((count - expected).abs() < 4.0 * expected.sqrt(), "{count} runs of {heads}");
        }
    }

    #[test]
    fn a_bound_that_does_not_divide_the_word_is_still_even() {
        // From 32 bits alone, every third number below this bound would come up twice as often.
        let mut dice = Seeded::new(1, 1);
        let thirds = (0..30_000).filter(|_| dice.below(3 << 30).is_multiple_of(3)).count();
        assert!((9_600..10_400).contains(&thirds), "{thirds}");
    }
}
