//! Whole numbers that never wrap, and fractions that never round.

use sandtable_language::limits::MAX_WHOLE;
use sandtable_language::syntax::Operator;
use sandtable_language::word::{Tag, Word};
use sandtable_words::grouped;

use crate::{Heap, Worked, ratio};

#[inline(always)]
pub(crate) fn is_whole(number: i64) -> bool {
    (-MAX_WHOLE..=MAX_WHOLE).contains(&number)
}

/// Rounds down, as Python does. The divisor is not 0.
#[inline(always)]
pub(crate) fn divided(number: i64, by: i64) -> i64 {
    let quotient = number / by;
    quotient - i64::from((number ^ by) < 0 && quotient * by != number)
}

#[inline]
pub(crate) fn whole(number: i128) -> Worked<Word> {
    let fits = i64::try_from(number).ok().filter(|number| is_whole(*number));
    fits.ok_or_else(|| {
        format!("a number grows past {}, the largest that a script can hold", grouped(MAX_WHOLE))
    })
}

/// In lowest terms, and a plain whole number where it is one.
pub fn fraction(heap: &mut Heap, over: i128, under: i128) -> Worked<Word> {
    let (mut common, mut rest) = (under, over);
    while rest != 0 {
        (common, rest) = (rest, common % rest);
    }
    let common = common.abs() * under.signum();
    match [whole(over / common)?, whole(under / common)?] {
        [number, 1] => Ok(number),
        parts => Ok(heap.make(Tag::Fraction, parts)),
    }
}

pub(crate) fn floor(over: i128, under: i128) -> i128 {
    (over * under.signum()).div_euclid(under.abs())
}

pub fn calculate(heap: &mut Heap, operator: Operator, first: Word, second: Word) -> Worked<Word> {
    let [(a, b), (c, d)] = [first, second].map(|number| ratio(heap, number));
    match operator {
        Operator::Add => fraction(heap, a * d + c * b, b * d),
        Operator::Subtract => fraction(heap, a * d - c * b, b * d),
        Operator::Multiply => fraction(heap, a * c, b * d),
        Operator::Power => power(heap, (a, b), c),
        _ if c == 0 => Err("a number is divided by zero".to_owned()),
        Operator::Over => fraction(heap, a * d, b * c),
        Operator::Divide => whole(floor(a * d, b * c)),
        Operator::Remainder => fraction(heap, a * d - floor(a * d, b * c) * c * b, b * d),
    }
}

fn power(heap: &mut Heap, (over, under): (i128, i128), exponent: i128) -> Worked<Word> {
    // Past this every base but 0, 1 and -1 is too large, and those repeat.
    let times = exponent.unsigned_abs().min(128 + exponent.unsigned_abs() % 2) as u32;
    let [over, under] = [over, under].map(|base| whole(base.saturating_pow(times)));
    let (over, under) = (over?, under?);
    if exponent < 0 {
        calculate(heap, Operator::Over, under, over)
    } else {
        calculate(heap, Operator::Over, over, under)
    }
}

/// Exact where it is a fraction, and otherwise the simplest fraction that is right to 13 digits.
pub(crate) fn root(heap: &mut Heap, (over, under): (i128, i128)) -> Worked<Word> {
    if over < 0 {
        return Err("a number below zero has no square root".to_owned());
    }
    let [above, below] = [over, under].map(|number| (number as f64).sqrt());
    let (mut rest, root) = (above / below, above / below);
    let (mut last, mut best) = ((1, 0), (above as i128, below as i128));
    if (best.0 * best.0, best.1 * best.1) != (over, under) {
        // The convergents of its continued fraction.
        best = (rest as i128, 1);
        while (best.0 as f64 / best.1 as f64 - root).abs() > 1e-13 * root {
            rest = 1.0 / rest.fract();
            (last, best) = (best, (rest as i128 * best.0 + last.0, rest as i128 * best.1 + last.1));
        }
    }
    fraction(heap, best.0, best.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_of_dividing_round_down() {
        for (number, by, down) in
            [(7, 2, 3), (-7, 2, -4), (7, -2, -4), (-7, -2, 3), (-6, 2, -3), (0, -3, 0)]
        {
            assert_eq!(divided(number, by), down);
            let mut heap = Heap::default();
            assert_eq!(calculate(&mut heap, Operator::Divide, number, by), Ok(down));
            assert_eq!(
                calculate(&mut heap, Operator::Remainder, number, by),
                Ok(number - down * by)
            );
        }
    }
}
