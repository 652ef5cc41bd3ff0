//! 95% intervals.

/// How many standard errors make a 95% margin.
pub const Z: f64 = 1.959_963_984_540_054;

/// Wilson's interval for a chance that came up `count` times in `runs`.
pub(crate) fn wilson(count: u32, runs: u32) -> (f64, f64) {
    let (k, n) = (f64::from(count), f64::from(runs));
    let centre = (k + Z * Z / 2.0) / (n + Z * Z);
    let half = Z * (k * (n - k) / n + Z * Z / 4.0).sqrt() / (n + Z * Z);
    (if count == 0 { 0.0 } else { centre - half }, if count == runs { 1.0 } else { centre + half })
}

/// Student's interval for a mean. One trial says nothing of the spread, so it has none.
pub(crate) fn student(mean: f64, sd: f64, runs: u32) -> Option<(f64, f64)> {
    let freedom = f64::from(runs) - 1.0;
    let t = match runs {
        0 | 1 => return None,
        2..=6 => [12.706, 4.303, 3.182, 2.776, 2.571][runs as usize - 2],
        // The Cornish-Fisher series in 1 / freedom.
        _ => Z + (2.372_27 + (2.822_50 + 2.555_85 / freedom) / freedom) / freedom,
    };
    let half = t * sd / freedom.sqrt();
    Some((mean - half, mean + half))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_matches_the_tables() {
        let (low, high) = wilson(6, 10);
        assert!((low - 0.3127).abs() < 1e-4 && (high - 0.8318).abs() < 1e-4);
        let (low, high) = wilson(0, 20);
        assert!(low == 0.0 && (high - 0.1611).abs() < 1e-4);
    }

    #[test]
    fn student_matches_the_tables() {
        for (freedom, t) in [(1, 12.706), (6, 2.447), (9, 2.262), (30, 2.042), (1000, 1.962)] {
            let (_, high) = student(0.0, f64::from(freedom).sqrt(), freedom + 1).unwrap();
            assert!((high - t).abs() < 2e-3, "{freedom}: {high}");
        }
        assert_eq!(student(3.0, 0.0, 1), None);
    }
}
