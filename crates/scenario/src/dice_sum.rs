//! Dice as a rulebook prints them: `2d6+1`.

use std::fmt;
use std::str::FromStr;

const MAX_TERMS: usize = 4;
const MAX_COUNT: i64 = 1000;
const MAX_SIDES: u32 = 10_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DiceSum {
    /// How many, which is negative for dice that are taken away, and their sides.
    pub dice: Vec<(i64, u32)>,
    pub modifier: i64,
}

impl DiceSum {
    /// What is legal, in words that follow "must be".
    pub(crate) const LEGAL: &str = "a roll such as d6, 2d6+1 or 3";

    /// The sides of the dice that rulebooks read digit by digit, with a die for each.
    pub const BY_DIGITS: [u32; 4] = [44, 66, 88, 666];

    /// `d(66)+1` for `d66+1`. `None` for dice that have only one reading.
    pub fn with_plain_sides(text: &str) -> Option<String> {
        let sum = Self::read(text).ok()?;
        let by_digits = sum.dice.iter().filter(|(_, sides)| Self::BY_DIGITS.contains(sides));
        (by_digits.count() > text.matches('(').count()).then(|| sum.to_string())
    }

    fn read(text: &str) -> Result<Self, ()> {
        let text = text.to_lowercase().replace(['−', '–'], "-").replace('-', "+-");
        let digits = |text: &str| {
            Some(text).filter(|text| text.bytes().all(|c| c.is_ascii_digit()))?.parse::<u32>().ok()
        };
        let mut sum = Self::default();
        for (nth, term) in text.trim().trim_start_matches('+').split('+').map(str::trim).enumerate()
        {
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |term| (-1, term.trim()));
            match term.split_once('d') {
                _ if nth == MAX_TERMS => return Err(()),
                Some((count, sides)) => {
                    let count =
                        if count.is_empty() { Some(1) } else { digits(count).map(i64::from) };
                    let sides = sides
                        .strip_prefix('(')
                        .and_then(|it| it.strip_suffix(')'))
                        .unwrap_or(sides);
                    let count = count.filter(|count| (1..=MAX_COUNT).contains(count)).ok_or(())?;
                    sum.dice.push((
                        sign * count,
                        digits(sides).filter(|sides| (1..=MAX_SIDES).contains(sides)).ok_or(())?,
                    ));
                }
                None => sum.modifier += sign * i64::from(digits(term).ok_or(())?),
            }
        }
        if sum.modifier.unsigned_abs() > u32::MAX.into() { Err(()) } else { Ok(sum) }
    }
}

impl FromStr for DiceSum {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        Self::with_plain_sides(text).map_or_else(|| Self::read(text), |_| Err(()))
    }
}

impl fmt::Display for DiceSum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dice = self.dice.iter().map(|(count, sides)| {
            let sides = if Self::BY_DIGITS.contains(sides) {
                format!("({sides})")
            } else {
                sides.to_string()
            };
            match count {
                1 => format!("+d{sides}"),
                -1 => format!("-d{sides}"),
                _ => format!("{count:+}d{sides}"),
            }
        });
        let modifier =
            (self.modifier != 0 || self.dice.is_empty()).then(|| format!("{:+}", self.modifier));
        f.write_str(String::from_iter(dice.chain(modifier)).trim_start_matches('+'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_are_read_as_people_write_them() {
        let read = |text: &str| text.parse::<DiceSum>().map(|sum| sum.to_string());
        assert_eq!(
            [" D3 + 1", "1+2d6 – d4", "0", "-1"].map(read),
            ["d3+1", "2d6-d4+1", "0", "-1"].map(|text| Ok(text.to_owned()))
        );
        for bad in ["", "d", "d0", "2 3", "d6+", "d6--1", "4d6k3", "1001d6", "1.5", "d66"] {
            assert_eq!(read(bad), Err(()), "{bad}");
        }
    }
}
