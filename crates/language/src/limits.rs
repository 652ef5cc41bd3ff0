//! What keeps any script, however wrong, quick to refuse.

/// Brackets and blocks inside each other.
pub(crate) const MAX_NESTING: usize = 40;
/// Operators, blocks and calls inside each other, which bounds the stack.
pub(crate) const MAX_DEPTH: usize = 150;
/// Terms and statements, with each function written out wherever it is called.
pub(crate) const MAX_PARTS: usize = 30_000;
pub(crate) const MAX_VARIABLES: usize = 5_000;
pub(crate) const MAX_INPUTS: usize = 500;
/// The furthest from zero that an input may range, so that a study can count its values.
pub(crate) const MAX_INPUT: f64 = 1e9;
pub(crate) const MAX_OUTCOMES: usize = 64;
pub(crate) const MAX_MEASURES: usize = 24;
pub(crate) const MAX_LABEL_CHARS: usize = 80;

/// The largest whole number that JSON and JavaScript carry unchanged.
pub(crate) const MAX_WHOLE: i64 = (1 << 53) - 1;
pub(crate) const MAX_ITEMS: usize = 10_000;
/// Dice in one roll, and tries in one `count` or `total`.
pub(crate) const MAX_TIMES: i64 = 100_000;
/// The steps of one trial. Making a list costs a step for each item, so this bounds memory too.
pub(crate) const MAX_STEPS: i64 = 10_000_000;
/// A replay keeps every die, so a die counts for several steps.
pub(crate) const STEPS_A_DIE: i64 = 10;
