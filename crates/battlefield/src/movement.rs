//! Where a unit may go. Every move on the table is made here.

use sandtable_engine::Dice;

use crate::Battlefield;
use crate::geometry::{Block, Point, least, most, within};
use crate::moves::{Charge, March, Purpose};
use crate::story::{self};
use crate::unit::{Id, Rough, Turning};

/// Units stop this short of each other, so that rounding never makes them overlap.
const HAIR: f32 = 0.03;

impl Battlefield {
    /// Whether a unit could stand here.
    pub(crate) fn is_free(&self, id: Id, block: &Block) -> bool {
        let is_taken = |other: Id| other != id && self[other].block.overlaps(block);
        self.table.holds(block)
            && !self.barred(id, block.centre, Point::default()).any(|ground| ground.overlaps(block))
            && !self.along(block.centre, Point::default(), self[id].radius).any(is_taken)
    }

    /// The ground that a unit cannot enter, and might touch on this line.
    #[inline]
    pub(crate) fn barred(&self, id: Id, from: Point, line: Point) -> impl Iterator<Item = &Block> {
        let (terrain, is_barred) =
            (&self.table.terrain, self[id].profile.gait.rough == Rough::Barred);
        let set =
            if is_barred { terrain.rough & terrain.along(from, line, self[id].radius) } else { 0 };
        terrain.among(set).map(|(_, block)| block)
    }

    /// How far a block can slide, up to `far`, and the unit that stops it if one does.
    fn slide(
        &self,
        id: Id,
        (from, heading, far): (&Block, Point, f32),
        passes: impl Fn(Id) -> bool,
    ) -> (f32, Option<Id>) {
        let (mut far, mut stopper) = (least(far, self.table.room(from, heading)), None);
        for ground in self.barred(id, from.centre, heading * far) {
            far = from.meets(heading, ground).map_or(far, |meets| least(far, meets - HAIR));
        }
        for other in self.along(from.centre, heading * far, self[id].radius) {
            if other != id
                && !passes(other)
                && let Some(meets) = from.meets(heading, &self[other].block)
                && meets - HAIR < far
            {
                (far, stopper) = (meets - HAIR, Some(other));
            }
        }
        (most(far, 0.0), stopper)
    }

    /// The same, for a unit that may pass through friends but cannot stop among them.
    fn travel(
        &self,
        id: Id,
        way: (&Block, Point, f32),
        through_friends: bool,
    ) -> (f32, Option<Id>) {
        let (from, heading, _) = way;
        let (mut far, stopper) =
            self.slide(id, way, |other| through_friends && self[other].side == self[id].side);
        while through_friends && far > 0.0 {
            let end = from.moved(heading * far);
            let mut around = self.along(end.centre, Point::default(), self[id].radius);
            let Some(under) =
                around.find(|other| *other != id && self[*other].block.overlaps(&end))
            else {
                break;
            };
            far = least(far, from.meets(heading, &self[under].block).unwrap_or(far)) - HAIR;
        }
        (most(far, 0.0), stopper)
    }

    /// How far it may go, with its turn and any rough ground paid for. It may halt at the edge of that.
    fn allowance(&self, id: Id, heading: Point, turns: bool) -> f32 {
        let (gait, terrain) = (&self[id].profile.gait, &self.table.terrain);
        let left = match gait.turning {
            Turning::Costs(cost) if turns => most(gait.distance - cost, 0.0),
            _ => gait.distance,
        };
        let Rough::Costs(cost) = gait.rough else { return left };
        let edges = terrain
            .among(terrain.rough & terrain.along(self[id].block.centre, heading * left, 0.0))
            .filter_map(|(_, it)| it.cuts(self[id].block.centre, heading));
        most(edges.fold(left, |nearest, edge| least(nearest, edge - HAIR)), most(left - cost, 0.0))
    }

