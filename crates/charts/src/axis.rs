//! Round numbers for axes and groups.

use sandtable_words::grouped;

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

/// Round numbers from at most `low` to at least `high`, with no more than about `gaps` between.
pub(crate) fn ticks(low: f64, high: f64, gaps: f64) -> Vec<f64> {
    let (low, high) = match high - low {
        span if !span.is_finite() => (0.0, 1.0),
        span if span <= 1e-6 * high.abs().max(1e-3) => (low.floor(), (high + 1e-6).ceil()),
        _ => (low, high),
    };
    let mut steps =
        (-9..18).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let step = steps.find(|step| (high - low) / step <= gaps + 1e-9).unwrap_or(high - low);
    let (first, last) = ((low / step + 1e-9).floor() as i64, (high / step - 1e-9).ceil() as i64);
    (first..=last.max(first + 1)).map(|nth| (nth as f64 * step * 1e9).round() / 1e9).collect()
}

/// A tick as it is written.
pub(crate) fn tick_in_words(tick: f64, suffix: &str) -> String {
    let number = if tick.fract() == 0.0 { grouped(tick as i64) } else { tick.to_string() };
    number + suffix
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_cover_any_range() {
        assert_eq!(ticks(-3.2, 9.0, 5.0), [-5.0, 0.0, 5.0, 10.0]);
        assert_eq!(ticks(0.11, 0.3, 4.0), [0.1, 0.15, 0.2, 0.25, 0.3]);
        assert_eq!(ticks(7.3, 7.3, 2.0), [7.0, 7.5, 8.0]);
        assert_eq!(ticks(f64::INFINITY, f64::NEG_INFINITY, 1.0), [0.0, 1.0]);
    }

    #[test]
    fn any_height_gets_a_finite_round_axis() {
        assert_eq!(percent_ticks(14.2), [0.0, 5.0, 10.0, 15.0]);
        assert_eq!(percent_ticks(0.25), [0.0, 0.05, 0.1, 0.15, 0.2, 0.25]);
        for top in [0.0, 100.000_001, f64::NAN, f64::INFINITY] {
            assert_eq!(percent_ticks(top).last(), Some(&100.0));
        }
    }
}
