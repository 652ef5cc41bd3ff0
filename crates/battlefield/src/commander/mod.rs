//! The commanders. They roll none of the battle's dice, and any change to what they choose needs a new `ENGINE`.
//!
//! `about::COMMANDERS` says in words what they do.

mod attack;
mod objectives;
mod odds;
mod orders;
mod outlook;
mod quarry;
mod route;
mod weighing;

use sandtable_scenario::Side;

pub(crate) use attack::best_shot;
pub(crate) use odds::{Notebook, Odds, Shelf};

use crate::Battlefield;
use crate::combat::Shot;
use crate::geometry::{Point, most};
use crate::moves::{Charge, March, Purpose};
use crate::unit::{Id, Unit};

/// Each turn of waiting lowers the odds that he will charge at by this.
const IMPATIENCE: f32 = 0.065;
/// How fast waiting makes him stop minding the enemy's reply. After two turns it weighs half as much.
const RECKLESSNESS: f32 = 0.5;
/// From this wear on, a unit is content to be kept out of the fight.
const SPENT: f32 = 0.5;
/// A turn that does less harm than this is a turn of waiting.
const USEFUL: f32 = 0.07;

#[derive(Clone, Copy)]
pub enum Intent {
    Stand,
    Fire(Shot),
    /// It fires, and then moves.
    Skirmish(Shot, March),
    March(March),
    Charge(Charge),
}

/// One unit's view of the battle.
struct Commander<'a> {
    field: &'a Battlefield,
    odds: &'a Odds<'a>,
    id: Id,
    unit: &'a Unit,
    /// The nearest.
    enemy: Id,
    at: Point,
    /// Whether it is to stay where it is, and whether that is even against a good charge.
    is_holding: bool,
    is_garrison: bool,
    /// The share of a melee's harm that must be the enemy's before he will charge.
    wanted: f32,
    /// How much the enemy's reply weighs with him.
    wariness: f32,
}

pub(crate) fn decide(field: &mut Battlefield, id: Id, odds: &Odds) -> Intent {
    if field[id].foe.is_some() {
        return Intent::Stand;
    }
    field.look(id);
    orders::end_flank_march(field, id);
    let (unit, score) = (&field[id], &field.score);
    let (temper, enemy) = (field.tempers[unit.side], unit.enemy);
    // Waiting, a lull, an enemy who is winning on objectives, and losses that it has no share in all wear his patience out.
    let losses = if unit.has_seen_action {
        0.0
    } else {
        score.broken[unit.side] as f32 / field.break_point(unit.side) as f32
    };
    let impatience =
        (unit.idle + score.quiet.saturating_sub(1) + 2 * score.held_for[unit.side.other()]) as f32
            + 6.0 * losses;
    let (is_holding, is_garrison) = orders::stays(field, id, enemy.unwrap_or(id));
    let commander = Commander {
        is_holding,
        is_garrison,
        field,
        odds,
        id,
        unit,
        enemy: enemy.unwrap_or(id),
        at: unit.block.centre,
        wanted: most(field.table.charges_at[unit.side] - temper - IMPATIENCE * impatience, 0.0),
        wariness: most(1.0 - 3.0 * temper, 0.0) / (1.0 + RECKLESSNESS * impatience),
    };
    // With no enemy on the table yet, there are only the objectives.
    let (intent, harm) = match enemy {
        None => (commander.go_to_post().map_or(Intent::Stand, Intent::March), 0.0),
        Some(_) => commander.weigh(),
    };
    field.units[id].remember(intent, harm, is_holding);
    intent
}

impl Unit {
    /// Notes what its own next choice, and those of the units around it, will hang on.
    fn remember(&mut self, intent: Intent, harm: f32, is_holding: bool) {
        let is_waiting = !is_holding && (self.wear() < SPENT || matches!(intent, Intent::Fire(_)));
        self.idle = match intent {
            _ if !is_waiting => 0,
            Intent::Fire(_) if harm >= USEFUL => self.idle / 2,
            Intent::Charge(_) => 0,
            Intent::March(_) | Intent::Skirmish(..) if harm >= USEFUL => 0,
            Intent::March(_) if harm == 0.0 => self.idle,
            _ => self.idle + 1,
        };
        (self.aim, self.is_under_way, self.course) = (None, false, self.course * 0.5);
        match intent {
            Intent::Fire(shot) => self.aim = Some((shot.target, harm)),
            Intent::March(March { to, purpose }) | Intent::Skirmish(_, March { to, purpose }) => {
                self.course = (to.centre - self.block.centre)
                    * (1.0 / most(self.profile.gait.distance, 1e-3));
                self.is_under_way =
                    matches!(purpose, Purpose::Advance | Purpose::Flank | Purpose::Objective(_));
            }
            Intent::Stand | Intent::Charge(_) => {}
        }
    }
}

impl Battlefield {
    /// Sends units to the objectives, and lines the side up to act. Gives how many there are.
    /// Those nearest the enemy go first, which clears the way for the rest. A general with no unit goes before them.
    pub fn line_up(&mut self, side: Side) -> usize {
        objectives::assign(self, side);
        let (army, queue) = (self.army(side), &mut self.queues[side]);
        self.units[army.clone()].iter_mut().for_each(|unit| unit.has_moved = false);
        let units = &self.units;
        let place = |id: &Id| {
            if units[*id].is_general() && units[*id].joined.is_none() && self.score.is_joined {
                -1.0
            } else {
                units[*id].gap
            }
        };
        queue.clear();
        queue.extend(army.filter(|id| units[*id].is_fighting()));
        queue.sort_unstable_by(|a, b| place(b).total_cmp(&place(a)).then(b.cmp(a)));
        queue.len()
    }

    pub fn next_in_line(&mut self, side: Side) -> Option<Id> {
        std::iter::from_fn(|| self.queues[side].pop()).find(|id| self.units[*id].is_fighting())
    }
}
