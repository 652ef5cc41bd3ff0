//! Successes among many tries, without trying each.
//!
//! Only IEEE arithmetic and `libm` are used, so every platform gets the same bits.

/// Tails this far below the peak are left out: together they are under any rounding error.
pub(crate) const NEGLIGIBLE: f64 = 1e-30;

#[derive(Clone, Copy)]
pub(crate) struct Binomial {
    tries: u32,
    p: f64,
    odds: f64,
    mode: u32,
}

impl Binomial {
    /// `p` is strictly between 0 and 1.
    pub(crate) fn new(tries: u32, p: f64) -> Self {
        let mode = (((f64::from(tries) + 1.0) * p) as u32).min(tries);
        Self { tries, p, odds: p / (1.0 - p), mode }
    }

    /// The chance of `k + 1` successes over the chance of `k`.
    fn rise(self, k: u32) -> f64 {
        self.odds * f64::from(self.tries - k) / (f64::from(k) + 1.0)
    }

    /// Each count with its chance.
    pub(crate) fn distribution(self) -> Vec<(u64, f64)> {
        let mut chances = vec![];
        self.list(&mut chances);
        chances
    }

    /// Appends the distribution. Working outwards from the peak avoids underflow.
    pub(crate) fn list(self, weights: &mut Vec<(u64, f64)>) {
        let start = weights.len();
        let (mut k, mut weight) = (self.mode, 1.0);
        while k > 0 && weight > NEGLIGIBLE {
            k -= 1;
            weight /= self.rise(k);
            weights.push((k.into(), weight));
        }
        weights[start..].reverse();
        (k, weight) = (self.mode, 1.0);
        weights.push((k.into(), weight));
        while k < self.tries && weight > NEGLIGIBLE {
            weight *= self.rise(k);
            k += 1;
            weights.push((k.into(), weight));
        }
        let total: f64 = weights[start..].iter().map(|(_, weight)| weight).sum();
        weights[start..].iter_mut().for_each(|(_, weight)| *weight /= total);
    }

    /// The count that a uniform number stands for, looking outwards from the peak.
    /// `None` in the sliver that rounding leaves over, where the caller draws again.
    pub(crate) fn invert(self, mut uniform: f64) -> Option<u32> {
        let (n, k) = (f64::from(self.tries), f64::from(self.mode));
        let ways = libm::lgamma(n + 1.0) - libm::lgamma(k + 1.0) - libm::lgamma(n - k + 1.0);
        let peak = libm::exp(ways + k * libm::log(self.p) + (n - k) * libm::log1p(-self.p));
        let mut reaches = |chance: f64| {
            uniform -= chance;
            uniform < 0.0
        };
        if reaches(peak) {
            return Some(self.mode);
        }
        let (mut low, mut high, mut below, mut above) = (self.mode, self.mode, peak, peak);
        loop {
            let up = high < self.tries && above > NEGLIGIBLE;
            if up {
                above *= self.rise(high);
                high += 1;
                if reaches(above) {
                    return Some(high);
                }
            }
            if low > 0 && below > NEGLIGIBLE {
                low -= 1;
                below /= self.rise(low);
                if reaches(below) {
                    return Some(low);
                }
            } else if !up {
                return None;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Adds one try at a time.
    fn naive(tries: usize, p: f64) -> Vec<f64> {
        let mut chances = vec![0.0; tries + 1];
        chances[0] = 1.0;
        for _ in 0..tries {
            for k in (0..=tries).rev() {
                chances[k] = chances[k] * (1.0 - p) + if k > 0 { chances[k - 1] * p } else { 0.0 };
            }
        }
        chances
    }

    #[test]
    fn both_ways_match_trying_each() {
        const GRID: u32 = 20_000;
        for (tries, p) in [(1, 0.5), (17, 0.999), (60, 1.0 / 6.0), (1680, 0.34), (2000, 1e-4)] {
            let (binomial, expected) = (Binomial::new(tries, p), naive(tries as usize, p));
            let mut solved = vec![0.0; expected.len()];
            binomial.distribution().into_iter().for_each(|(k, chance)| solved[k as usize] = chance);
            let mut inverted = vec![0.0; expected.len()];
            for at in 0..GRID {
                let k = binomial.invert((f64::from(at) + 0.5) / f64::from(GRID)).unwrap();
                inverted[k as usize] += 1.0 / f64::from(GRID);
            }
            for (k, chance) in expected.into_iter().enumerate() {
                assert!((solved[k] - chance).abs() < 1e-13, "{k} of {tries}");
                assert!((inverted[k] - chance).abs() < 1.01 / f64::from(GRID), "{k} of {tries}");
            }
        }
    }

    #[test]
    fn a_huge_pool_does_not_underflow() {
        let chances = Binomial::new(250_000, 0.34).distribution();
        let mean: f64 = chances.iter().map(|&(k, chance)| k as f64 * chance).sum();
        assert!((mean / 85_000.0 - 1.0).abs() < 1e-12);
    }
}
