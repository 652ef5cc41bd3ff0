//! The total of several rolls, from the chances of one.

use sandtable_report::{Chances, convolve, merged};

use crate::binomial::{Binomial, NEGLIGIBLE};

/// Where a total could pass this, only rolling it shows whether it overflows on the way.
const MAX_TOTAL: u64 = (1 << 53) - 1;

fn added(first: &[(i64, f64)], second: &[(i64, f64)]) -> Chances {
    let mut sums = convolve(first, second);
    sums.retain(|(_, p)| *p > NEGLIGIBLE);
    sums
}

/// `None` if it would take more than `budget`, which is lessened by what it does take.
pub(super) fn totals(one: &[(i64, f64)], times: u32, budget: &mut u64) -> Option<Chances> {
    /// The most results that one addition may hold at once.
    const MAX_PAIRS: usize = 4_000_000;
    let many = i64::from(times);
    match *one {
        _ if one.iter().any(|(result, _)| result.unsigned_abs() > MAX_TOTAL / u64::from(times)) => {
            None
        }
        [(only, _)] => Some(vec![(only * many, 1.0)]),
        [(low, p), (high, q)] => {
            // Counting the rarer result keeps its chance clear of 1.
            let (usual, rare, chance) = if q <= p { (low, high, q) } else { (high, low, p) };
            let counts = Binomial::new(times, chance / (p + q)).distribution();
            Some(merged(
                counts
                    .into_iter()
                    .map(|(k, p)| (usual * many + (rare - usual) * k as i64, p))
                    .collect(),
            ))
        }
        _ => (1..times).try_fold(one.to_vec(), |so_far, _| {
            let pairs = so_far.len().checked_mul(one.len()).filter(|pairs| *pairs <= MAX_PAIRS)?;
            *budget = budget.checked_sub(pairs as u64)?;
            Some(added(&so_far, one))
        }),
    }
}

/// Results of single rolls that come to a total which `totals` listed.
pub(super) fn split(one: &[(i64, f64)], times: u32, mut total: i64) -> Vec<i64> {
    if let [(low, _), ref more @ ..] = *one
        && more.len() <= 1
    {
        let high = more.first().map_or(low + 1, |(high, _)| *high);
        let highs = (total - low * i64::from(times)) / (high - low);
        return (0..times.into()).map(|nth: i64| if nth < highs { high } else { low }).collect();
    }
    let fewer = std::iter::successors(Some(vec![(0, 1.0)]), |so_far| Some(added(so_far, one)));
    let fewer = Vec::from_iter(
        fewer
            .take(times as usize)
            .map(|chances| Vec::from_iter(chances.into_iter().map(|(sum, _)| sum))),
    );
    let each = |others: &Vec<i64>| {
        // Keeping the rest near the middle of what it can be leaves the dice varied.
        let off_middle = |(result, _): &(i64, f64)| {
            Some((
                others.binary_search(&(total - result)).ok()?.abs_diff(others.len() / 2),
                *result,
            ))
        };
        let (_, result) = one.iter().filter_map(off_middle).min().unwrap_or((0, one[0].0));
        total -= result;
        result
    };
    fewer.iter().rev().map(each).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_match_listing_every_throw_and_each_can_be_split() {
        let dice: [&[(i64, f64)]; 4] = [
            &[(3, 1.0)],
            &[(-2, 0.25), (5, 0.75)],
            &[(0, 0.5), (1, 0.3), (2, 0.2)],
            &[(-1000, 0.1), (7, 0.6), (90_000, 0.3)],
        ];
        for one in dice {
            let every = (0..5).fold(vec![(0, 1.0)], |all: Chances, _| {
                all.iter().flat_map(|(a, p)| one.iter().map(move |(b, q)| (a + b, p * q))).collect()
            });
            let (expected, found) = (merged(every), totals(one, 5, &mut 1000).unwrap());
            assert_eq!(expected.len(), found.len());
            for ((total, p), (same, q)) in expected.into_iter().zip(found) {
                assert!(total == same && (p - q).abs() < 1e-15);
                let rolls = split(one, 5, total);
                assert!(rolls.len() == 5 && rolls.iter().sum::<i64>() == total);
            }
        }
        assert_eq!(totals(dice[2], 500, &mut 1000), None);
    }
}
