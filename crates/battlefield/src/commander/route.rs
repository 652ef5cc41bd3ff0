//! How a unit gets somewhere: in line where it can, round what is in the way, or not at all.

use super::Commander;
use crate::geometry::{Block, Point, least, most};
use crate::moves::{March, Purpose};
use crate::unit::Turning;

/// A unit does not turn for a place within about 25 degrees of straight ahead, so lines stay lines.
const NEARLY_AHEAD: f32 = 0.9;
/// About 40 degrees, for an enemy who is still a long way off.
const BROADLY_AHEAD: f32 = 0.75;
/// About 8 degrees, for a march round the flank, which must not drift into the enemy.
const DEAD_AHEAD: f32 = 0.99;
/// About 60 degrees. No sharper swerve is made under the enemy's nose, unless it has long been waiting.
const ROUGHLY_AHEAD: f32 = 0.5;
/// About 15 degrees. No way round leads further to the rear than this.
const SIDEWAYS: f32 = 0.25;
/// It goes this many frontages out of its way to get round other units. Past that it waits behind.
const DETOUR: f32 = 2.5;
/// The most units in the way that it takes into account.
const OBSTACLES: usize = 12;

/// A unit ahead: how far on it is met, and the band to the right in which it would be.
#[derive(Clone, Copy, Default)]
struct Obstacle {
    met: f32,
    band: (f32, f32),
    /// How much of the room before it is kept only for it to fall back into.
    berth: f32,
    /// A friend that is going the same way, and no slower, is followed and not passed.
    is_going_on: bool,
}

impl Obstacle {
    fn covers(&self, aside: f32) -> bool {
        self.band.0 < aside && aside < self.band.1
    }
}

