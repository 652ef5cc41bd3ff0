//! Reads a decimal as a fraction.

use crate::limits::MAX_WHOLE;

/// The fraction that somebody meant: 0.1 is a tenth, and 0.3333333333333333 is a third.
pub fn as_fraction(number: f64) -> Option<(i128, i128)> {
    const DIGITS_AS_TYPED: usize = 15;
    let text = number.to_string();
    let decimals = text.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let (mut over, mut under) =
        (text.replace('.', "").parse::<i128>().ok()?, 10i128.checked_pow(decimals as u32)?);
    if decimals == 0 || over.unsigned_abs().to_string().len() < DIGITS_AS_TYPED {
        return Some((over, under));
    }
    // The convergents of its continued fraction, until one is the same `f64`.
    let (mut last, mut best) = ((0, 1), (1, 0));
    while under != 0 && best.1 <= i128::from(MAX_WHOLE) {
        let times = over.div_euclid(under);
        (over, under) = (under, over.rem_euclid(under));
        (last, best) = (best, (times * best.0 + last.0, times * best.1 + last.1));
        if best.0 as f64 / best.1 as f64 == number {
            break;
        }
    }
    Some(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decimal_is_the_fraction_that_was_meant() {
        let read = [0.1, -2.5, 1.0 / 3.0, -200.0 / 3.0, 7.0].map(as_fraction);
        assert_eq!(read, [(1, 10), (-25, 10), (1, 3), (-200, 3), (7, 1)].map(Some));
        assert_eq!(as_fraction(1e-300), None);
    }
}
