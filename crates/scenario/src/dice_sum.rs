//! Dice as a rulebook prints them: `2d6+1`.

use std::fmt;
use std::str::FromStr;

const MAX_TERMS: usize = 4;
const MAX_COUNT: i64 = 1000;
const MAX_SIDES: u32 = 10_000;

/// Dice of one kind: `3d6`, `4dF`, `10d10!kh5`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DiceTerm {
    /// Negative for dice that are taken away.
    pub count: i64,
    pub sides: u32,
    /// Its three faces are -1, 0 and 1.
    pub is_fate: bool,
    pub explodes: bool,
    /// `kh`, `kl`, `dh` or `dl`, and its number.
    choice: Option<(&'static str, u32)>,
}

impl DiceTerm {
    /// It has no sign, and is in lower case.
    pub fn read(text: &str) -> Option<Self> {
        let (count, mut rest) = text.split_once('d')?;
        let mut choice = None;
        for letters in ["kh", "kl", "dh", "dl"] {
            if let Some((before, number)) = rest.split_once(letters).filter(|_| choice.is_none()) {
                (rest, choice) = (before, Some((letters, number_or_one(number)?)));
            }
        }
        let (die, explodes) = rest.strip_suffix('!').map_or((rest, false), |die| (die, true));
        let die = die.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(die);
        let (count, is_fate) = (number_or_one(count)?.into(), die == "f");
        let sides = if is_fate { 3 } else { digits(die)? };
        let can_explode = sides > 1 && !is_fate;
        ((1..=MAX_COUNT).contains(&count)
            && (1..=MAX_SIDES).contains(&sides)
            && (can_explode || !explodes))
            .then_some(Self { count, sides, is_fate, explodes, choice })
    }

    /// Whether it is the highest dice that count, and how many, unless all of them do.
    pub fn kept(&self) -> Option<(bool, u32)> {
        let ((letters, number), count) = (self.choice?, self.count.unsigned_abs() as u32);
        let kept =
            if letters.starts_with('k') { number.min(count) } else { count.saturating_sub(number) };
        Some((["kh", "dl"].contains(&letters), kept))
    }
}

fn digits(text: &str) -> Option<u32> {
    Some(text).filter(|text| text.bytes().all(|c| c.is_ascii_digit()))?.parse().ok()
}

fn number_or_one(text: &str) -> Option<u32> {
    if text.is_empty() { Some(1) } else { digits(text) }
}

/// With its sign.
impl fmt::Display for DiceTerm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.count {
            1 => f.write_str("+d"),
            -1 => f.write_str("-d"),
            count => write!(f, "{count:+}d"),
        }?;
        match self.sides {
            _ if self.is_fate => f.write_str("F"),
            sides if DiceSum::BY_DIGITS.contains(&sides) => write!(f, "({sides})"),
            sides => write!(f, "{sides}"),
        }?;
        f.write_str(if self.explodes { "!" } else { "" })?;
        self.choice.iter().try_for_each(|(letters, number)| write!(f, "{letters}{number}"))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DiceSum {
    pub dice: Vec<DiceTerm>,
    pub modifier: i64,
}

impl DiceSum {
    /// What is legal, in words that follow "must be".
    pub(crate) const LEGAL: &str = "a roll such as d6, 2d6+1, 4d6kh3 or 3";

    /// The sides of the dice that rulebooks read digit by digit, with a die for each.
    pub const BY_DIGITS: [u32; 4] = [44, 66, 88, 666];

    /// `d(66)+1` for `d66+1`. `None` for dice that have only one reading.
    pub fn with_plain_sides(text: &str) -> Option<String> {
        let sum = Self::read(text).ok()?;
        let by_digits = sum.dice.iter().filter(|dice| Self::BY_DIGITS.contains(&dice.sides));
        (by_digits.count() > text.matches('(').count()).then(|| sum.to_string())
    }

    fn read(text: &str) -> Result<Self, ()> {
        let text = text.to_lowercase().replace(['−', '–'], "-").replace('-', "+-");
        let mut sum = Self::default();
        for (nth, term) in text.trim().trim_start_matches('+').split('+').map(str::trim).enumerate()
        {
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |term| (-1, term.trim()));
            match DiceTerm::read(term) {
                _ if nth == MAX_TERMS => return Err(()),
                Some(dice) => sum.dice.push(DiceTerm { count: sign * dice.count, ..dice }),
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
        let dice = self.dice.iter().map(DiceTerm::to_string);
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
            [" D3 + 1", "1+2d6 – d4", "0", "-1", "2D20KL - 4df", "5d10!dh2"].map(read),
            ["d3+1", "2d6-d4+1", "0", "-1", "2d20kl1-4dF", "5d10!dh2"]
                .map(|text| Ok(text.to_owned()))
        );
        for bad in [
            "",
            "d",
            "d0",
            "2 3",
            "d6+",
            "d6--1",
            "4d6k3",
            "1001d6",
            "1.5",
            "d66",
            "d1!",
            "dF!",
            "4d6kh3dl1",
        ] {
            assert_eq!(read(bad), Err(()), "{bad}");
        }
    }
}
