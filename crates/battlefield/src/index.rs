//! Finds the units that are near a place, without a look at the rest.
//!
//! The table is cut into strips each way. Each strip has a bit for every unit before it, so those
//! between two strips are the difference of two sets.

use sandtable_scenario::Side;

use crate::geometry::{Point, within};
use crate::unit::Id;

pub(crate) const STRIPS: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Index {
    strips: Strips,
    words: Vec<Word>,
}

/// The bits of 64 units.
#[derive(Clone, Copy, Debug)]
struct Word {
    before: [[u64; STRIPS + 1]; 2],
    /// A's, B's, and all of them.
    sides: [u64; 3],
}

/// How many strips there are to a unit of length, across and up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strips(Point);

impl Strips {
    pub(crate) fn new(half_table: Point) -> Self {
        Self(Point::new(STRIPS as f32 / 2.0 / half_table.x, STRIPS as f32 / 2.0 / half_table.y))
    }

    #[inline]
    pub(crate) fn of(self, point: Point) -> [usize; 2] {
        const HALF: f32 = (STRIPS - 1) as f32 / 2.0;
        // Adding 2²³ leaves the nearest whole number in the low bits, for less than a cast costs.
        let strip = |from_middle: f32| {
            (within(from_middle, HALF) + HALF + 8_388_608.0).to_bits() as usize % STRIPS
        };
        [strip(point.x * self.0.x), strip(point.y * self.0.y)]
    }
}

impl Index {
    /// B's units are those from `first_of_b` on.
    pub(crate) fn new(units: usize, first_of_b: Id, strips: Strips) -> Self {
        let word = |at: usize| {
            let b = (0..64).map(|bit| u64::from(at * 64 + bit >= first_of_b) << bit).sum::<u64>();
            Word { before: [[0; STRIPS + 1]; 2], sides: [!b, b, u64::MAX] }
        };
        Self { strips, words: (0..=units / 64).map(word).collect() }
    }

    /// Becomes an index of the same units, with no allocation.
    pub(crate) fn reset(&mut self, start: &Self) {
        self.words.copy_from_slice(&start.words);
    }

    /// `None` is off the table.
    #[inline]
    pub(crate) fn shift(&mut self, id: Id, from: Option<Point>, to: Option<Point>) {
        let [from, to] = [from, to].map(|at| at.map_or([STRIPS; 2], |at| self.strips.of(at)));
        let axes = self.words[id / 64].before.iter_mut();
        for (before, (from, to)) in axes.zip(from.into_iter().zip(to)) {
            before[from.min(to) + 1..from.max(to) + 1]
                .iter_mut()
                .for_each(|set| *set ^= 1 << (id % 64));
        }
    }

    /// In order, a side's units whose centres are within `reach` of `middle` each way, and a few more.
    #[inline]
    pub(crate) fn around(&self, side: Side, middle: Point, reach: f32) -> impl Iterator<Item = Id> {
        self.among(side as usize, middle, Point::new(reach, reach))
    }

    /// The same for both sides, in any rectangle.
    #[inline]
    pub(crate) fn all_around(&self, middle: Point, reach: Point) -> impl Iterator<Item = Id> {
        self.among(2, middle, reach)
    }

    #[inline]
    fn among(&self, sides: usize, middle: Point, reach: Point) -> impl Iterator<Item = Id> {
        let ([left, near], [right, far]) =
            (self.strips.of(middle - reach), self.strips.of(middle + reach));
        let found = move |word: &Word| {
            let [across, up] = &word.before;
            across[right + 1] & !across[left] & up[far + 1] & !up[near] & word.sides[sides]
        };
        let (mut at, mut bits) = (0, found(&self.words[0]));
        std::iter::from_fn(move || {
            while bits == 0 {
                at += 1;
                bits = found(self.words.get(at)?);
            }
            let id = at * 64 + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(id)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_all_that_a_look_at_each_would_and_few_others() {
        let point =
            |n: usize| Point::new((n * 37 % 181) as f32 - 90.0, (n * 91 % 121) as f32 - 60.0);
        let mut index = Index::new(200, 70, Strips::new(Point::new(90.0, 60.0)));
        let mut places = vec![None; 200];
        for n in 0..3000 {
            let (unit, to) = (n * 13 % 200, (n % 7 > 0).then(|| point(n)));
            index.shift(unit, std::mem::replace(&mut places[unit], to), to);
            let (middle, reach) = (point(n * n % 1009), (n % 40) as f32);
            let found = Vec::from_iter(index.all_around(middle, Point::new(reach, reach)));
            let [a, b] = Side::BOTH.map(|side| Vec::from_iter(index.around(side, middle, reach)));
            assert_eq!((a, b), found.iter().partition(|id| **id < 70));
            for (unit, place) in places.iter().enumerate() {
                let off = place.map_or(f32::INFINITY, |place| {
                    (place.x - middle.x).abs().max((place.y - middle.y).abs())
                });
                let is_found = found.contains(&unit);
                assert!(if is_found { off < reach + 6.0 } else { off > reach }, "{n}");
            }
        }
    }
}
