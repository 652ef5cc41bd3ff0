//! The battle's sequence. Each bound is one of the engine's turns.

use sandtable_battlefield::{Arm, Battlefield, Intent, Next, Play, Sequence};
use sandtable_engine::{Dice, Fault, Measures};
use sandtable_report::Event;
use sandtable_scenario::Side;
use sandtable_words::grammar::does;

use super::combat::{Battle, Bounds};
use super::fire::Line;

impl Sequence for Battle {
    fn phase(&self, play: &mut Play<Self>, dice: &mut impl Dice) -> Result<Next, Fault> {
        let Play { field, memory: struggle, .. } = play;
        let active = *struggle.active.get_or_insert_with(|| field.first(self.first, dice));
        if let Some(keeps_it) = struggle.keeps_it.take() {
            if !keeps_it {
                (struggle.active, struggle.run) = (Some(active.other()), 0);
            }
            return Ok(Next::Turn);
        }
        struggle.run += 1;
        struggle.longest_run = struggle.longest_run.max(struggle.run);
        field.tell(dice, |field| says(field, active, "bound", "has the initiative"));
        play.memory.keeps_it = Some(self.bound(play, active, dice)?);
        Ok(Next::Melees(active))
    }

    fn measure(&self, play: &Play<Self>, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(play.memory.longest_run);
        Ok(())
    }
}

impl Battle {
    /// All but the melees. Says whether the active side keeps the initiative.
    fn bound(
        &self,
        play: &mut Play<Self>,
        active: Side,
        dice: &mut impl Dice,
    ) -> Result<bool, Fault> {
        self.movement(play, active, false, dice)?;
        if self.bounds == Bounds::Alternate {
            Line::of(active, self, play).fire(u32::MAX, dice)?;
            return Ok(false);
        }
        self.movement(play, active.other(), true, dice)?;
        Line::of(active.other(), self, play).fire(self.defensive_shots, dice)?;
        play.field.new_step();
        play.field.tell(dice, |field| says(field, active, "test", "tries to keep the initiative"));
        let mut line = Line::of(active, self, play);
        let keeps_it = self.test.take(&mut line, dice).is_kept;
        if keeps_it {
            line.fire(u32::MAX, dice)?;
        }
        Ok(keeps_it)
    }

    fn movement(
        &self,
        play: &mut Play<Self>,
        side: Side,
        is_reaction: bool,
        dice: &mut impl Dice,
    ) -> Result<(), Fault> {
        play.field.new_step();
        play.field.line_up(side);
        while let Some(id) = play.field.next_in_line(side) {
            if is_reaction && play.field[id].profile.arm != Arm::Horse {
                continue;
            }
            let (intent, unit) = (play.decide(self, id)?, &play.field[id]);
            match intent {
                // With no enemy near, moving twice as often would only leave the infantry behind.
                Intent::March(_)
                    if is_reaction && unit.gap() > 1.5 * unit.profile.gait.distance => {}
                Intent::March(march) | Intent::Skirmish(_, march) => {
                    play.field.make(id, &march, dice)
                }
                Intent::Charge(charge) => play.charge(self, &charge, dice)?,
                Intent::Stand | Intent::Fire(_) => {}
            }
        }
        Ok(())
    }
}

fn says(field: &Battlefield, side: Side, kind: &str, what: &str) -> Event {
    Event::new(kind, does(field.name_of(side), what) + ".").by(side)
}
