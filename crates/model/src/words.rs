//! Numbers and lists in plain words.

use crate::Noun;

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

/// Somebody's text, made short and printable for a message.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let printable = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    let shown: String = text.chars().take(SHOWN).map(printable).collect();
    format!("“{shown}{}”", if text.chars().count() > SHOWN { "…" } else { "" })
}

/// Only its letters and digits, in lower case, for matching what people write.
pub fn plain(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// A chance that is neither impossible nor certain, so never "0%" or "100%".
pub fn percent(p: f64) -> String {
    percent_to(p, 1)
}

pub(crate) fn percent_to(p: f64, places: usize) -> String {
    let room = p.min(1.0 - p) * 100.0;
    match (0..=3).find(|&places| room >= 0.999 / f64::from(10u32.pow(places))) {
        Some(needed) => format!("{}%", decimal(p * 100.0, places.max(needed as usize))),
        None if p < 0.5 => "<0.001%".to_owned(),
        None => ">99.999%".to_owned(),
    }
}

/// The decimals that show the first digit of a margin of error.
pub(crate) fn places_for(margin: f64) -> usize {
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

/// "a, b and c".
pub fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "5 to 9", or "5".
pub fn between(low: i64, high: i64) -> String {
    if low == high { grouped(low) } else { format!("{} to {}", grouped(low), grouped(high)) }
}

/// "5 to 9 turns", or "1 turn".
pub fn range(low: i64, high: i64, unit: &Noun) -> String {
    if low == high { unit.count(low) } else { format!("{} to {}", grouped(low), unit.count(high)) }
}

/// "3 fights in 5": the simplest fraction near a chance, if it is not too extreme to picture.
pub fn odds(p: f64, trial: &Noun) -> Option<String> {
    let room = p.min(1.0 - p);
    if room < 1e-9 {
        return None;
    }
    let near = |of: &f64| ((p * of).round() / of - p).abs() <= (room * 0.06).min(0.015);
    let of = [2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0].into_iter().find(near);
    let of = of.unwrap_or(if room < 0.1 { two_digits(1.0 / room) } else { 20.0 });
    let (times, of) = ((p * of).round() as i64, of as i64);
    let common =
        (1..=times.min(20)).rfind(|factor| times % factor == 0 && of % factor == 0).unwrap_or(1);
    Some(format!("{} in {}", trial.count(times / common), grouped(of / common)))
}

fn two_digits(number: f64) -> f64 {
    let mut unit = 1.0;
    while number / unit >= 100.0 {
        unit *= 10.0;
    }
    (number / unit).round() * unit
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
    fn numbers_and_odds_read_plainly() {
        assert_eq!([7.303, 571.2, 1_679.999_999_999_9].map(number), ["7.30", "571.2", "1,680"]);
        assert_eq!([grouped(-123), grouped(-1234)], ["-123", "-1,234"]);
        let fight = Noun::new("fight", "fights");
        assert_eq!(
            [0.612, 0.33, 0.0044, 0.928, 0.477].map(|p| odds(p, &fight).unwrap()),
            ["3 fights in 5", "1 fight in 3", "1 fight in 230", "13 fights in 14", "1 fight in 2"]
        );
    }
}
