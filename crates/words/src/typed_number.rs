//! Numbers as people type them.

#[derive(Debug, PartialEq)]
pub enum BadNumber {
    NotANumber,
    /// `1.000` is one in London and a thousand in Berlin.
    Ambiguous,
}

const SIGNS: [char; 3] = ['+', '-', '−'];

/// Reads a number for a field that goes up to `max`, which decides what a comma can mean.
pub fn read_within(text: &str, whole: bool, max: f64) -> Result<f64, BadNumber> {
    let text = text.trim();
    // Adding zero turns -0 into 0.
    match text.strip_prefix(['-', '−']) {
        Some(size) if !size.starts_with(SIGNS) => {
            unsigned(size, whole, max).map(|size| -size + 0.0)
        }
        _ => unsigned(
            text.strip_prefix('+').filter(|size| !size.starts_with(SIGNS)).unwrap_or(text),
            whole,
            max,
        ),
    }
}

fn unsigned(mut text: &str, whole: bool, max: f64) -> Result<f64, BadNumber> {
    // "50%" of 1,000 men is not 50, so only a scale out of 100 takes the sign.
    if max == 100.0 {
        text = text.strip_suffix('%').unwrap_or(text).trim_end();
    }
    if whole {
        text = text.strip_suffix('+').unwrap_or(text);
    } else if let Some((over, under)) = text.split_once('/') {
        let [over, under] = [over, under].map(|part| part.trim().parse::<i32>().map(f64::from));
        return over
            .ok()
            .zip(under.ok().filter(|under| *under > 0.0))
            .map(|(over, under)| over / under)
            .ok_or(BadNumber::NotANumber);
    }
    let plain = match thousands_separator(text) {
        Some(separator @ (',' | '.')) if text.matches(separator).count() == 1 => {
            match (separator, whole, max >= 1000.0) {
                (',', true, _) => text.replace(',', ""),
                (',', false, true) | ('.', true, true) => return Err(BadNumber::Ambiguous),
                _ => text.replace(',', "."),
            }
        }
        Some(separator) => text.replace(separator, ""),
        // "100,0000" is a slip in grouping, not a hundred.
        None if whole && max >= 1000.0 && looks_grouped(text) => return Err(BadNumber::Ambiguous),
        None => text.replace(',', ".").replace('−', "-"),
    };
    plain.parse().ok().filter(|n: &f64| n.is_finite()).ok_or(BadNumber::NotANumber)
}

/// A number with no range to go by. `None` if it is no number, or could be either of two.
pub fn read_number(text: &str, whole: bool) -> Option<f64> {
    let read = match read_within(text, whole, f64::MAX) {
        // "7,0" and "0,125" are no slips in grouping.
        Err(BadNumber::Ambiguous)
            if thousands_separator(text.trim().trim_start_matches(SIGNS)).is_none() =>
        {
            read_within(text, false, 1.0)
        }
        read => read,
    };
    read.ok().filter(|number| !whole || number.fract() == 0.0)
}

fn looks_grouped(text: &str) -> bool {
    let after_point = text.split_once('.').map_or(0, |(_, digits)| digits.len());
    text.bytes().all(|b| b.is_ascii_digit() || b",.".contains(&b))
        && (text.contains(',') || after_point >= 3)
}

/// The separator, if `text` could be digits grouped in threes.
fn thousands_separator(text: &str) -> Option<char> {
    let separator = text.chars().find(|c| !c.is_ascii_digit())?;
    let mut groups = text.split(separator);
    let grouped = (separator.is_whitespace() || ",.'’_".contains(separator))
        && groups.next().is_some_and(|g| (1..=3).contains(&g.len()) && !g.starts_with('0'))
        && groups.all(|g| g.len() == 3 && g.bytes().all(|b| b.is_ascii_digit()));
    grouped.then_some(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_people_type() {
        for (text, expected) in [(" 45 ", 45.0), ("34%", 34.0), ("34 %", 34.0), ("4+", 4.0)] {
            assert_eq!(read_within(text, true, 100.0), Ok(expected), "{text}");
        }
        for text in ["32,3", "32.3", "32,300", "32.300", "32,3%"] {
            assert_eq!(read_within(text, false, 100.0), Ok(32.3), "{text}");
        }
        for text in ["1,000,000", "1 000 000", "1\u{202f}000\u{202f}000", "1.000.000", "1e6"] {
            assert_eq!(read_within(text, true, 1e9), Ok(1e6), "{text}");
        }
        for (text, expected) in [("-1,000", -1000.0), ("−2 000", -2000.0), ("+2,000", 2000.0)] {
            assert_eq!(read_within(text, true, 1e9), Ok(expected), "{text}");
        }
        assert_eq!(read_within("10,000", true, 1e9), Ok(10_000.0));
        assert_eq!(read_within("1,000", true, 100.0), Ok(1000.0));
    }

    #[test]
    fn never_guesses() {
        for text in ["1.000", "-1.000", "100,0000", "100,00", "1000,000", "1000.000", "1,2,3"] {
            assert_eq!(read_within(text, true, 1000.0), Err(BadNumber::Ambiguous), "{text}");
        }
        assert_eq!(read_within("1,500", false, 5000.0), Err(BadNumber::Ambiguous));
        for text in ["", "abc", "NaN", "inf", "1e999", "4 5", "--4", "+-4", "50%", "0x10"] {
            assert_eq!(read_within(text, true, 1000.0), Err(BadNumber::NotANumber), "{text}");
        }
    }
}
