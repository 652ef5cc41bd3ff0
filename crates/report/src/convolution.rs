//! The distribution of the sum of two independent numbers.

/// Each result with its chance, lowest first.
pub type Chances = Vec<(i64, f64)>;

/// Sorted, with one entry for each result.
pub fn merged(mut results: Chances) -> Chances {
    results.sort_by_key(|(result, _)| *result);
    results.dedup_by(|later, kept| {
        let is_same = later.0 == kept.0;
        if is_same {
            kept.1 += later.1;
        }
        is_same
    });
    results
}

/// Neither may be empty. A result that cannot happen may be listed, with no chance.
pub fn convolve(first: &[(i64, f64)], second: &[(i64, f64)]) -> Chances {
    let width = |chances: &[(i64, f64)]| chances[chances.len() - 1].0.abs_diff(chances[0].0) + 1;
    let span = width(first) + width(second) - 1;
    if span > (first.len() * second.len()) as u64 {
        let pairs = first.iter().flat_map(|(a, p)| second.iter().map(move |(b, q)| (a + b, p * q)));
        return merged(pairs.collect());
    }
    let mut sums = vec![0.0; span as usize];
    for (a, p) in first {
        let sums = &mut sums[(a - first[0].0) as usize..];
        if width(second) == second.len() as u64 {
            sums.iter_mut().zip(second).for_each(|(sum, (_, q))| *sum += p * q);
        } else {
            second.iter().for_each(|(b, q)| sums[(b - second[0].0) as usize] += p * q);
        }
    }
    (first[0].0 + second[0].0..).zip(sums).collect()
}
