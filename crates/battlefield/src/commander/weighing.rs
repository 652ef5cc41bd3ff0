//! Sets what a unit could do side by side: the harm that it does, less the enemy's reply.

use super::outlook::Surroundings;
use super::{Commander, Intent, SPENT, best_shot};
use crate::Arm;
use crate::combat::Shot;
use crate::geometry::{Block, most};
use crate::moves::{March, Purpose};
use crate::unit::{Firing, Id, Profile, Turning};

/// Harm that must wait for the next turn counts for this share, and so does a gun's fire that is masked.
const NEXT_TURN: f32 = 0.45;
const MASKING: f32 = 0.6;
/// With a charge that is worth this much, he looks no further.
const GOOD_CHARGE: f32 = 0.05;
/// A move towards a good charge is worth this share of it: for a unit that cannot fire, and for one that can.
const CLOSING: f32 = 0.3;
const STALKING: f32 = 0.14;
/// Below this it is not looked into.
const LEAST_STALK: f32 = 0.003;
/// What a move is worth for its own sake, where 1 is the loss of a fresh unit.
const OBJECTIVE: f32 = 0.075;
const COVER: f32 = 0.02;
const ORDER: f32 = 0.015;
/// What it costs to give ground, and to undo the last move.
const GIVING_GROUND: f32 = 0.015;
const DITHERING: f32 = 0.015;
/// From this wear on, troops that are slow to face about will turn their backs.
const SHAKEN: f32 = 0.2;

/// The best option so far.
struct Weighing<'a> {
    commander: &'a Commander<'a>,
    around: Surroundings,
    /// From where the unit stands, with its harm.
    shot: Option<(Shot, f32)>,
    /// The enemy's, if it stays there.
    reply: f32,
    intent: Intent,
    /// What it does to the enemy in this turn.
    harm: f32,
    worth: f32,
}

impl Commander<'_> {
    /// The best thing to do, and the harm that it does in this turn.
    pub(super) fn weigh(&self) -> (Intent, f32) {
        let mut best = Weighing::standing(self);
        if let Some((charge, gain)) = self.best_charge() {
            // A unit in melee is nobody's target, but it is among the enemy when that is over.
            best.offer(Intent::Charge(charge), gain, gain - self.wariness * best.reply);
            if gain > GOOD_CHARGE && matches!(best.intent, Intent::Charge(_)) {
                return (best.intent, best.harm);
            }
        }
        best.consider(self.occupy_post(), OBJECTIVE);
        best.consider(self.take_cover(), COVER);
        if best.shot.is_none() {
            best.consider_the_order();
        }
        if !self.is_holding && self.unit.profile.range > 0.0 {
            best.consider_other_enemies();
        }
        if !self.is_garrison && self.may_turn_its_back() {
            best.consider_giving_ground();
        }
        (best.intent, best.harm)
    }

    /// Troops that are slow to face about again stand their ground until they are worn.
    fn may_turn_its_back(&self) -> bool {
        let Profile { arm, gait, .. } = self.unit.profile;
        arm == Arm::Horse || gait.turning == Turning::Free || self.unit.wear() >= SHAKEN
    }

    /// A spent unit that is out of a gun's range stays out of it, unless there is a lull.
    fn goes_back_under_fire(&self, march: &March) -> bool {
        let Self { field, unit, .. } = *self;
        let comes_to_bear = |gun: &Id| {
            let it = &field[*gun];
            let reaches = |place: &Block| place.distance(it.block.front()) <= it.profile.range;
            it.is_fighting() && reaches(&march.to) && !reaches(&unit.block)
        };
        unit.wear() >= SPENT
            && field.score.quiet < 2
            && field.table.guns[unit.side.other()].iter().any(comes_to_bear)
    }

    /// An advance that would leave the nearest enemy behind.
    fn strays(&self, march: &March) -> bool {
        let gap = |from| (self.field.centre(self.enemy) - from).length();
        matches!(march.purpose, Purpose::Advance)
            && gap(march.to.centre) - gap(self.at) > 0.4 * (march.to.centre - self.at).length()
    }

    /// A move that is too slight to make, unless it brings a target into range or the unit has long been waiting.
    fn is_a_shuffle(&self, march: &March) -> bool {
        let (from, range) = (&self.unit.block, self.unit.profile.range);
        matches!(march.purpose, Purpose::Advance)
            && (march.to.centre - self.at).length() < self.unit.profile.gait.distance / 5.0
            && march.to.facing.dot(from.facing) > 0.9
            && self.unit.idle < 2
            && !(range..range * 1.2).contains(&self.unit.gap)
    }

    fn half_of(&self, march: March) -> Option<March> {
        let way = (march.to.centre - self.at) * 0.5;
        let to = Block { centre: self.at + way, ..march.to };
        let is_worth_it = way.length() > self.unit.profile.gait.distance / 4.0
            && !matches!(march.purpose, Purpose::Room);
        (is_worth_it && self.field.is_free(self.id, &to)).then_some(March { to, ..march })
    }
}

