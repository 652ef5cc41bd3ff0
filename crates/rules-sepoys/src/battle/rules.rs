//! The battle's sequence: a card for every unit and general, and one action for each card.

use sandtable_battlefield::{Battlefield, Intent, Point, decide};
use sandtable_engine::{Dice, Fault, Measures, Rules, Step};
use sandtable_report::Event;
use sandtable_scenario::Side;

use super::generals::lead;
use crate::firefight::rules::Fire;
use crate::unit::{Strength, Unit};

pub(super) struct Battle {
    pub(super) start: Battlefield,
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

pub(super) struct Day {
    pub(super) field: Battlefield,
    /// Each side's cards that are still to be turned.
    deck: [u16; 2],
    /// Each side's forced moves that have yet to use up a card.
    pub(super) owed: [u32; 2],
}

impl Battle {
    fn play(&self, side: Side, day: &mut Day, dice: &mut impl Dice) {
        day.deck[side] -= 1;
        day.field.new_step();
        if day.owed[side] > 0 {
            day.owed[side] -= 1;
            return day.field.tell(dice, |field| {
                card(field, side, "forced", "is used up by an earlier retreat or rout")
            });
        }
        let Some(id) = day.field.next_in_line(side) else {
            return day
                .field
                .tell(dice, |field| card(field, side, "spare", "has no unit left to use it"));
        };
        if day.field[id].is_general() {
            return lead(&mut day.field, id, dice);
        }
        match decide(&mut day.field, id, self) {
            Intent::Stand => day.field.tell(dice, |field| field.event("stands", id, "stands fast")),
            Intent::March(march) => day.field.make(id, &march, dice),
            Intent::Fire(target) | Intent::Skirmish(target, _) => self.shoot(day, id, target, dice),
            Intent::Charge(charge) => self.charge(day, id, &charge, dice),
        }
    }
}

fn card(field: &Battlefield, side: Side, kind: &str, what: &str) -> Event {
    Event::new(kind, format!("A card for {} {what}.", field.name_of(side))).by(side)
}

impl Rules for Battle {
    type State = Day;

    fn start(&self) -> Day {
        Day { field: self.start.clone(), deck: [0, 0], owed: [0, 0] }
    }

    fn restart(&self, day: &mut Day) {
        day.field.reset(&self.start);
        (day.deck, day.owed) = ([0, 0], [0, 0]);
    }

    fn step(&self, day: &mut Day, dice: &mut impl Dice) -> Result<Step, Fault> {
        day.field.begin_turn(dice);
        day.deck = Side::BOTH.map(|side| day.field.line_up(side) as u16);
        while let Some(colour) = dice.draw(&day.deck) {
            self.play(Side::BOTH[colour], day, dice);
            if let Some(end) = day.field.broken_army(dice) {
                return Ok(end);
            }
        }
        Ok(day.field.end_turn(dice))
    }

    fn measure(&self, day: &Day, turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(turn);
        day.field.measure(into);
        Ok(())
    }

    fn extra_steps(&self, day: &Day) -> u32 {
        day.field.work()
    }
}
