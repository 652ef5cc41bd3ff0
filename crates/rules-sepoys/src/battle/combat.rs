//! Fire, rockets and charges on the table, and the panic that follows them.

use sandtable_battlefield::{self as battlefield, Battlefield, Combat, Id, Point, Shot};
use sandtable_engine::{D6, Dice, Fault};
use sandtable_scenario::Side::{A, B};
use sandtable_words::grammar::agreed;

use crate::charge::rules::{Arm, Charge, Clash, Ending};
use crate::firefight::rules::{Effect, Fire, Target};
use crate::unit::{Strength, Unit};

/// A rocket may swerve at the start of each of this many parts of its range.
const LEGS: usize = 4;
/// Infantry whose charge is stopped halt this many inches short.
const HALT: f32 = 2.0;

pub(super) struct Battle {
    pub(super) units: Vec<(Unit, Strength)>,
    pub(super) fire: Fire,
    /// By grade, the percent of its hits from which a unit that gives way routs.
    pub(super) routs_at: [u32; 3],
    pub(super) fall_back: f32,
    pub(super) panic_range: f32,
    /// Which way a rocket turns on each face of a d6.
    pub(super) swerves: [Point; 6],
    pub(super) rockets_alarm: bool,
}

#[derive(Default)]
pub(super) struct Cards {
    /// Each side's cards that are still to be turned, once they are shuffled.
    pub(super) deck: Option<[u16; 2]>,
    /// Each side's forced moves that have yet to use up a card.
    pub(super) owed: [u32; 2],
}

struct Day<'a> {
    field: &'a mut Battlefield,
    owed: &'a mut [u32; 2],
}

impl Combat for Battle {
    type Memory = Cards;

    fn memory(&self) -> Cards {
        Cards::default()
    }

    fn shoot(
        &self,
        field: &mut Battlefield,
        cards: &mut Cards,
        shot: &Shot,
        dice: &mut impl Dice,
    ) -> Result<(), Fault> {
        let day = &mut Day { field, owed: &mut cards.owed };
        if day.field[shot.firer].profile.arm != battlefield::Arm::Rockets {
            day.field.aim(shot.firer, shot.target, dice);
            self.volley(day, shot, false, dice);
        } else if let Some(struck) = self.rocket(day.field, shot.firer, shot.target, dice) {
            let shot =
                if struck == shot.target { *shot } else { day.field.shot_at(shot.firer, struck) };
            self.volley(day, &shot, self.rockets_alarm, dice);
        }
        Ok(())
    }

    fn charge(
        &self,
        field: &mut Battlefield,
        cards: &mut Cards,
        way: &battlefield::Charge,
        dice: &mut impl Dice,
    ) -> Result<(), Fault> {
        self.go_in(&mut Day { field, owed: &mut cards.owed }, way, dice);
        Ok(())
    }
}

impl Battle {
    /// It strikes the first unit in its path, friend or foe.
    fn rocket(
        &self,
        field: &mut Battlefield,
        id: Id,
        target: Id,
        dice: &mut impl Dice,
    ) -> Option<Id> {
        let (leg, mut heading) =
            (field[id].profile.range / LEGS as f32, field.line_of_fire(id, target));
        let (mut path, mut flown, mut struck) = ([field.front(id).0; LEGS + 1], 0, None);
        while flown < LEGS && struck.is_none() {
            heading = heading.turned(self.swerves[dice.roll(D6) as usize - 1]);
            let met = field.first_on_line(id, path[flown], heading * leg);
            path[flown + 1] = met.map_or(path[flown] + heading * leg, |(_, point)| point);
            (flown, struck) = (flown + 1, met.map(|(unit, _)| unit));
        }
        field.see_action(id, struck.unwrap_or(id));
        field.tell(dice, |field| {
            let result = match struck {
                Some(unit) if unit == target => "they find their mark".to_owned(),
                Some(unit) => format!("they come down on {}", field.name(unit)),
                None => "they hit nothing".to_owned(),
            };
            let what = format!("lets fly at {} with rockets, and {result}", field.name(target));
            let event =
                field.shot("rocket", id, &what, &path[..=flown]).fact("target", target as u32);
            struck.into_iter().fold(event, |event, unit| event.fact("struck", unit as u32))
        });
        struck
    }

    /// Cover, where the house rule gives it, halves the dice.
    fn volley(&self, day: &mut Day, shot: &Shot, is_alarmed: bool, dice: &mut impl Dice) {
        let (id, at) = (shot.firer, shot.target);
        let (field, (firer, strength)) = (&mut *day.field, &self.units[id]);
        let bases = strength.bases_left(field[id].damage);
        let bases = if shot.is_at_cover { bases.div_ceil(2) } else { bases };
        let (mut hits, mut has_general) = (field[at].damage, field[at].joined.is_some());
        let (unit, strength) = (&self.units[at].0, self.units[at].1);
        let target =
            Target { unit, strength, hits: &mut hits, has_general: &mut has_general, is_alarmed };
        let effect = self.fire.volley(firer, bases, target, dice);
        suffer(field, at, id, (hits - field[at].damage, has_general), dice);
        if effect == Effect::GivesWay {
            self.give_way(day, at, id, dice);
        }
    }