    /// Where it ends if it makes for `heading`, up to `far`, and then looks at `watched` if it may.
    /// `None` if there is no room to turn that way.
    pub(crate) fn march(&self, id: Id, heading: Point, far: f32, watched: Point) -> Option<Block> {
        let (unit, mut block) = (&self[id], self[id].block);
        let gait = &unit.profile.gait;
        let turns = heading != block.facing;
        if turns && gait.turning == Turning::AtEnd {
            return None;
        }
        block.facing = heading;
        let far = least(far, self.allowance(id, heading, turns));
        if turns && !self.is_free(id, &block) {
            block = self.wheel_out(id, &block, far)?;
        } else if far > 0.0 {
            block = block
                .moved(heading * self.travel(id, (&block, heading, far), gait.passes_friends).0);
        }
        let may_turn = matches!(gait.turning, Turning::Free | Turning::AtEnd);
        let facing = (watched - block.centre).bearing().map(|(facing, _)| facing);
        let turned = facing.filter(|facing| may_turn && facing.dot(heading) < 0.97);
        Some(
            turned
                .map(|facing| Block { facing, ..block })
                .filter(|it| self.is_free(id, it))
                .unwrap_or(block),
        )
    }

    /// Whether a unit that has turned has a corner over a friend, but is not heading through him.
    fn brushes(&self, id: Id, turned: &Block, other: Id) -> bool {
        let it = &self[other];
        it.side == self[id].side
            && it.block.overlaps(turned)
            && it.block.cuts(turned.centre, turned.facing).is_none()
    }

    /// A unit with no room to turn where it stands may brush past friends, if it ends clear of them.
    fn wheel_out(&self, id: Id, turned: &Block, far: f32) -> Option<Block> {
        let way = (turned, turned.facing, far);
        let (far, _) = self.slide(id, way, |other| self.brushes(id, turned, other));
        Some(turned.moved(turned.facing * far)).filter(|to| far > 0.0 && self.is_free(id, to))
    }

    /// Where it ends after a step straight on, or straight back if `far` is below zero.
    pub(crate) fn step(&self, id: Id, far: f32) -> Block {
        let block = &self[id].block;
        let heading = block.facing * far.signum();
        let far = least(far.abs(), self.allowance(id, heading, false));
        block.moved(heading * self.travel(id, (block, heading, far), false).0)
    }

    /// A move that ends squared up to the nearest face of the target.
    pub(crate) fn way_to_charge(&self, id: Id, target: Id) -> Option<Charge> {
        let (from, at, gait) = (&self[id].block, &self[target].block, &self[id].profile.gait);
        let is_ahead = from.meets(from.facing, at).is_some();
        let is_out_of_bounds =
            gait.rough == Rough::Barred && self[target].ground & self.table.terrain.rough != 0;
        if is_out_of_bounds || (gait.turning == Turning::AtEnd && !is_ahead) {
            return None;
        }
        let (aside, ahead) = at.locate(from.centre);
        let (outward, deep, wide) = if ahead.abs() - at.half_depth >= aside.abs() - at.half_width {
            (at.facing * ahead.signum(), at.half_depth, at.half_width)
        } else {
            (at.facing.right() * aside.signum(), at.half_width, at.half_depth)
        };
        let face = at.centre + outward * (deep + from.half_depth + HAIR);
        let offset = within((from.centre - at.centre).dot(outward.right()), wide);
        let is_open = |to: &Block| {
            let (heading, far) = (to.centre - from.centre).bearing().unwrap_or((from.facing, 0.0));
            let moving = if is_ahead { *from } else { Block { facing: heading, ..*from } };
            // The last of the way is spent in squaring up.
            let clear = far - from.half_depth;
            let passes = |other| other == target || (!is_ahead && self.brushes(id, &moving, other));
            far <= self.allowance(id, heading, !is_ahead)
                && self.is_free(id, to)
                && self.slide(id, (&moving, heading, clear), passes).0 >= clear
        };
        let place = |offset: f32| Block {
            centre: face + outward.right() * offset,
            facing: -outward,
            ..*from
        };
        let to = [offset * 0.5, offset].map(place).into_iter().find(is_open)?;
        let is_in_the_flank = outward.dot(at.facing) < 0.5;
        let charge = Charge { attacker: id, target, is_in_the_flank, to, odds: 0.0 };
        (!self.is_hidden(from, self[id].ground, target)).then_some(charge)
    }

