//! The one interface through which rules get their luck.

mod given;
mod seeded;
mod source;

use std::ops::Range;

use sandtable_report::Event;

use crate::{Answer, Fault, Pool, Reading};

pub(crate) use given::Given;
pub(crate) use seeded::Seeded;
pub(crate) use source::{FaceSource, RolledDice};

/// A die numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Die(u32);

pub const D6: Die = Die(6);
pub const D10: Die = Die(10);
pub const D100: Die = Die(100);

impl Die {
    /// `None` unless it has from 1 to 10,000 sides.
    pub fn new(sides: u32) -> Option<Self> {
        (1..=10_000).contains(&sides).then_some(Self(sides))
    }

    #[inline]
    pub fn sides(self) -> u32 {
        self.0
    }

    /// The die that chooses among this many options at random.
    pub(crate) fn among(options: u16) -> Self {
        Self(options.into())
    }

    /// Each different result of the faces, with its chance.
    pub(crate) fn results(self, result: impl Fn(u32) -> u32) -> Vec<(u64, f64)> {
        let mut results: Vec<_> = (1..=self.0).map(result).collect();
        results.sort_unstable();
        let chance = |same: &[u32]| (same[0].into(), same.len() as f64 / f64::from(self.0));
        results.chunk_by(PartialEq::eq).map(chance).collect()
    }
}

/// A d100's faces with their results worked out beforehand, as in a printed table.
#[derive(Clone, Debug)]
pub struct PercentTable {
    by_face: [u32; 100],
    pub(crate) results: Vec<(u64, f64)>,
}

impl PercentTable {
    pub fn new(result: impl Fn(u32) -> u32) -> Self {
        Self {
            by_face: std::array::from_fn(|at| result(at as u32 + 1)),
            results: D100.results(result),
        }
    }

    #[inline]
    pub(crate) fn result(&self, face: u32) -> u32 {
        self.by_face[face as usize - 1]
    }
}

/// Use the widest call that fits: the solver branches once for each different result of a call.
pub trait Dice: sealed::Sealed {
    fn roll(&mut self, die: Die) -> u32 {
        self.roll_as(die, |face| face)
    }

    /// Rolls a die and keeps only what its face comes to.
    fn roll_as(&mut self, die: Die, result: impl Fn(u32) -> u32) -> u32;

    /// Rolls on a table: the fastest way where the results do not depend on the state.
    fn roll_on(&mut self, table: &PercentTable) -> u32;

    /// Whether a d100 shows `target` or less.
    fn percent(&mut self, target: u32) -> bool;

    /// How many of `count` d100 show `target` or less.
    fn percents(&mut self, count: u32, target: u32) -> u32;

    /// True for heads.
    fn coin(&mut self) -> bool;

    fn sum(&mut self, count: u32, die: Die) -> u64;

    /// Rolls again and adds for as long as the die shows its highest face. It has at least two.
    fn explode(&mut self, die: Die) -> u64;

    /// Rolls a pool out of sight, highest first, for a [`Throw`](crate::Throw) to read.
    /// `id` is below 64, and unlike that of any other pool that may still be read.
    fn hide(&mut self, id: u32, count: u32, die: &mut impl MemoisedRoll) -> Result<Pool, Fault>;

    /// Answers one more question about hidden dice. Rules ask through a `Throw`, which keeps what is known.
    fn read(&mut self, reading: &Reading, known: &[(Reading, Answer)]) -> Answer;

    /// How many of `count` dice show `at_least` or more.
    fn successes(&mut self, count: u32, die: Die, at_least: u32) -> u32;

    /// How many of `tries` succeed, each with a chance in percent that may have decimals.
    fn chances(&mut self, tries: u32, percent: f64) -> u32;

    /// The kind of a card drawn from a deck that holds `counts` of each. `None` if it is empty.
    fn draw(&mut self, counts: &[u16]) -> Option<usize>;

    /// Gives `each` the faces of `count` dice whose order does not matter. `alike` says how many
    /// faces in a row, from this one up, are worth the same; the solver rolls only the first.
    fn pool(&mut self, count: u32, die: Die, alike: impl Fn(u32) -> u32, each: impl FnMut(u32));

    /// Rolls this many times and adds up. The solver branches once for each different total.
    fn total(&mut self, times: u32, roll: &mut impl MemoisedRoll) -> Result<i64, Fault>;

    /// Tells the solver that this step is as much work as so many additions.
    #[inline]
    fn spend(&mut self, _steps: u32) {}

    /// Adds a line to the replay. `event` is called only when someone is watching.
    #[inline]
    fn tell(&mut self, _event: impl FnOnce() -> Event) {}
}

/// Some dice that come to a number, and change nothing.
pub trait MemoisedRoll {
    /// Rolls with equal keys must have the same chances.
    fn key(&mut self) -> Vec<u8>;

    fn roll(&mut self, dice: &mut impl Dice) -> Result<i64, Fault>;
}

/// Shares out a pool, asking `how_many` of the dice still left show each run of alike faces.
pub(crate) fn share_pool(
    mut left: u32,
    die: Die,
    alike: impl Fn(u32) -> u32,
    mut how_many: impl FnMut(u32, Range<u32>) -> u32,
) {
    let mut face = 1;
    while left > 0 && face <= die.0 {
        let next = face + alike(face).max(1);
        left -= how_many(left, face..next);
        face = next;
    }
}

pub(crate) mod sealed {
    /// Keeps the engine free to add calls to [`Dice`](super::Dice).
    #[allow(unreachable_pub)]
    pub trait Sealed {}
}

/// The number of successes, where luck has no say in it.
pub(crate) fn foregone(tries: u32, p: f64) -> Option<u32> {
    match p {
        1.0.. => Some(tries),
        _ if p > 0.0 && tries > 0 => None,
        _ => Some(0),
    }
}

/// Dice for a bot's own use, which leave the trial's dice alone and tell nothing.
#[inline]
pub fn bots_dice(seed: u64) -> impl Dice {
    RolledDice(Seeded::new((seed >> 32) as u32, seed as u32))
}
