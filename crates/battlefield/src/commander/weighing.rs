//! Sets what a unit could do side by side: the harm that it does, less the enemy's reply.

use super::outlook::Surroundings;
use super::{Commander, Intent, best_shot};
use crate::Arm;
use crate::geometry::{Block, most};
use crate::moves::{March, Purpose};
use crate::unit::{Firing, Id, Profile, Turning};

/// Harm that must wait for the next turn counts for this share, and so does a gun's fire that is masked.
const NEXT_TURN: f32 = 0.5;
const MASKING: f32 = 0.45;
/// What a move is worth for its own sake, where 1 is the loss of a fresh unit.
const OBJECTIVE: f32 = 0.075;
const COVER: f32 = 0.025;
const ORDER: f32 = 0.015;
/// What it costs to give ground.
const GIVING_GROUND: f32 = 0.016;

struct Choice {
    intent: Intent,
    /// What it does to the enemy in this turn.
    harm: f32,
    worth: f32,
    reply: f32,
}

impl Commander<'_> {
    /// The best thing to do, and the harm that it does in this turn.
    pub(super) fn weigh(&self) -> (Intent, f32) {
        let Self { field, id, unit, odds, .. } = *self;
        let (shot, around) = (best_shot(field, id, odds), self.surroundings());
        let (intent, harm) =
            shot.map_or((Intent::Stand, 0.0), |(shot, harm)| (Intent::Fire(shot), harm));
        let here = self.outlook(&around, &unit.block, false);
        let worth = most(harm, NEXT_TURN * here.charge)
            - self.wariness * here.reply
            - MASKING * around.masked(&unit.block);
        let mut best = Choice { intent, harm, worth, reply: here.reply };
        if let Some((charge, gain)) = self.best_charge() {
            // A unit in melee is nobody's target, but it is among the enemy when that is over.
            let worth = gain - self.wariness * here.reply;
            best.take_if_better(Choice {
                intent: Intent::Charge(charge),
                harm: gain,
                worth,
                reply: 0.0,
            });
        }
        let stride = unit.profile.gait.distance;
        let mut consider = |march: Option<March>, duty: f32| {
            let mut choice =
                self.worth_of(march.filter(|march| !self.strays(march))?, &around, duty);
            if let (Some((shot, harm)), Some(march), Firing::BeforeOrAfterMoving) =
                (shot, march, unit.profile.firing)
                && harm > choice.harm
            {
                let worth = choice.worth + harm - choice.harm;
                choice = Choice { intent: Intent::Skirmish(shot, march), harm, worth, ..choice };
            }
            let reply = choice.reply;
            best.take_if_better(choice);
            Some(reply)
        };
        consider(self.occupy_post(), OBJECTIVE);
        consider(self.take_cover(), COVER);
        let duty = if shot.is_some() { 0.0 } else { ORDER };
        if shot.is_none() {
            let march = self.follow_order().filter(|march| !self.is_a_shuffle(march));
            // If there is danger at the end of it, part of the way may have none.
            let mut reply = consider(march, duty);
            for share in [0.65, 0.35] {
                if reply.is_some_and(|reply| reply > here.reply) {
                    reply = consider(
                        march.and_then(|march| self.part_of(march, share, stride)),
                        duty * share,
                    );
                }
            }
            if here.reply > 0.0 {
                consider(self.face_enemy(), duty * 0.1);
            }
        }
        let is_new = |prey: &Id| shot.map_or(self.enemy, |(shot, _)| shot.target) != *prey;
        if (shot.is_none() || unit.profile.firing != Firing::Standing)
            && let Some(prey) = self.prey(&around).filter(is_new)
            && !self.is_holding
        {
            consider(self.bear_on(prey).filter(|march| !self.is_a_shuffle(march)), duty * 0.5);
        }
        if self.wariness * here.reply > GIVING_GROUND
            && !self.is_garrison
            && self.may_turn_its_back()
        {
            consider(self.get_away(), -GIVING_GROUND);
        }
        (best.intent, best.harm)
    }

    /// `duty` is what the move is worth for being what the unit is there to do.
    fn worth_of(&self, march: March, around: &Surroundings, duty: f32) -> Choice {
        let there = self.outlook(around, &march.to, true);
        let harm = if self.unit.profile.firing == Firing::Standing { 0.0 } else { there.shot };
        // A march round the flank is meant to keep out of reach.
        let duty = if matches!(march.purpose, Purpose::Flank) && there.reply > 0.0 {
            -0.5 * duty
        } else {
            duty
        };
        let gain = most(harm, NEXT_TURN * most(there.shot, there.charge));
        let worth = gain + duty - self.wariness * there.reply - MASKING * around.masked(&march.to);
        Choice { intent: Intent::March(march), harm, worth, reply: there.reply }
    }

    /// Troops that are slow to face about again stand their ground until they are worn.
    fn may_turn_its_back(&self) -> bool {
        let Profile { arm, gait, .. } = self.unit.profile;
        arm == Arm::Horse || gait.turning == Turning::Free || self.unit.wear() >= 0.35
    }

    /// An advance that would leave the nearest enemy behind.
    fn strays(&self, march: &March) -> bool {
        let gap = |from| (self.field.centre(self.enemy) - from).length();
        matches!(march.purpose, Purpose::Advance)
            && gap(march.to.centre) - gap(self.at) > 0.4 * (march.to.centre - self.at).length()
    }

    /// A move that is too slight to make, unless it brings a target into range.
    fn is_a_shuffle(&self, march: &March) -> bool {
        let (from, range) = (&self.unit.block, self.unit.profile.range);
        matches!(march.purpose, Purpose::Advance)
            && (march.to.centre - self.at).length() < self.unit.profile.gait.distance / 5.0
            && march.to.facing.dot(from.facing) > 0.9
            && !(range..range * 1.2).contains(&self.unit.gap)
    }

    fn part_of(&self, march: March, share: f32, stride: f32) -> Option<March> {
        let way = (march.to.centre - self.at) * share;
        let to = Block { centre: self.at + way, ..march.to };
        let is_worth_it = way.length() > stride / 4.0 && !matches!(march.purpose, Purpose::Room);
        (is_worth_it && self.field.is_free(self.id, &to)).then_some(March { to, ..march })
    }
}

impl Choice {
    fn take_if_better(&mut self, other: Self) {
        if other.worth > self.worth {
            *self = other;
        }
    }
}