impl Commander<'_> {
    /// Makes for `goal`, to halt `short` of it. `None` if that gets it nowhere.
    pub(super) fn head_for(
        &self,
        goal: Point,
        short: f32,
        watched: Point,
        purpose: Purpose,
    ) -> Option<March> {
        let Self { field, id, unit, .. } = *self;
        let (facing, least_move) = (unit.block.facing, unit.block.half_depth * 0.25);
        let (bearing, distance) = (goal - self.at).bearing()?;
        let far = Some(distance - short).filter(|far| *far > least_move)?;
        let straight = match purpose {
            Purpose::Flank => DEAD_AHEAD,
            Purpose::Advance if far > 0.6 * unit.profile.gait.distance => BROADLY_AHEAD,
            _ => NEARLY_AHEAD,
        };
        let in_line = if bearing.dot(facing) > straight { facing } else { bearing };
        let (heading, far) = self.round_ground(in_line, far, goal).unwrap_or((in_line, far));
        let (heading, far) = self.round_units(heading, far).filter(|(_, far)| *far > least_move)?;
        let to = if unit.profile.gait.turning == Turning::AtEnd {
            let is_on_course = heading.dot(facing) > NEARLY_AHEAD;
            let next = match (is_on_course, distance - short <= unit.profile.gait.distance) {
                (true, true) => watched,
                (true, false) => goal,
                (false, _) => self.at + heading * far,
            };
            field
                .march(id, facing, if is_on_course { far } else { 0.0 }, next)
                .filter(|to| *to != unit.block)
        } else {
            field.march(id, heading, far, watched)
        };
        let Some(to) = to else {
            let has_time = !matches!(purpose, Purpose::Withdraw);
            return has_time.then(|| self.make_room(heading))?;
        };
        let has_moved =
            (to.centre - self.at).length() > least_move || to.facing.dot(facing) < NEARLY_AHEAD;
        has_moved.then_some(March { to, purpose })
    }

    /// Turns on the spot, unless it nearly faces there already.
    pub(super) fn face(&self, point: Point) -> Option<March> {
        let facing = (point - self.at)
            .bearing()
            .filter(|(way, _)| way.dot(self.unit.block.facing) < NEARLY_AHEAD)?
            .0;
        let to = Block { facing, ..self.unit.block };
        self.field
            .is_free(self.id, &to)
            .then_some(March { to, purpose: Purpose::Face })
            .or_else(|| self.make_room(facing))
    }

    /// A short step on or back, after which it could turn to `facing`.
    fn make_room(&self, facing: Point) -> Option<March> {
        let Self { field, id, unit, .. } = *self;
        let steps = [0.5, -0.5, 1.0, -1.0, 1.5, -1.5]
            .into_iter()
            .map(|radii| field.step(id, radii * unit.radius));
        let mut places =
            steps.filter(|to| (to.centre - self.at).length() > unit.block.half_depth * 0.25);
        let is_worth_it = facing.dot(unit.block.facing) < DEAD_AHEAD;
        let to = places.find(|to| is_worth_it && field.is_free(id, &Block { facing, ..*to }))?;
        Some(March { to, purpose: Purpose::Room })
    }

    /// The way to the best corner of the first barred ground in its path, if there is any.
    fn round_ground(&self, heading: Point, far: f32, goal: Point) -> Option<(Point, f32)> {
        let Self { field, id, unit, .. } = *self;
        let moving = Block { facing: heading, ..unit.block };
        let met = field
            .barred(id, self.at, heading * far)
            .filter_map(|ground| Some((moving.meets(heading, ground)?, ground)));
        let (_, ground) = met.filter(|(met, _)| *met < far).min_by(|a, b| a.0.total_cmp(&b.0))?;
        // One that cannot fire back gives a garrison a wide berth.
        let enemy = &field[self.enemy];
        let is_manned =
            unit.profile.range <= 0.0 && enemy.is_infantry() && ground.holds(enemy.block.centre);
        let clear = unit.radius * 1.1 + if is_manned { enemy.profile.range * 0.7 } else { 0.0 };
        let cost = |corner: Point| {
            let (way, there) =
                (corner - self.at).bearing().filter(|(_, there)| *there > unit.block.half_depth)?;
            let (onward, rest) = (goal - corner).bearing()?;
            let is_cut = |from: Point, way: Point, far: f32| {
                ground.cuts(from, way).is_some_and(|cut| cut < far)
            };
            let place = Block { centre: corner, facing: onward, ..unit.block };
            let is_open = field.table.holds(&place)
                && !field.barred(id, corner, Point::default()).any(|other| other.holds(corner));
            let scrapes = Block { facing: way, ..unit.block }
                .meets(way, ground)
                .is_some_and(|met| met < there);
            let hindrances = u8::from(is_cut(corner, onward, rest)) + 4 * u8::from(scrapes);
            let further = f32::from(hindrances) * (ground.half_width + ground.half_depth + clear);
            // Keeping on the way that it faces stops it from dithering between two corners.
            let turning = (1.0 - way.dot(unit.block.facing)) * unit.radius;
            (is_open && !is_cut(self.at, way, there)).then_some((
                there + rest + further + turning,
                way,
                there,
            ))
        };
        let corner = |(x, y): (f32, f32)| {
            ground.centre
                + Point::new(x * (ground.half_width + clear), y * (ground.half_depth + clear))
        };
        // Of equals it takes the one on its own left, so that the two sides play alike.
        let lean = |way: Point| way.dot(heading.right());
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
            .map(corner)
            .into_iter()
            .filter_map(cost);
        let (_, way, there) =
            corners.min_by(|a, b| a.0.total_cmp(&b.0).then(lean(a.1).total_cmp(&lean(b.1))))?;
        Some((way, there))
    }

    /// The way through the nearest gap that is wide enough, or else as far as the first unit ahead.
    fn round_units(&self, heading: Point, far: f32) -> Option<(Point, f32)> {
        let Self { field, unit, .. } = *self;
        let mut room = [Obstacle::default(); OBSTACLES];
        let obstacles = self.obstacles(heading, far, &mut room);
        let ahead = obstacles.iter().filter(|it| it.covers(0.0));
        let Some(&Obstacle { met: first, berth, is_going_on, .. }) =
            ahead.min_by(|a, b| a.met.total_cmp(&b.met))
        else {
            return Some((heading, far));
        };
        let behind = (first > 0.0).then_some((heading, least(first, far)));
        if is_going_on {
            return behind;
        }
        // A little more than it needs, to have room to turn back.
        let spare = unit.radius - unit.block.half_width + unit.block.half_depth * 0.25;
        let is_exposed = unit.idle < 2
            && unit.gap <= field[self.enemy].profile.range
            && !field[self.enemy].is_artillery();
        let rear = field.table.rears[unit.side];
        let gap = |way: f32| {
            let mut aside = 0.0;
            while let Some(it) = obstacles.iter().find(|it| it.covers(aside)) {
                aside = if way > 0.0 { it.band.1 + spare } else { it.band.0 - spare };
            }
            let by = heading * most(first + berth, 0.0) + heading.right() * aside;
            let (turned, length) = by.bearing()?;
            let there = Block { facing: heading, ..unit.block }.moved(by);
            let is_open = aside.abs() <= DETOUR * unit.profile.frontage
                && field.table.holds(&there)
                && !field
                    .barred(self.id, there.centre, Point::default())
                    .any(|ground| ground.overlaps(&there))
                && (!is_exposed || turned.dot(heading) > ROUGHLY_AHEAD)
                && turned.dot(rear) < most(heading.dot(rear), 0.0) + SIDEWAYS;
            // A slight swerve is no reason to slow down.
            let length = if turned.dot(heading) > NEARLY_AHEAD {
                most(length, least(far, 2.0 * length))
            } else {
                length
            };
            is_open.then_some((
                aside.abs() - turned.dot(unit.block.facing) * unit.radius,
                turned,
                length,
            ))
        };
        let best = [1.0, -1.0].into_iter().filter_map(gap).min_by(|a, b| a.0.total_cmp(&b.0));
        // Where a turn costs part of the move, none is made for so little.
        let steadied = |way: Point| {
            if way.dot(unit.block.facing) > DEAD_AHEAD { unit.block.facing } else { way }
        };
        best.map(|(_, turned, length)| (steadied(turned), length)).or(behind)
    }

    fn obstacles<'r>(&self, heading: Point, far: f32, room: &'r mut [Obstacle]) -> &'r [Obstacle] {
        let Self { field, id, unit, .. } = *self;
        let (right, gait, size) = (heading.right(), &unit.profile.gait, &unit.block);
        let (sees, detour) = (least(far, 1.5 * gait.distance), DETOUR * unit.profile.frontage);
        let obstacle = |other| {
            let it = &field[other];
            let (offset, is_friend) = (it.block.centre - self.at, it.side == unit.side);
            let (ahead, aside) = (offset.dot(heading), offset.dot(right));
            if other == id || ahead <= size.half_depth {
                return None;
            }
            let end =
                || Block { facing: heading, ..*size }.moved(heading * least(far, gait.distance));
            if is_friend && gait.passes_friends && !it.block.overlaps(&end()) {
                return None;
            }
            // A friend near the enemy needs room to fall back, unless it can do that through us.
            let needs_room =
                is_friend && !it.profile.gait.passes_friends && it.gap < 2.0 * gait.distance;
            let berth = if needs_room { field.table.conduct.berth } else { 0.0 };
            let met = ahead - it.block.reach(heading) - 2.0 * size.half_depth - berth;
            let wide = it.block.reach(right) + size.half_width;
            (met < sees && aside.abs() - wide < detour).then(|| Obstacle {
                met,
                band: (aside - wide, aside + wide),
                berth,
                is_going_on: is_friend
                    && it.is_under_way
                    && it.foe.is_none()
                    && it.block.facing.dot(heading) > ROUGHLY_AHEAD
                    && it.profile.gait.distance >= gait.distance,
            })
        };
        let within = |wide: f32| {
            field
                .along(self.at, heading * (sees + field.table.conduct.berth), wide)
                .filter_map(obstacle)
        };
        // Most moves meet nothing, and need no wider look.
        if !within(unit.radius).any(|it| it.covers(0.0)) {
            return &[];
        }
        let mut count = 0;
        for it in within(detour) {
            if count < room.len() {
                room[count] = it;
                count += 1;
            } else if it.covers(0.0) {
                room[count - 1] = it;
            }
        }
        &room[..count]
    }
}
