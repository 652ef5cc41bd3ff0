//! Sets the armies out. A unit takes the nearest free place to the one that its row gives it.

use sandtable_report::Status;
use sandtable_scenario::Side;

use sandtable_report::ranked;

use crate::geometry::{Block, Point, most, within};
use crate::unit::{Id, Order};
use crate::{Arm, Battlefield};

/// Copies stand this many frontages apart, centre to centre, which leaves each room to turn.
pub(crate) const INTERVAL: f32 = 1.25;
/// In choosing a place, a step back counts as this many steps aside, and a step forward as more.
const BACK: u32 = 8;
const FORWARD: u32 = 12;

/// The places of so many things, with the foot first and the horse last.
pub(crate) fn foot_first(count: usize, arm: impl Fn(usize) -> Arm) -> Vec<usize> {
    ranked(&Vec::from_iter(0..count), |at| match arm(*at) {
        Arm::Foot => 0.0,
        Arm::Horse => 2.0,
        _ => 1.0,
    })
}

/// Puts down the units that start on the table, and gives the rest their places on its edge.
/// Fails with a unit for which there is no room.
pub(crate) fn deploy(field: &mut Battlefield) -> Result<(), Id> {
    // Where rows want the same place, the infantry get it and the cavalry go to the wings.
    for id in foot_first(field.units.len(), |id| field[id].profile.arm) {
        let is_late = field.table.map.stands[id].arrives > 1;
        let wanted = on_the_table(field, field[id].block, is_late);
        field.units[id].block = wanted;
        if is_late {
            field.units[id].home = wanted.centre;
            field.score.waiting += 1;
        } else {
            let place =
                if field[id].is_general() { Some(wanted) } else { nearest_free(field, id, true) };
            field.units[id].home = place.ok_or(id)?.centre;
            field.put(id, place.ok_or(id)?);
        }
    }
    for id in 0..field.units.len() {
        field.look(id);
        if field[id].order == Order::Flank {
            field.units[id].flank = flank(field, id);
        }
    }
    field.score.held = Side::BOTH.map(|side| field.held_by(side));
    Ok(())
}

/// Where a late unit can come on now: along the edge, or further in if the ground there is barred.
pub(crate) fn entry(field: &Battlefield, id: Id) -> Option<Block> {
    nearest_free(field, id, false).or_else(|| nearest_free(field, id, true))
}

/// Wholly on the table, and against its nearest edge if it is to come on later.
fn on_the_table(field: &Battlefield, block: Block, at_the_edge: bool) -> Block {
    let limits = field.table.limits(&block);
    let mut centre = Point::new(within(block.centre.x, limits.x), within(block.centre.y, limits.y));
    match (at_the_edge, limits.x - centre.x.abs() < limits.y - centre.y.abs()) {
        (true, true) => centre.x = limits.x.copysign(centre.x),
        (true, false) => centre.y = limits.y.copysign(centre.y),
        (false, _) => {}
    }
    Block { centre, ..block }
}

fn nearest_free(field: &Battlefield, id: Id, may_leave_the_line: bool) -> Option<Block> {
    let wanted = field[id].block;
    let aside = wanted.facing.right() * (wanted.half_width * INTERVAL);
    let back = wanted.facing * -(2.0 * wanted.half_depth + wanted.half_width / 2.0);
    let across = 2.0 * field.table.half().length();
    let (files, ranks) = ((across / aside.length()) as u32, (across / back.length()) as u32);
    let ranks = if may_leave_the_line { ranks } else { 0 };
    let costing = |cost: u32| {
        let rank = move |(price, way): (u32, f32)| {
            (u32::from(way < 0.0)..=ranks.min(cost / price))
                .map(move |rank| (cost - rank * price, back * (way * rank as f32)))
        };
        let places = [(BACK, 1.0), (FORWARD, -1.0)]
            .into_iter()
            .flat_map(rank)
            .filter(move |(file, _)| *file <= files);
        places.flat_map(move |(file, rank)| {
            [1.0, -1.0].map(|way| wanted.moved(rank + aside * (way * file as f32)))
        })
    };
    // The larger block keeps neighbours from touching.
    let is_free = |block: &Block| {
        let padded = Block { half_width: block.half_width * 1.1, ..*block };
        let is_near = |other: Id| field[other].block.overlaps(&padded);
        field.is_free(id, block)
            && !field.along(block.centre, Point::default(), 1.1 * field[id].radius).any(is_near)
    };
    (0..=files + FORWARD * ranks).flat_map(costing).find(is_free)
}

/// Level with the enemy's army and beyond the end of it, on the side that the unit starts on.
fn flank(field: &Battlefield, id: Id) -> Option<Point> {
    let unit = &field[id];
    let army = |side: Side| {
        let units = field.units[field.army(side)].iter();
        units
            .filter(|unit| unit.status == Status::Fighting && !unit.is_general())
            .map(|unit| unit.home)
    };
    let middle = |side: Side| {
        let sum = army(side).reduce(|sum, at| sum + at)?;
        Some(sum * (1.0 / army(side).count() as f32))
    };
    let (ours, theirs) = (middle(unit.side).unwrap_or(unit.home), middle(unit.side.other())?);
    let right = (theirs - ours).bearing()?.0.right();
    let outward = if (unit.home - ours).dot(right) < 0.0 { -right } else { right };
    let end = army(unit.side.other()).map(|at| (at - theirs).dot(outward)).fold(0.0, most);
    let point = theirs + outward * (end + 2.0 * unit.profile.frontage);
    let limits = field.table.half() - Point::new(unit.radius, unit.radius) * 1.5;
    Some(Point::new(within(point.x, limits.x), within(point.y, limits.y)))
}