    pub fn make(&mut self, id: Id, march: &March, dice: &mut impl Dice) {
        let from = self[id].block;
        self.put(id, march.to);
        self.units[id].has_moved = true;
        self.measure_gap(id);
        self.tell(dice, |field| story::marches(field, id, &from, march.purpose));
    }

    /// Moves into contact, and begins a melee.
    pub fn close(&mut self, charge: &Charge, dice: &mut impl Dice) {
        let id = charge.attacker;
        (self.units[id].is_the_attacker, self.units[charge.target].is_the_attacker) = (true, false);
        self.units[id].has_moved = true;
        let from = self[id].block;
        self.put(id, charge.to);
        self.see_action(id, charge.target);
        (self.units[id].foe, self.units[charge.target].foe) = (Some(charge.target), Some(id));
        self.tell(dice, |field| story::charges(field, id, &from, charge));
    }

    /// Goes to within `short` of where the charge would end, if there is room to stand there.
    pub fn approach(&mut self, charge: &Charge, short: f32, dice: &mut impl Dice) {
        let id = charge.attacker;
        let from = self[id].block;
        let Some((heading, far)) = (charge.to.centre - from.centre).bearing() else { return };
        let to = charge.to.moved(heading * -short);
        if far > short && self.is_free(id, &to) {
            self.make(id, &March { to, purpose: Purpose::FollowUp }, dice);
        }
    }

    /// The way straight back, forward or sideways that leads most nearly away from another.
    fn way_back(&self, id: Id, from: Id) -> Point {
        let block = &self[id].block;
        let (aside, ahead) = block.locate(self[from].block.nearest(block.centre));
        if ahead.abs() - block.half_depth >= aside.abs() - block.half_width {
            block.facing * -ahead.signum()
        } else {
            block.facing.right() * -aside.signum()
        }
    }

    /// The unit that one falling back would be forced through.
    pub fn in_the_way_back(&self, id: Id, from: Id, far: f32) -> Option<Id> {
        let way = (&self[id].block, self.way_back(id, from), far);
        let passes = self[id].profile.gait.passes_friends;
        self.slide(id, way, |other| passes && self[other].side == self[id].side).1
    }

    /// Falls back without turning, through any friends, as far as there is room.
    pub fn fall_back(&mut self, id: Id, from: Id, far: f32, dice: &mut impl Dice) {
        let (start, heading) = (self[id].block, self.way_back(id, from));
        let far = self.travel(id, (&start, heading, far), true).0;
        self.part(id);
        self.put(id, start.moved(heading * far));
        self.units[id].is_driven_back = true;
        self.tell(dice, |field| story::falls_back(field, id, far));
    }

    /// Gives ground before an enemy, or else the nearest. One that has no room stays in its melee.
    pub fn retreat(&mut self, id: Id, from: Option<Id>, far: f32, dice: &mut impl Dice) {
        let (foe, start) = (self[id].foe, self.centre(id));
        let Some(from) = foe.or(from).or_else(|| self.look(id)) else { return };
        self.fall_back(id, from, far, dice);
        if let Some(foe) = foe.filter(|_| (self.centre(id) - start).length() < HAIR) {
            (self.units[id].foe, self.units[foe].foe) = (Some(foe), Some(id));
        }
    }

    /// Whether a unit in contact is on its foe's flank or rear.
    pub(crate) fn is_on_the_flank(&self, id: Id, foe: Id) -> bool {
        self[id].block.facing.dot(self[foe].block.facing) > -0.5
            && self[id].block.meets(self[id].block.facing, &self[foe].block).is_some()
    }

    /// Begins a step of the replay with a melee.
    pub(crate) fn begin_melee(&mut self, [id, foe]: [Id; 2], dice: &mut impl Dice) {
        self.new_step();
        self.tell(dice, |field| story::melee(field, id, foe));
    }
}