impl<'a> Weighing<'a> {
    fn standing(commander: &'a Commander) -> Self {
        let Commander { field, id, unit, odds, wariness, .. } = *commander;
        let (shot, around) = (best_shot(field, id, odds), commander.surroundings());
        let (intent, harm) =
            shot.map_or((Intent::Stand, 0.0), |(shot, harm)| (Intent::Fire(shot), harm));
        let reply = commander.outlook(&around, &unit.block, false).reply;
        let worth = harm - wariness * reply - MASKING * around.masked(&unit.block);
        Self { commander, around, shot, reply, intent, harm, worth }
    }

    fn offer(&mut self, intent: Intent, harm: f32, worth: f32) {
        if worth > self.worth {
            (self.intent, self.harm, self.worth) = (intent, harm, worth);
        }
    }

    /// `duty` is what the move is worth for being what the unit is there to do. Gives the reply at the end of it.
    fn consider(&mut self, march: Option<March>, duty: f32) -> Option<f32> {
        let (commander, unit) = (self.commander, self.commander.unit);
        let march = march.filter(|it| !commander.strays(it) && !commander.is_a_shuffle(it))?;
        let there = commander.outlook(&self.around, &march.to, true);
        let (intent, harm) = match (unit.profile.firing, self.shot) {
            (Firing::Standing, _) => (Intent::March(march), 0.0),
            (Firing::BeforeOrAfterMoving, Some((shot, harm))) if harm > there.shot => {
                (Intent::Skirmish(shot, march), harm)
            }
            _ => (Intent::March(march), there.shot),
        };
        // A march round the flank is meant to keep out of reach.
        let is_seen = matches!(march.purpose, Purpose::Flank) && there.reply > 0.0;
        let (way, _) = (march.to.centre - commander.at).bearing().unwrap_or_default();
        let gain = most(harm, NEXT_TURN * there.shot) + if is_seen { -0.5 * duty } else { duty };
        let cost = commander.wariness * there.reply
            + MASKING * self.around.masked(&march.to)
            + DITHERING * most(-way.dot(unit.course), 0.0);
        self.offer(intent, harm, gain - cost);
        Some(there.reply)
    }

    fn consider_the_order(&mut self) {
        let march =
            self.commander.follow_order().filter(|it| !self.commander.goes_back_under_fire(it));
        let Commander { unit, enemy, is_holding, .. } = *self.commander;
        // Troops that cannot fire gain nothing by hanging back, unless they are horse who can bide their time.
        let must_close =
            unit.profile.range <= 0.0 && !is_holding && (unit.is_infantry() || self.reply > 0.0);
        let urge =
            if must_close { CLOSING * most(self.commander.charge_on(enemy), 0.0) } else { 0.0 };
        // If there is danger at the end of it, half of the way may have none.
        if self.consider(march, ORDER + urge).is_some_and(|reply| reply > self.reply) {
            self.consider(march.and_then(|march| self.commander.half_of(march)), ORDER / 2.0);
        }
        if self.reply > 0.0 {
            self.consider(self.commander.face_enemy(), ORDER / 10.0);
        }
    }

    /// A unit that fires may do better than the enemy whom it has before it.
    fn consider_other_enemies(&mut self) {
        let (commander, unit) = (self.commander, self.commander.unit);
        let target = self.shot.map_or(commander.enemy, |(shot, _)| shot.target);
        if self.shot.is_some() && unit.profile.firing == Firing::Standing {
            return;
        }
        if let Some(prey) = commander.prey(&self.around).filter(|it| *it != target) {
            let duty = if self.shot.is_some() { 0.0 } else { ORDER / 2.0 };
            self.consider(commander.bear_on(prey), duty);
        }
        if !unit.is_artillery()
            && unit.wear() < SPENT
            && let Some((enemy, worth)) = commander.weakling()
            && STALKING * worth > LEAST_STALK
        {
            self.consider(commander.stalk(enemy), STALKING * worth);
        }
    }

    fn consider_giving_ground(&mut self) {
        let Commander { field, id, unit, enemy, wariness, .. } = *self.commander;
        if wariness * self.reply > GIVING_GROUND {
            self.consider(self.commander.get_away(enemy), -GIVING_GROUND);
        } else if self.shot.is_none() && unit.wear() >= SPENT && !unit.is_artillery() {
            // One that is kept out of the fight does not stay to be shot at.
            let aims_here = |gun: &Id| {
                let (_, harm) = field[*gun].aim.filter(|(target, _)| *target == id)?;
                field[*gun].is_fighting().then_some((*gun, harm))
            };
            if let Some((gun, harm)) =
                field.table.guns[unit.side.other()].iter().find_map(aims_here)
            {
                self.consider(self.commander.get_away(gun), harm - GIVING_GROUND);
            }
        }
    }
}
