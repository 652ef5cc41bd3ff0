//! Numbers as a reader should see them.

/// 1,234,567.
pub fn grouped(number: impl Into<i64>) -> String {
    with_commas(&number.into().to_string())
}

/// A number with thousands grouped and this many decimals.
pub fn decimal(number: f64, places: usize) -> String {
    // Two ways of working out 63.45 differ in their last bits, which must not decide the rounding.
    let nudged = number + 1e-9f64.copysign(number);
    with_commas(&format!("{nudged:.places$}"))
}

fn with_commas(number: &str) -> String {
    let mut text = number.to_owned();
    let start = usize::from(number.starts_with('-'));
    let mut at = number.find('.').unwrap_or(number.len());
    while at > start + 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}

/// A chance that is neither impossible nor certain, so never "0%" or "100%".
pub fn percent(p: f64) -> String {
    percent_to(p, 1)
}

pub fn percent_to(p: f64, places: usize) -> String {
    let room = p.min(1.0 - p) * 100.0;
    match (0..=3).find(|&places| room >= 0.999 / f64::from(10u32.pow(places))) {
        Some(needed) => format!("{}%", decimal(p * 100.0, places.max(needed as usize))),
        None if p < 0.5 => "<0.001%".to_owned(),
        None => ">99.999%".to_owned(),
    }
}

/// The decimals that show the first digit of a margin of error.
pub fn places_for(margin: f64) -> usize {
    (0..6).find(|&places| margin * f64::from(10u32.pow(places)) >= 0.95).unwrap_or(6) as usize
}

/// An exact number, to about three digits.
pub fn number(value: f64) -> String {
    let size = value.abs();
    match size {
        _ if (value - value.round()).abs() <= 1e-9 * size.max(1.0) => {
            decimal(value.round() + 0.0, 0)
        }
        10.0.. => decimal(value, 1),
        _ => decimal(value, places_for(size).max(1) + 1),
    }
}

/// "1 hit", "no hits": for a noun whose plural adds an s.
pub fn several(count: u32, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{} {noun}s", grouped(count)),
    }
}

/// "5 to 9", or "5".
pub fn between(low: i64, high: i64) -> String {
    if low == high { grouped(low) } else { format!("{} to {}", grouped(low), grouped(high)) }
}

#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn a_possible_thing_never_reads_as_0_or_100() {
        let shown = [0.612_259, 0.000_44, 1e-9, 0.0, 0.999_6, 1.0].map(percent);
        assert_eq!(shown, ["61.2%", "0.04%", "<0.001%", "<0.001%", "99.96%", ">99.999%"]);
    }

    #[test]
    fn numbers_read_plainly() {
        assert_eq!([7.303, 571.2, 1_679.999_999_999_9].map(number), ["7.30", "571.2", "1,680"]);
        assert_eq!([grouped(-123), grouped(-1234)], ["-123", "-1,234"]);
    }
}
