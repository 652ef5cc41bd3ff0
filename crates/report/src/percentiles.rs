//! The percentiles that a report gives of a distribution.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Percentiles {
    pub p5: i64,
    pub p25: i64,
    pub p50: i64,
    pub p75: i64,
    pub p95: i64,
}

impl Percentiles {
    pub(crate) fn of(distribution: &[(i64, f64)]) -> Self {
        let total: f64 = distribution.iter().map(|(_, p)| p).sum();
        let [p5, p25, p50, p75, p95] = [0.05, 0.25, 0.5, 0.75, 0.95].map(|share| {
            let mut so_far = 0.0;
            let reached = distribution.iter().find(|(_, p)| {
                so_far += p;
                so_far >= (share - 1e-12) * total
            });
            reached.map_or(0, |(value, _)| *value)
        });
        Self { p5, p25, p50, p75, p95 }
    }
}
