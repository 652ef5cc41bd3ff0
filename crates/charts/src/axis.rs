//! Round numbers for axes and groups.

/// 1, 2, 5, 10, 20, 50 and so on.
pub(crate) fn round_steps() -> impl Iterator<Item = i64> {
    (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)))
}

/// The percentages to mark on an axis that must reach `top`. The last is the axis's end.
pub(crate) fn percent_ticks(top: f64) -> Vec<f64> {
    let top = if top > 0.0 { top.min(100.0) } else { 100.0 };
    let step = round_steps().map(|step| step as f64 / 100.0).find(|step| top / step <= 5.0 + 1e-9);
    let step = step.unwrap_or(20.0);
    let count = (top / step - 1e-9).ceil().max(1.0) as u32;
    (0..=count).map(|tick| (f64::from(tick) * step * 100.0).round() / 100.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_height_gets_a_finite_round_axis() {
        assert_eq!(percent_ticks(14.2), [0.0, 5.0, 10.0, 15.0]);
        assert_eq!(percent_ticks(0.25), [0.0, 0.05, 0.1, 0.15, 0.2, 0.25]);
        for top in [0.0, 100.000_001, f64::NAN, f64::INFINITY] {
            assert_eq!(percent_ticks(top).last(), Some(&100.0));
        }
    }
}
