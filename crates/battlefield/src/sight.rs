//! What a unit can see and fire at.

use sandtable_engine::Dice;

use crate::geometry::{Block, Point};
use crate::unit::Id;
use crate::{Battlefield, story};

impl Battlefield {
    /// Finds a unit's nearest enemy, and remembers it.
    pub(crate) fn look(&mut self, id: Id) -> Option<Id> {
        self.units[id].enemy = self.nearest_enemy(id);
        self.measure_gap(id);
        self[id].enemy
    }

    pub(crate) fn measure_gap(&mut self, id: Id) {
        self.units[id].gap = self[id].enemy.map_or(f32::MAX, |enemy| self.gap(id, enemy));
    }

    /// From centre to centre.
    fn nearest_enemy(&self, id: Id) -> Option<Id> {
        let unit = &self[id];
        // None can be further than the last was, if that one is still there.
        let last = unit.enemy.filter(|last| self[*last].is_fighting());
        let reach = last.map_or(f32::MAX, |last| self.distance(id, last) + 0.01);
        let (mut nearest, mut least) = (None, f32::INFINITY);
        for enemy in self.index.around(unit.side.other(), unit.block.centre, reach) {
            let offset = self[enemy].block.centre - unit.block.centre;
            if offset.dot(offset) < least {
                (nearest, least) = (Some(enemy), offset.dot(offset));
            }
        }
        nearest
    }

    /// The range to another, if the unit were to face it.
    #[inline]
    pub(crate) fn gap(&self, id: Id, other: Id) -> f32 {
        self[other].block.distance(self[id].block.centre) - self[id].block.half_depth
    }

    /// From the middle of its front to the nearest point of the target.
    #[inline]
    pub(crate) fn range(&self, id: Id, target: Id) -> f32 {
        self[target].block.distance(self[id].block.front())
    }

    #[inline]
    pub(crate) fn mark(&self, id: Id, target: Id) -> Point {
        self[id].block.mark(&self[target].block)
    }

    /// A unit sees out of the `ground` that it is in and into the target's, but not through any.
    pub(crate) fn is_hidden(&self, place: &Block, ground: u64, target: Id) -> bool {
        let (from, terrain) = (place.front(), &self.table.terrain);
        let Some((direction, length)) = (place.mark(&self[target].block) - from).bearing() else {
            return false;
        };
        let between = terrain.opaque
            & terrain.along(from, direction * length, 0.0)
            & !ground
            & !self[target].ground;
        terrain
            .among(between)
            .any(|(_, block)| block.cuts(from, direction).is_some_and(|far| far < length))
    }

    /// Whether neither terrain nor another unit would be in the way of a shot from a place.
    pub(crate) fn is_clear(&self, id: Id, place: &Block, ground: u64, target: Id) -> bool {
        let from = place.front();
        let Some((direction, length)) = (place.mark(&self[target].block) - from).bearing() else {
            return true;
        };
        let is_in_the_way = |other: Id| {
            other != id
                && other != target
                && self[other].block.cuts(from, direction).is_some_and(|far| far < length)
        };
        !self.is_hidden(place, ground, target)
            && !self.along(from, direction * length, 0.0).any(is_in_the_way)
    }

    /// The first unit but the firer on a line, and where the line meets it.
    pub fn first_on_line(&self, firer: Id, from: Point, line: Point) -> Option<(Id, Point)> {
        let (direction, length) = line.bearing()?;
        let met =
            |id: Id| Some((id, self[id].block.cuts(from, direction).filter(|far| *far <= length)?));
        let all = self.along(from, line, 0.0).filter(|id| *id != firer).filter_map(met);
        all.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, far)| (id, from + direction * far))
    }

    /// From a unit's front to its target.
    pub fn line_of_fire(&self, id: Id, target: Id) -> Point {
        let (from, facing) = self.front(id);
        (self.mark(id, target) - from).bearing().map_or(facing, |(direction, _)| direction)
    }

    /// Begins a step of the replay with the choice of a target.
    pub fn aim(&mut self, id: Id, target: Id, dice: &mut impl Dice) {
        self.see_action(id, target);
        self.new_step();
        self.tell(dice, |field| story::aims(field, id, target));
    }
}
