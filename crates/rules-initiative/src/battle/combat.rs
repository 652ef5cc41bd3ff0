//! The battle's dice: a shot, and a melee.

use sandtable_battlefield::{Arm, Battlefield, Combat, Contact, Id, Round, Shot};
use sandtable_engine::{Dice, Fault};
use sandtable_report::{Event, ranked};
use sandtable_scenario::Side;

use crate::bound::rules::Test;
use crate::melee::fighter::Fighter;
use crate::melee::rules::{Fight, Melee, Verdict};
use crate::poh::Poh;

pub(super) struct Battle {
    pub(super) stands: Vec<u32>,
    /// Each side's units that can fire, with their POH in the open, the best last.
    pub(super) firers: [Vec<(u32, Id)>; 2],
    pub(super) first: Option<Side>,
    pub(super) bounds: Bounds,
    pub(super) test: Test,
    pub(super) defensive_shots: u32,
    pub(super) poh: Poh,
    pub(super) battery_poh: u32,
    pub(super) melee: Melee,
    /// The stands that cavalry count as extra in melee, and that a battery counts as in all.
    pub(super) cavalry_bonus: u32,
    pub(super) battery_stands: u32,
    pub(super) loser_markers: u32,
    pub(super) retreat: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bounds {
    Initiative,
    Alternate,
}

#[derive(Default)]
pub(super) struct Struggle {
    /// Those who have yet to fire, each with its POH.
    pub(super) firers: Vec<(u32, Id)>,
    /// `None` before the first bound.
    pub(super) active: Option<Side>,
    /// Whether the active side keeps the initiative, once its bound is played.
    pub(super) keeps_it: Option<bool>,
    /// A melee whose d10s are to be rolled again.
    tied: Option<Fight>,
    /// The active side's bounds in a row, and the most that there have been.
    pub(super) run: u32,
    pub(super) longest_run: u32,
}

impl Battle {
    /// A battalion's, or a battery's.
    pub(super) fn poh(&self, field: &Battlefield, id: Id, is_at_cover: bool) -> u32 {
        match field[id].profile.arm {
            Arm::Guns => self.poh.less_cover(self.battery_poh, is_at_cover),
            _ => self.poh.of_battalion(self.stands[id], is_at_cover),
        }
    }

    pub(super) fn rank_firers(&mut self, field: &Battlefield) {
        self.firers = Side::BOTH.map(|side| {
            let armed = field.army(side).rev().filter(|id| field[*id].profile.range > 0.0);
            let firers = Vec::from_iter(armed.map(|id| (self.poh(field, id, false), id)));
            ranked(&firers, |(poh, _)| f64::from(*poh))
        });
    }

    fn stands_in_melee(&self, field: &Battlefield, id: Id) -> u32 {
        match field[id].profile.arm {
            Arm::Guns => self.battery_stands,
            Arm::Horse => self.stands[id] + self.cavalry_bonus,
            _ => self.stands[id],
        }
    }
}

impl Combat for Battle {
    type Memory = Struggle;

    fn memory(&self) -> Struggle {
        Struggle::default()
    }

    /// A hit is a casualty marker.
    fn shoot(
        &self,
        field: &mut Battlefield,
        _: &mut Struggle,
        shot: &Shot,
        dice: &mut impl Dice,
    ) -> Result<(), Fault> {
        field.aim(shot.firer, shot.target, dice);
        let poh = self.poh(field, shot.firer, shot.is_at_cover);
        let is_hit = dice.percent(poh);
        dice.tell(|| {
            let result = if is_hit { "hits" } else { "misses" };
            let text = format!("The shot needs {poh} or less, and {result}.");
            Event::new("fire", text).by(field[shot.firer].side).fact("hit", is_hit)
        });
        if is_hit {
            field.inflict(shot.target, 1, shot.firer, "breaks", dice);
        }
        Ok(())
    }

    fn melee(
        &self,
        field: &mut Battlefield,
        struggle: &mut Struggle,
        contact: &Contact,
        dice: &mut impl Dice,
    ) -> Result<Round, Fault> {
        let pair = contact.pair;
        let mut fight =
            struggle.tied.take().unwrap_or_else(|| Fight::new(pair.map(|id| field[id].damage)));
        let fighter = |at: Side| Fighter {
            side: field[pair[at]].side,
            name: field.name(pair[at]),
            stands: self.stands_in_melee(field, pair[at]),
            poh: self.poh(field, pair[at], contact.is_in_cover[at.other()]),
        };
        let loser = match self.melee.fight(&Side::BOTH.map(fighter), &mut fight, dice) {
            Verdict::Won(at) => Some(at.other()),
            Verdict::Tied => None,
            Verdict::RollAgain => {
                struggle.tied = Some(fight);
                return Ok(Round::RollAgain);
            }
        };
        for at in Side::BOTH {
            let (id, foe, has_lost) = (pair[at], pair[at.other()], loser == Some(at));
            let markers = fight.markers[at] - field[id].damage
                + if has_lost { self.loser_markers } else { 0 };
            if has_lost && field[id].is_artillery() {
                field.add_damage(id, u32::MAX, foe);
                field.remove(id, dice, |_| "is overrun".to_owned());
            } else if !(markers > 0 && field.inflict(id, markers, foe, "breaks", dice)) && has_lost
            {
                field.fall_back(id, foe, self.retreat, dice);
            }
        }
        Ok(Round::Fought)
    }
}
