//! What keeps any script, however wrong, quick to refuse.

use sandtable_engine::Die;
use sandtable_words::grouped;

/// Brackets and blocks inside each other.
pub const MAX_NESTING: usize = 40;
/// Operators, blocks and calls inside each other, which bounds the stack.
pub const MAX_DEPTH: usize = 150;
/// Terms and statements, with each function written out wherever it is called.
pub const MAX_PARTS: usize = 30_000;
pub const MAX_VARIABLES: usize = 5_000;
pub const MAX_INPUTS: usize = 500;
/// The furthest from zero that an input may range, so that a study can count its values.
pub const MAX_INPUT: f64 = 1e9;
pub const MAX_OUTCOMES: usize = 64;
pub const MAX_MEASURES: usize = 24;
pub const MAX_TRACKS: usize = 8;
/// The most that are shown at once.
pub const MAX_MISTAKES: usize = 20;
pub const MAX_LABEL_CHARS: usize = 80;

/// The largest whole number that JSON and JavaScript carry unchanged.
pub const MAX_WHOLE: i64 = (1 << 53) - 1;
pub const MAX_ITEMS: usize = 10_000;
/// Dice in one roll, and tries in one `count` or `total`.
pub const MAX_TIMES: i64 = 100_000;
/// The steps of one trial. Making a list costs a step for each item, so this bounds memory too.
pub const MAX_STEPS: i64 = 10_000_000;
/// A replay keeps every die, so a die counts for several steps.
pub const STEPS_A_DIE: i64 = 10;

#[inline]
pub fn times(count: i64) -> Result<u32, String> {
    match count {
        0..=MAX_TIMES => Ok(count as u32),
        ..0 => Err(format!("the number of dice is {count}. Use max(0, ...) to roll none instead")),
        _ => {
            let [count, limit] = [count, MAX_TIMES].map(grouped);
            Err(format!("{count} dice are more than the limit of {limit} in one roll"))
        }
    }
}

#[inline]
pub fn die(sides: i64) -> Result<Die, String> {
    let die = u32::try_from(sides).ok().and_then(Die::new);
    die.ok_or_else(|| format!("a die has 1 to 10,000 sides, not {}", grouped(sides)))
}

#[inline]
pub fn exploding_die(sides: i64) -> Result<Die, String> {
    if sides == 1 {
        Err("a die with one side would explode for ever".to_owned())
    } else {
        die(sides)
    }
}