    fn go_in(&self, day: &mut Day, way: &battlefield::Charge, dice: &mut impl Dice) {
        let id = way.attacker;
        let (field, pair) = (&mut *day.field, [id, way.target]);
        field.see_action(id, way.target);
        field.tell(dice, |field| {
            let flank = if way.is_in_the_flank { " in the flank" } else { "" };
            field.clash(
                "declares",
                id,
                &format!("would charge {}{flank}", field.name(way.target)),
                way.target,
            )
        });
        let charge = Charge {
            units: pair.map(|id| &self.units[id].0),
            can_take: pair.map(|id| field[id].profile.strength - field[id].damage),
            arm: if field[id].profile.arm == battlefield::Arm::Horse {
                Arm::Cavalry
            } else {
                Arm::Infantry
            },
            in_the_flank: way.is_in_the_flank,
            nerve: &self.fire.nerve,
        };
        let mut clash = Clash {
            in_contact: false,
            hits: 0,
            has_general: pair.map(|id| field[id].joined.is_some()),
        };
        let mut ending = charge.go_on(&mut clash, dice);
        if clash.in_contact {
            field.close(way, dice);
        }
        // Each round costs both a hit, so there are only so many.
        while ending.is_none() {
            ending = charge.go_on(&mut clash, dice);
        }
        field.part(id);
        if clash.in_contact {
            field.new_step();
        }
        for side in [A, B] {
            suffer(
                field,
                pair[side],
                pair[side.other()],
                (clash.hits, clash.has_general[side]),
                dice,
            );
        }
        match ending {
            Some(Ending::Won(side)) => self.be_beaten(day, pair[side.other()], pair[side], dice),
            Some(Ending::GaveWay) => {
                self.be_beaten(day, way.target, id, dice);
                day.field.approach(way, 0.0, dice);
            }
            Some(Ending::Stopped) => day.field.approach(way, HALT, dice),
            _ => {}
        }
    }

    /// Guns and rockets cannot be got away from a charge.
    fn be_beaten(&self, day: &mut Day, id: Id, by: Id, dice: &mut impl Dice) {
        match (day.field[id].is_fighting(), day.field[id].is_artillery()) {
            (true, true) => self.rout(day, id, by, "cannot get the pieces away", dice),
            (true, false) => self.give_way(day, id, by, dice),
            (false, _) => {}
        }
    }

    /// It falls back, or routs if it is worn enough for its grade. Either is a forced move.
    fn give_way(&self, day: &mut Day, id: Id, by: Id, dice: &mut impl Dice) {
        let (unit, grade) = (&day.field[id], self.units[id].0.grade);
        if 100 * unit.damage >= self.routs_at[grade as usize] * unit.profile.strength {
            let is_brittle = self.routs_at[grade as usize] == 0;
            let why = if is_brittle {
                "is of too poor a grade to rally"
            } else {
                "has lost too much to rally"
            };
            return self.rout(day, id, by, why, dice);
        }
        day.owed[unit.side] += 1;
        day.field.fall_back(id, by, self.fall_back, dice);
    }

    /// Friends near a rout must test, unless they are of a better grade.
    fn rout(&self, day: &mut Day, id: Id, by: Id, why: &str, dice: &mut impl Dice) {
        let (side, place) = (day.field[id].side, day.field.centre(id));
        day.owed[side] += 1;
        day.field
            .remove(id, dice, |field| format!("{why}, and {}", agreed(field.name(id), "routs")));
        for friend in day.field.army(side) {
            let (field, unit) = (&mut *day.field, &self.units[friend].0);
            let is_there = field[friend].is_fighting() && !field[friend].is_general();
            if is_there
                && unit.grade <= self.units[id].0.grade
                && field.is_within(friend, place, self.panic_range)
            {
                let mut has_general = field[friend].joined.is_some();
                let passes = self.fire.nerve.passes(unit, &mut has_general, " at the rout", dice);
                suffer(field, friend, by, (0, has_general), dice);
                if !passes {
                    self.give_way(day, friend, by, dice);
                }
            }
        }
    }
}

/// Puts on the table what the dice have done to a unit and to its general.
fn suffer(
    field: &mut Battlefield,
    id: Id,
    by: Id,
    (hits, has_general): (u32, bool),
    dice: &mut impl Dice,
) {
    if let Some(general) = field[id].joined.filter(|_| !has_general) {
        field.remove(general, dice, |_| "is carried from the field".to_owned());
    }
    if hits > 0 {
        field.inflict(id, hits, by, "is taken off", dice);
    }
}
