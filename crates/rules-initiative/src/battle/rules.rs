//! The battle's rules. Each bound is one of the engine's turns.

use sandtable_battlefield::{Arm, Battlefield, Id, Intent, decide};
use sandtable_engine::{Dice, Fault, Measures, Rules, Step};
use sandtable_report::Event;
use sandtable_scenario::Side;
use sandtable_words::grammar::does;

use super::fire::{Line, Marksmanship, Shot};
use crate::bound::rules::Test;
use crate::melee::fighter::Fighter;
use crate::melee::rules::{Fight, Melee, Verdict};
use crate::poh::Poh;

pub(super) struct Battle {
    pub(super) start: Battlefield,
    pub(super) stands: Vec<u32>,
    pub(super) first: Option<Side>,
    pub(super) sequence: Sequence,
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
pub(super) enum Sequence {
    Initiative,
    Alternate,
}

pub(super) struct Struggle {
    field: Battlefield,
    shots: Vec<Shot>,
    /// `None` before the first bound.
    active: Option<Side>,
    keeps_it: bool,
    /// A melee whose d10s are to be rolled again, by the active side's unit in it.
    tied: Option<(Id, Fight)>,
    /// The active side's bounds in a row, and the most that there have been.
    run: u32,
    longest_run: u32,
}

impl Battle {
    pub(super) fn stands_in_melee(&self, field: &Battlefield, id: Id) -> u32 {
        match field[id].profile.arm {
            Arm::Guns => self.battery_stands,
            Arm::Horse => self.stands[id] + self.cavalry_bonus,
            _ => self.stands[id],
        }
    }

    fn movement(
        &self,
        field: &mut Battlefield,
        side: Side,
        is_reaction: bool,
        dice: &mut impl Dice,
    ) {
        field.new_step();
        field.line_up(side);
        while let Some(id) = field.next_in_line(side) {
            if is_reaction && field[id].profile.arm != Arm::Horse {
                continue;
            }
            match decide(field, id, self) {
                // With no enemy near, moving twice as often would only leave the infantry behind.
                Intent::March(_)
                    if is_reaction && field[id].gap() > 1.5 * field[id].profile.gait.distance => {}
                Intent::March(march) | Intent::Skirmish(_, march) => field.make(id, &march, dice),
                Intent::Charge(charge) => field.close(id, &charge, dice),
                Intent::Stand | Intent::Fire(_) => {}
            }
        }
    }

    /// All but the melees. Says whether the active side keeps the initiative.
    fn bound(
        &self,
        field: &mut Battlefield,
        shots: &mut Vec<Shot>,
        active: Side,
        dice: &mut impl Dice,
    ) -> bool {
        self.movement(field, active, false, dice);
        if self.sequence == Sequence::Alternate {
            Line::of(active, self, field, shots).fire(u32::MAX, dice);
            return false;
        }
        self.movement(field, active.other(), true, dice);
        Line::of(active.other(), self, field, shots).fire(self.defensive_shots, dice);
        field.new_step();
        field.tell(dice, |field| says(field, active, "test", "tries to keep the initiative"));
        let mut line = Line::of(active, self, field, shots);
        let keeps_it = self.test.take(&mut line, dice).is_kept;
        if keeps_it {
            line.fire(u32::MAX, dice);
        }
        keeps_it
    }

    /// Gives the fight back if its d10s are to be rolled again.
    fn fight(
        &self,
        field: &mut Battlefield,
        pair: [Id; 2],
        mut fight: Fight,
        dice: &mut impl Dice,
    ) -> Option<Fight> {
        let fighter = |side: Side| {
            let (id, foe) = (pair[side], pair[side.other()]);
            Fighter {
                side,
                name: field.name(id),
                stands: self.stands_in_melee(field, id),
                poh: self.poh(field, id, foe),
            }
        };
        let loser = match self.melee.fight(&Side::BOTH.map(fighter), &mut fight, dice) {
            Verdict::Won(side) => Some(side.other()),
            Verdict::Tied => None,
            Verdict::RollAgain => return Some(fight),
        };
        for side in Side::BOTH {
            let (id, foe, has_lost) = (pair[side], pair[side.other()], loser == Some(side));
            let markers = fight.markers[side] - field[id].damage
                + if has_lost { self.loser_markers } else { 0 };
            if has_lost && field[id].is_artillery() {
                field.add_damage(id, u32::MAX, foe);
                field.remove(id, dice, |_| "is overrun".to_owned());
            } else if !(markers > 0 && field.inflict(id, markers, foe, "breaks", dice)) && has_lost
            {
                field.fall_back(id, foe, self.retreat, dice);
            }
        }
        None
    }
}

fn says(field: &Battlefield, side: Side, kind: &str, what: &str) -> Event {
    Event::new(kind, does(field.name_of(side), what) + ".").by(side)
}

impl Rules for Battle {
    type State = Struggle;

    fn start(&self) -> Struggle {
        let (field, shots) = (self.start.clone(), vec![]);
        Struggle { field, shots, active: None, keeps_it: false, tied: None, run: 0, longest_run: 0 }
    }

    fn restart(&self, state: &mut Struggle) {
        state.field.reset(&self.start);
        (state.active, state.tied, state.run, state.longest_run) = (None, None, 0, 0);
    }

    fn step(&self, state: &mut Struggle, dice: &mut impl Dice) -> Result<Step, Fault> {
        let field = &mut state.field;
        let active = *state.active.get_or_insert_with(|| field.first(self.first, dice));
        if state.tied.is_none() {
            field.begin_turn(dice);
            state.run += 1;
            state.longest_run = state.longest_run.max(state.run);
            field.tell(dice, |field| says(field, active, "bound", "has the initiative"));
            state.keeps_it = self.bound(field, &mut state.shots, active, dice);
        }
        let army = field.army(active);
        for id in state.tied.as_ref().map_or(army.start, |(id, _)| *id)..army.end {
            let Some(foe) = field[id].foe else { continue };
            // A's units come before B's.
            let pair = [id.min(foe), id.max(foe)];
            let fight = state.tied.take().map(|(_, fight)| fight).unwrap_or_else(|| {
                field.begin_melee(id, foe, dice);
                Fight::new(pair.map(|id| field[id].damage))
            });
            if let Some(fight) = self.fight(field, pair, fight, dice) {
                state.tied = Some((id, fight));
                return Ok(Step::Continue);
            }
        }
        if !state.keeps_it {
            (state.active, state.run) = (Some(active.other()), 0);
        }
        Ok(field.end_turn(dice))
    }

    fn measure(&self, state: &Struggle, turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(turn);
        into.record(state.longest_run);
        state.field.measure(into);
        Ok(())
    }

    fn extra_steps(&self, state: &Struggle) -> u32 {
        state.field.work()
    }
}

impl Marksmanship for Battle {
    /// A battalion's, or a battery's.
    fn poh(&self, field: &Battlefield, id: Id, target: Id) -> u32 {
        match field[id].profile.arm {
            Arm::Guns => self.poh.less_cover(self.battery_poh, field.is_in_cover(target)),
            _ => self.poh.of_battalion(self.stands[id], field.is_in_cover(target)),
        }
    }
}
