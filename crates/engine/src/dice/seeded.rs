//! The dice of a batch. Any change to what they roll needs a new `ENGINE` version.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::{Die, Source, foregone};
use crate::binomial::Binomial;

/// Up to this many chances are quicker to try one by one.
const FEW_TRIES: u32 = 32;

/// A named generator, mapped to dice here, because rand's own ranges may change between releases.
pub(crate) struct Seeded(Xoshiro256PlusPlus);

impl Seeded {
    #[inline(always)]
    pub(crate) fn new(seed: u32, trial: u32) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(u64::from(seed) << 32 | u64::from(trial)))
    }

    /// A fair number below `bound`, by Lemire's multiply and reject.
    #[inline(always)]
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            let rest = product as u32;
            if rest >= bound {
                return (product >> 32) as u32;
            }
            std::hint::cold_path();
            if rest >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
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
