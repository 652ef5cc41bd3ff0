//! What a place is worth to a unit: what it could do from there, and what the enemy could do in reply.

use std::cell::OnceCell;

use super::Commander;
use crate::combat::{Contact, Shot};
use crate::geometry::{Block, Point, most};
use crate::unit::{Firing, Id, Rough};

/// The most enemies that he takes into account.
const MOST_ENEMIES: usize = 6;

/// A friend who is a move from an enemy's reach draws off this much of what one within it does.
const FURTHER_OFF: f32 = 0.35;
/// How fast that help is lost as a unit wears, until it is everybody's first choice.
const WORN_DRAWS: f32 = 1.6;

/// What a unit might meet in one move.
#[derive(Default)]
pub(super) struct Surroundings {
    enemies: [Enemy; MOST_ENEMIES],
    count: usize,
    /// The lines of fire of friendly guns that it might cross.
    lanes: [Option<Lane>; 3],
}

#[derive(Clone, Default)]
struct Enemy {
    id: Id,
    gap: f32,
    /// The share of his attention that the unit can expect, once it is wanted.
    attention: OnceCell<f32>,
}

#[derive(Clone, Copy)]
struct Lane {
    from: Point,
    direction: Point,
    length: f32,
    harm: f32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// The harm that the unit could do with a shot.
    pub(super) shot: f32,
    /// The harm that it must expect first.
    pub(super) reply: f32,
}

