//! How many games it takes to notice an imbalance.

use sandtable_report::Z;

/// The normal curve's 80% point.
const Z_POWER: f64 = 0.841_621_233_572_914;
const POWER: f64 = 0.8;
/// Past this many games the normal curve is good to a few parts in a hundred.
const EXACT_UP_TO: f64 = 1000.0;

/// The games after which a side that truly wins `truth` of them is seen not to win `fair`,
/// 4 times in 5, by a test at 5%. `None` unless both are chances, and differ.
pub fn games_to_notice(truth: f64, fair: f64) -> Option<u32> {
    if !(truth > 0.0 && truth < 1.0 && fair > 0.0 && fair < 1.0) {
        return None;
    }
    // By symmetry the truth is the higher.
    let (truth, fair) = if truth > fair { (truth, fair) } else { (1.0 - truth, 1.0 - fair) };
    let sd = |p: f64| (p * (1.0 - p)).sqrt();
    let roughly = ((Z * sd(fair) + Z_POWER * sd(truth)) / (truth - fair)).powi(2);
    if roughly > EXACT_UP_TO {
        return (roughly < 1e9).then_some(roughly.ceil() as u32);
    }
    ((roughly / 2.0) as u32..).find(|games| power(*games, truth, fair) >= POWER)
}

/// The chance of so many wins that fair odds would give them at most 1 time in 40.
fn power(games: u32, truth: f64, fair: f64) -> f64 {
    let (mut if_fair, mut in_truth, mut ways) = (0.0, 0.0, 0.0);
    let logs = |p: f64| (libm::log(p), libm::log(1.0 - p));
    let (fair, truth) = (logs(fair), logs(truth));
    for wins in (0..=games).rev() {
        let (wins, losses) = (f64::from(wins), f64::from(games - wins));
        let chance = |(win, loss): (f64, f64)| libm::exp(ways + wins * win + losses * loss);
        if_fair += chance(fair);
        if if_fair > 0.025 {
            break;
        }
        in_truth += chance(truth);
        ways += libm::log(wins / (losses + 1.0));
    }
    in_truth
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_exact_binomial_test() {
        assert_eq!(
            [0.6, 0.4, 0.7, 0.8].map(|truth| games_to_notice(truth, 0.5)),
            [199, 199, 49, 20].map(Some)
        );
        assert_eq!(games_to_notice(0.51, 0.5), Some(19_620));
        assert_eq!([0.5, 1.0, f64::NAN].map(|truth| games_to_notice(truth, 0.5)), [None; 3]);
    }
}
