//! Finds the units of one side that are near a place, without a look at the rest.
//!
//! The table is cut into strips each way. Each strip has a bit for every unit before it, so those
//! between two strips are the difference of two sets.

use crate::geometry::Point;
use crate::unit::Id;

pub(crate) const STRIPS: usize = 32;

/// Room for the largest army.
type Set = [u64; 4];

#[derive(Clone, Debug)]
pub(crate) struct Index {
    /// The side's first unit, and the words of a set that its units take.
    first: Id,
    words: usize,
    strips: Strips,
    before: [[Set; STRIPS + 1]; 2],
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
        let strip = |from_middle: f32| {
            ((from_middle + STRIPS as f32 / 2.0) as u32).min(STRIPS as u32 - 1) as usize
        };
        [strip(point.x * self.0.x), strip(point.y * self.0.y)]
    }
}

impl Index {
    pub(crate) fn new(first: Id, units: usize, strips: Strips) -> Self {
        Self { first, words: units.div_ceil(64), strips, before: [[[0; 4]; STRIPS + 1]; 2] }
    }

    /// `None` is off the table.
    #[inline]
    pub(crate) fn shift(&mut self, id: Id, from: Option<Point>, to: Option<Point>) {
        let [from, to] = [from, to].map(|at| at.map_or([STRIPS; 2], |at| self.strips.of(at)));
        let (word, bit) = ((id - self.first) / 64, 1 << ((id - self.first) % 64));
        for (before, (from, to)) in self.before.iter_mut().zip(from.into_iter().zip(to)) {
            before[from.min(to) + 1..from.max(to) + 1].iter_mut().for_each(|set| set[word] ^= bit);
        }
    }

    /// In order, every unit whose centre is within `reach` of `middle` each way, and a few more.
    #[inline]
    pub(crate) fn around(&self, middle: Point, reach: Point) -> impl Iterator<Item = Id> {
        let ([left, near], [right, far]) =
            (self.strips.of(middle - reach), self.strips.of(middle + reach));
        let [across, up] = &self.before;
        let word = move |at: usize| {
            across[right + 1][at] & !across[left][at] & up[far + 1][at] & !up[near][at]
        };
        let (mut at, mut bits) = (0, word(0));
        std::iter::from_fn(move || {
            while bits == 0 {
                at += 1;
                bits = (at < self.words).then(|| word(at % 4))?;
            }
            let id = self.first + at * 64 + bits.trailing_zeros() as usize;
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
        let mut index = Index::new(5, 200, Strips::new(Point::new(90.0, 60.0)));
        let mut places = vec![None; 200];
        for n in 0..3000 {
            let (unit, to) = (n * 13 % 200, (n % 7 > 0).then(|| point(n)));
            index.shift(5 + unit, std::mem::replace(&mut places[unit], to), to);
            let (middle, reach) = (point(n * n % 1009), (n % 40) as f32);
            let found = Vec::from_iter(index.around(middle, Point::new(reach, reach)));
            for (unit, place) in places.iter().enumerate() {
                let off = place.map_or(f32::INFINITY, |place| {
                    (place.x - middle.x).abs().max((place.y - middle.y).abs())
                });
                let is_found = found.contains(&(5 + unit));
                assert!(if is_found { off < reach + 6.0 } else { off > reach }, "{n}");
            }
        }
    }
}