impl Commander<'_> {
    /// Guns reach so far that a move makes little difference, so they count only as targets.
    pub(super) fn surroundings(&self) -> Surroundings {
        let Self { field, id, unit, .. } = *self;
        let (mut around, stride) = (Surroundings::default(), unit.profile.gait.distance);
        around.lanes.iter_mut().zip(self.lanes()).for_each(|(place, lane)| *place = Some(lane));
        let far = stride + field.table.longest_reach + unit.radius;
        if unit.gap > far + field.table.widest {
            return around;
        }
        for enemy in field.index.around(unit.side.other(), self.at, far) {
            let it = &field[enemy];
            let reach =
                stride + if it.is_artillery() { unit.reach } else { most(unit.reach, it.reach) };
            let (offset, centres) =
                (it.block.centre - self.at, reach + it.radius + unit.block.half_depth);
            if it.foe.is_some() || offset.dot(offset) > centres * centres {
                continue;
            }
            let gap = field.gap(id, enemy);
            if gap > reach {
                continue;
            }
            let furthest = || {
                (0..MOST_ENEMIES)
                    .max_by(|a, b| around.enemies[*a].gap.total_cmp(&around.enemies[*b].gap))
            };
            let place = if around.count < MOST_ENEMIES {
                Some(around.count)
            } else {
                furthest().filter(|at| around.enemies[*at].gap > gap)
            };
            if let Some(place) = place {
                (around.enemies[place], around.count) =
                    (Enemy { id: enemy, gap, ..Enemy::default() }, around.count.max(place + 1));
            }
        }
        around
    }

    /// An enemy can take on only one unit, so friends that are near him, or could be, draw some of it off.
    /// A worn unit draws more of it.
    fn attention_of(&self, enemy: Id) -> f32 {
        let (field, it) = (self.field, &self.field[enemy]);
        let (reach, stride) = (it.reach + it.block.half_depth, self.unit.profile.gait.distance);
        let far = reach + field.table.widest;
        let friends = field.index.around(self.unit.side, it.block.centre, far);
        let drawn = friends.map(|friend| {
            let offset = field.centre(friend) - it.block.centre;
            let (squared, near) = (offset.dot(offset), reach + field[friend].block.half_depth);
            let is_within = |far: f32| f32::from(squared <= far * far && friend != self.id);
            (1.0 - FURTHER_OFF) * is_within(near) + FURTHER_OFF * is_within(near + stride)
        });
        1.0 / (1.0 + drawn.sum::<f32>() * most(1.0 - WORN_DRAWS * self.unit.wear(), 0.0))
    }

    pub(super) fn outlook(&self, around: &Surroundings, place: &Block, has_moved: bool) -> Outlook {
        let Self { field, id, unit, odds, .. } = *self;
        let terrain = &field.table.terrain;
        let ground = if has_moved { terrain.under(place.centre) } else { unit.ground };
        let is_covered = ground & terrain.cover != 0;
        let is_rough = ground & terrain.rough != 0;
        let mut outlook = Outlook::default();
        for &Enemy { id: enemy, ref attention, .. } in &around.enemies[..around.count] {
            let it = &field[enemy];
            let gap = it.block.distance(place.centre) - place.half_depth;
            if gap
                > most(unit.profile.range, if it.is_artillery() { 0.0 } else { it.reach })
                    + place.half_depth
            {
                continue;
            }
            let is_ahead = place.fronts(it.block.centre);
            // Where it stands, its best shot is known already.
            if has_moved
                && gap <= unit.profile.range
                && unit.profile.range > 0.0
                && place.has_in_arc(&it.block)
                && let ours = it.block.distance(place.front())
                && ours <= unit.profile.range
            {
                let is_after_a_move = unit.profile.firing != Firing::Standing;
                let shot = Shot {
                    firer: id,
                    target: enemy,
                    range: ours,
                    is_at_cover: field.is_in_cover(enemy),
                    is_at_the_flank: !it.block.fronts(place.centre),
                    is_after_a_move,
                };
                let harm = odds.fire(field, shot);
                if harm > outlook.shot && field.is_clear(id, place, ground, enemy) {
                    outlook.shot = harm;
                }
            }

            if it.is_artillery() {
                continue;
            }
            let (range, stride, mut harm) = (it.profile.range, it.profile.gait.distance, 0.0);
            let theirs = if range > 0.0 { place.distance(it.block.front()) } else { gap };
            let is_nimble = it.profile.firing != Firing::Standing;
            if range > 0.0
                && theirs <= range + if is_nimble { stride } else { 0.0 }
                && (is_nimble || it.block.has_in_arc(place))
            {
                let shot = Shot {
                    firer: enemy,
                    target: id,
                    range: theirs,
                    is_at_cover: is_covered,
                    is_at_the_flank: !is_ahead,
                    is_after_a_move: theirs > range,
                };
                harm = odds.fire(field, shot);
                // The further he must come to fire, the likelier he is to have better to do.
                if theirs > range {
                    harm *= 1.0 - (theirs - range) / stride;
                }
            }
            if gap <= stride && !(is_rough && it.profile.gait.rough == Rough::Barred) {
                let contact = Contact {
                    pair: [enemy, id],
                    is_on_the_flank: [!is_ahead, false],
                    is_in_cover: [false, is_covered],
                    ..Contact::default()
                };
                let prospect = odds.melee(field, contact);
                harm = most(harm, prospect.dealt - prospect.taken);
            }
            if harm > 0.0 {
                outlook.reply += harm * attention.get_or_init(|| self.attention_of(enemy));
            }
        }
        outlook
    }

    fn lanes(&self) -> impl Iterator<Item = Lane> {
        let (field, near) = (self.field, self.unit.profile.gait.distance + self.unit.radius);
        field.table.guns[self.unit.side].iter().filter_map(move |gun| {
            let (it, (target, harm)) = (&field[*gun], field[*gun].aim?);
            let (from, offset) = (it.block.front(), self.at - it.block.front());
            let is_in_question =
                offset.dot(offset) <= (it.profile.range + near) * (it.profile.range + near);
            let (direction, length) =
                is_in_question.then(|| (field.centre(target) - from).bearing())??;
            let is_near =
                offset.dot(direction.right()).abs() <= near && offset.dot(direction) > -near;
            (is_near && *gun != self.id && it.is_fighting() && field[target].is_fighting())
                .then_some(Lane { from, direction, length, harm })
        })
    }
}

impl Surroundings {
    /// Each enemy, and how far off he is.
    pub(super) fn gaps(&self) -> impl Iterator<Item = (Id, f32)> {
        self.enemies[..self.count].iter().map(|it| (it.id, it.gap))
    }
    /// The fire of friendly guns that a unit would mask there.
    pub(super) fn masked(&self, place: &Block) -> f32 {
        let is_cut = |lane: &&Lane| {
            place.cuts(lane.from, lane.direction).is_some_and(|far| far < lane.length)
        };
        self.lanes.iter().flatten().filter(is_cut).map(|lane| lane.harm).sum()
    }
}
