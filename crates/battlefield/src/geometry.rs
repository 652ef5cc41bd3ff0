//! Points and rectangles, measured from the middle of the table.
//!
//! Play uses only +, −, ×, ÷ and square roots, which every machine rounds alike. With the middle as
//! origin, a half turn of the table is exact too, so neither side gains from rounding.

use std::ops::{Add, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

impl Point {
    pub(crate) const UP: Self = Self::new(0.0, 1.0);

    pub(crate) const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The direction this many degrees clockwise from the far edge.
    pub fn of_degrees(degrees: u32) -> Self {
        let (x, y) = libm::sincosf(((degrees % 90) as f32).to_radians());
        (0..degrees / 90).fold(Self { x, y }, |direction, _| direction.right())
    }

    pub(crate) fn degrees(self) -> f32 {
        (libm::atan2f(self.x, self.y).to_degrees() + 360.0) % 360.0
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// A quarter turn clockwise.
    #[inline]
    pub(crate) fn right(self) -> Self {
        Self::new(self.y, -self.x)
    }

    /// Turned clockwise by as much as `by` is from the far edge.
    #[inline]
    pub fn turned(self, by: Self) -> Self {
        self * by.y + self.right() * by.x
    }

    #[inline]
    pub(crate) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// As a line `from` a point: the middle of it, and how far it and `reach` extend each way.
    #[inline]
    pub(crate) fn spread(self, from: Self, reach: f32) -> (Self, Self) {
        let half = self * 0.5;
        (from + half, Self::new(half.x.abs() + reach, half.y.abs() + reach))
    }

    /// Its direction and its length. A point with no length has no direction.
    #[inline]
    pub(crate) fn bearing(self) -> Option<(Self, f32)> {
        let length = self.length();
        (length > 1e-3).then(|| (self * (1.0 / length), length))
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, by: f32) -> Self {
        Self::new(self.x * by, self.y * by)
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self * -1.0
    }
}

/// `f32::min` minds NaN, which makes it a call in WebAssembly.
#[inline]
pub(crate) fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
pub(crate) fn most(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Held to `limit` either side of zero.
#[inline]
pub(crate) fn within(number: f32, limit: f32) -> f32 {
    least(most(number, -limit), limit)
}

/// The rectangle that a unit or a piece of terrain stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    pub(crate) centre: Point,
    pub(crate) facing: Point,
    pub(crate) half_width: f32,
    pub(crate) half_depth: f32,
}

impl Block {
    /// One that is square to the table.
    pub(crate) fn square(centre: Point, width: f32, depth: f32) -> Self {
        Self { centre, facing: Point::UP, half_width: width / 2.0, half_depth: depth / 2.0 }
    }

    #[inline]
    pub(crate) fn moved(self, by: Point) -> Self {
        Self { centre: self.centre + by, ..self }
    }

    /// The middle of its front edge.
    #[inline]
    pub(crate) fn front(&self) -> Point {
        self.centre + self.facing * self.half_depth
    }

    /// How far it reaches from its centre in a direction.
    #[inline]
    pub(crate) fn reach(&self, direction: Point) -> f32 {
        self.half_width * direction.dot(self.facing.right()).abs()
            + self.half_depth * direction.dot(self.facing).abs()
    }

    /// How far a point is to the right of its centre, and how far ahead.
    #[inline]
    pub(crate) fn locate(&self, point: Point) -> (f32, f32) {
        let offset = point - self.centre;
        (offset.dot(self.facing.right()), offset.dot(self.facing))
    }

    #[inline]
    pub(crate) fn holds(&self, point: Point) -> bool {
        let (aside, ahead) = self.locate(point);
        aside.abs() <= self.half_width && ahead.abs() <= self.half_depth
    }

    /// Its nearest point to another.
    #[inline]
    pub(crate) fn nearest(&self, point: Point) -> Point {
        let (aside, ahead) = self.locate(point);
        self.centre
            + self.facing.right() * within(aside, self.half_width)
            + self.facing * within(ahead, self.half_depth)
    }

    #[inline]
    pub(crate) fn distance(&self, point: Point) -> f32 {
        (self.nearest(point) - point).length()
    }

    /// Whether a point is nearer its front than a flank or its rear.
    #[inline]
    pub(crate) fn fronts(&self, point: Point) -> bool {
        let (aside, ahead) = self.locate(point);
        ahead - self.half_depth >= aside.abs() - self.half_width && ahead > 0.0
    }

    /// Where it aims at another: halfway from that one's nearest point to its centre.
    #[inline]
    pub(crate) fn mark(&self, target: &Self) -> Point {
        (target.nearest(self.front()) + target.centre) * 0.5
    }

    /// Within 45 degrees of straight ahead from its front corners.
    #[inline]
    pub(crate) fn has_in_arc(&self, target: &Self) -> bool {
        let (aside, ahead) = self.locate(self.mark(target));
        ahead > self.half_depth && aside.abs() - self.half_width <= ahead - self.half_depth
    }

    /// Two rectangles are apart just when they are apart along one of these.
    #[inline]
    fn axes(&self, other: &Self) -> [Point; 4] {
        [self.facing, self.facing.right(), other.facing, other.facing.right()]
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let offset = other.centre - self.centre;
        let meets = |axis: &Point| offset.dot(*axis).abs() < self.reach(*axis) + other.reach(*axis);
        self.axes(other).iter().all(meets)
    }

    /// How far it can slide in a direction before it meets another. `None` if it never does.
    #[inline]
    pub(crate) fn meets(&self, direction: Point, other: &Self) -> Option<f32> {
        let (offset, across) = (other.centre - self.centre, direction.right());
        if offset.dot(across).abs() >= self.reach(across) + other.reach(across) {
            return None;
        }
        let spans = self.axes(other).map(|axis| (axis, self.reach(axis) + other.reach(axis)));
        first_within(offset, direction, spans)
    }

    /// How far along a line it is first met: 0 from inside it.
    #[inline]
    pub(crate) fn cuts(&self, from: Point, direction: Point) -> Option<f32> {
        let (offset, across) = (self.centre - from, direction.right());
        if offset.dot(across).abs() >= self.reach(across) {
            return None;
        }
        let spans = [(self.facing, self.half_depth), (self.facing.right(), self.half_width)];
        first_within(offset, direction, spans)
    }
}

/// How far along `direction` a point first comes within every axis's reach of `offset`.
#[inline]
fn first_within<const N: usize>(
    offset: Point,
    direction: Point,
    spans: [(Point, f32); N],
) -> Option<f32> {
    let (mut enters, mut leaves) = (0.0, f32::INFINITY);
    for (axis, reach) in spans {
        let (apart, speed) = (offset.dot(axis), direction.dot(axis));
        if speed.abs() > 1e-6 {
            let (middle, half) = (apart / speed, reach / speed.abs());
            (enters, leaves) = (most(enters, middle - half), least(leaves, middle + half));
        } else if apart.abs() >= reach {
            return None;
        }
    }
    // Less than this is rounding, between two that touch and are drawing apart.
    (leaves - enters > 1e-3).then_some(enters)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slide_stops_where_small_steps_first_overlap() {
        let block = |n: u32| Block {
            facing: Point::of_degrees(n * 37 % 360),
            ..Block::square(Point::new((n * 7 % 23) as f32, (n * 11 % 19) as f32), 8.0, 3.0)
        };
        let mut met = 0;
        for n in 0..2000 {
            let (mover, other, way) = (block(n), block(n * n / 7), Point::of_degrees(n * 53 % 360));
            let mut steps = (0..4000).map(|step| step as f32 / 100.0);
            let naive = steps.find(|far| mover.moved(way * *far).overlaps(&other));
            match (mover.meets(way, &other), naive) {
                (Some(quick), Some(naive)) => assert!((quick - naive).abs() < 0.02, "{n}"),
                (quick, naive) => assert_eq!(quick, naive, "{n}"),
            }
            met += usize::from(naive.is_some());
        }
        assert!((500..1500).contains(&met), "{met}");
    }

    #[test]
    fn opposite_facings_are_exactly_opposite() {
        assert!((0..180).all(|n| Point::of_degrees(n + 180) == -Point::of_degrees(n)));
        assert_eq!(Point::of_degrees(90), Point::new(1.0, 0.0));
    }
}
