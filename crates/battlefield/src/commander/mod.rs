//! The commanders. They roll no dice, and any change to what they choose needs a new `ENGINE`.
//!
//! `about::COMMANDERS` says in words what they do.

mod attack;
mod objectives;
mod orders;
mod route;

use sandtable_scenario::Side;

use crate::geometry::Point;
use crate::moves::{Charge, March};
use crate::unit::{Id, Order, Unit};
use crate::{Arm, Battlefield};

pub use attack::best_target;

/// A commander's rough sense of a ruleset's dice. It guides his choices, and settles nothing.
pub trait Judgement {
    /// The chance that a charge succeeds, from 0 to 1.
    fn odds(&self, field: &Battlefield, id: Id, charge: &Charge) -> f32;

    /// How much a unit's fire would hurt a target, on any scale.
    fn expected_damage(&self, field: &Battlefield, id: Id, target: Id) -> f32;
}

/// About the chance that a roughly normal lead is above zero.
pub fn chance_of_lead(mean: f32, variance: f32) -> f32 {
    0.5 + 0.5 * mean / (mean * mean + variance).sqrt()
}

pub enum Intent {
    Stand,
    Fire(Id),
    /// Skirmishers fire at a target that is closing in, and then get away from it.
    Skirmish(Id, March),
    March(March),
    Charge(Charge),
}

/// One unit's view of the battle.
struct Commander<'a> {
    field: &'a Battlefield,
    id: Id,
    unit: &'a Unit,
    /// The nearest.
    enemy: Id,
    at: Point,
}

/// What a unit's commander wants to do now. It is legal for as long as nothing else moves.
pub fn decide(field: &mut Battlefield, id: Id, judge: &impl Judgement) -> Intent {
    if field[id].foe.is_some() {
        return Intent::Stand;
    }
    field.look(id);
    orders::end_flank_march(field, id);
    let intent = choose(field, id, judge);
    let is_waiting = matches!(intent, Intent::Stand) && field[id].order != Order::Hold;
    field.units[id].idle = if is_waiting { field[id].idle + 1 } else { 0 };
    intent
}

fn choose(field: &Battlefield, id: Id, judge: &impl Judgement) -> Intent {
    let (unit, enemy) = (&field[id], field[id].enemy);
    // With no enemy on the table yet, there are only the objectives.
    let commander =
        Commander { field, id, unit, enemy: enemy.unwrap_or(id), at: unit.block.centre };
    if enemy.is_none() {
        return commander.go_to_post().map_or(Intent::Stand, Intent::March);
    }
    if let Some(charge) = commander.best_charge(judge) {
        return Intent::Charge(charge);
    }
    let target = best_target(field, id, judge);
    if let Some(march) = commander.get_away() {
        let target = target.filter(|_| unit.profile.arm == Arm::Skirmishers);
        return target.map_or(Intent::March(march), |target| Intent::Skirmish(target, march));
    }
    match (commander.take_cover().or_else(|| commander.occupy_post()), target) {
        (Some(march), _) => Intent::March(march),
        (None, Some(target)) => Intent::Fire(target),
        (None, None) => commander.follow_order().map_or(Intent::Stand, Intent::March),
    }
}

impl Battlefield {
    /// Sends units to the objectives, and lines the side up to act. Gives how many there are.
    /// Those nearest the enemy go first, which clears the way for the rest.
    pub fn line_up(&mut self, side: Side) -> usize {
        objectives::assign(self, side);
        let (army, units, queue) = (self.army(side), &self.units, &mut self.queues[side]);
        queue.clear();
        queue.extend(army.filter(|id| units[*id].is_fighting()));
        queue.sort_unstable_by(|a, b| units[*b].gap.total_cmp(&units[*a].gap).then(b.cmp(a)));
        queue.len()
    }

    pub fn next_in_line(&mut self, side: Side) -> Option<Id> {
        std::iter::from_fn(|| self.queues[side].pop()).find(|id| self.units[*id].is_fighting())
    }
}
