//! How surprising a sum of independent scores is. Exact wherever the normal curve would not do.

use sandtable_report::{Chances, convolve};

/// Past this spread a sum of small scores is normal, far into its tails.
const EXACT_UP_TO_SD: f64 = 50.0;
/// Tails thinner than this are cut off as they arise.
const NEGLIGIBLE: f64 = 1e-18;

fn plus(first: &[(i64, f64)], second: &[(i64, f64)]) -> Chances {
    let mut sums = convolve(first, second);
    sums.truncate(sums.iter().rposition(|(_, p)| *p > NEGLIGIBLE).map_or(1, |last| last + 1));
    sums.drain(..sums.iter().position(|(_, p)| *p > NEGLIGIBLE).unwrap_or(0));
    sums
}

/// The sum of `count` such scores, by repeated doubling.
fn times(one: &[(i64, f64)], count: u32) -> Chances {
    if count == 0 {
        return vec![(0, 1.0)];
    }
    let half = times(one, count / 2);
    let double = plus(&half, &half);
    if count % 2 == 1 { plus(&double, one) } else { double }
}

/// The total of some trials' scores, and what the rules say of it.
#[derive(Default)]
pub(super) struct Sum {
    /// The chance of each score from 0 up, with how many trials had those chances.
    parts: Vec<(Vec<f64>, u32)>,
    observed: u64,
    mean: f64,
    variance: f64,
    /// The standard error of `mean`, where the rules' chances are themselves sampled.
    doubt: f64,
}

impl Sum {
    /// Adds trials that scored `observed` in all. `runs` is the size of the sample behind `chances`.
    pub(super) fn add(
        &mut self,
        mut chances: Vec<f64>,
        runs: Option<u32>,
        trials: u32,
        observed: u64,
    ) {
        if let Some(runs) = runs {
            // What a sample never showed may still happen.
            let unseen = 0.5 / f64::from(runs) / chances.len() as f64;
            chances.iter_mut().for_each(|p| *p += unseen);
        }
        let total: f64 = chances.iter().sum();
        chances.iter_mut().for_each(|p| *p /= total);
        let scores = || (0..).map(f64::from).zip(&chances);
        let mean: f64 = scores().map(|(score, p)| score * p).sum();
        let variance: f64 = scores().map(|(score, p)| (score - mean) * (score - mean) * p).sum();
        let count = f64::from(trials);
        self.mean += count * mean;
        self.variance += count * variance;
        // Parts may share a sample, so their errors add in full.
        self.doubt += runs.map_or(0.0, |runs| count * (variance / f64::from(runs)).sqrt());
        self.observed += observed;
        self.parts.push((chances, trials));
    }

    /// Whether luck has any say in it.
    pub(super) fn can_vary(&self) -> bool {
        self.variance > 1e-9
    }

    /// Twice the chance of a total this far out on its own side.
    pub(super) fn p_value(&self) -> f64 {
        let shrink = (self.variance / (self.variance + self.doubt * self.doubt)).sqrt();
        let off = (self.observed as f64 - self.mean) * if self.doubt > 0.0 { shrink } else { 1.0 };
        if self.variance > EXACT_UP_TO_SD * EXACT_UP_TO_SD {
            return libm::erfc((off.abs() - 0.5).max(0.0) / (2.0 * self.variance).sqrt());
        }
        let add = |sum: Chances, (chances, trials): &(Vec<f64>, u32)| {
            plus(&sum, &times(&Vec::from_iter((0..).zip(chances.iter().copied())), *trials))
        };
        let chances = self.parts.iter().fold(vec![(0, 1.0)], add);
        let seen = self.mean + off;
        let tail = |is_in: &dyn Fn(f64) -> bool| {
            chances
                .iter()
                .filter(|(total, _)| is_in(*total as f64))
                .fold(0.0, |sum, (_, p)| sum + p)
        };
        (2.0 * tail(&|total| total <= seen.round()).min(tail(&|total| total >= seen.round())))
            .min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heads(count: u64, tosses: u32) -> f64 {
        let mut sum = Sum::default();
        sum.add(vec![0.5, 0.5], None, tosses, count);
        sum.p_value()
    }

    #[test]
    fn coins_match_the_binomial_tables() {
        assert!((heads(9, 10) - 22.0 / 1024.0).abs() < 1e-12);
        assert!((heads(40, 100) - 0.056_887_933).abs() < 1e-8);
        assert_eq!(heads(5, 10), 1.0);
    }

    #[test]
    fn the_normal_curve_takes_over_without_a_jump() {
        let (exact, normal) = (heads(5100, 10_000), heads(5101, 10_002));
        assert!((exact - normal).abs() < 1e-4 && (exact - 0.0466).abs() < 1e-4);
    }

    #[test]
    fn parts_with_different_chances_add_up() {
        let mut sum = Sum::default();
        sum.add(vec![0.9, 0.1], None, 1, 1);
        sum.add(vec![0.8, 0.2], None, 2, 2);
        assert!((sum.p_value() - 2.0 * 0.1 * 0.2 * 0.2).abs() < 1e-12);
    }
}
