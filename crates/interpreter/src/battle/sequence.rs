//! The order in which a script's units act.

use sandtable_battlefield::{Id, Next, Play, Sequence};
use sandtable_engine::{Dice, Fault};
use sandtable_language::battle::{self, Call};
use sandtable_scenario::Side;

use super::combat::Battle;

impl Sequence for Battle {
    /// One unit acts.
    fn phase(&self, play: &mut Play<Self>, dice: &mut impl Dice) -> Result<Next, Fault> {
        let Play { field, memory, .. } = play;
        let Some(first) = memory.first else {
            memory.troops.set_up(&self.cast, dice)?;
            let is_drawn = self.sequence == battle::Sequence::Cards;
            memory.first = Some(if is_drawn { Side::A } else { field.first(self.first, dice) });
            return Ok(Next::Phase);
        };
        if memory.turn.is_none() {
            // Some may have just come on.
            self.assess_all(field, &mut memory.troops, None, dice)?;
        }
        let (left, due) = memory
            .turn
            .get_or_insert_with(|| (Side::BOTH.map(|side| field.line_up(side) as u16), first));
        let side = match self.sequence {
            battle::Sequence::Cards => dice.draw(left).map(|colour| Side::BOTH[colour]),
            _ => [*due, due.other()].into_iter().find(|side| left[*side] > 0),
        };
        let Some(side) = side else {
            memory.turn = None;
            return self.rally(play, dice).map(|()| Next::Turn);
        };
        left[side] -= 1;
        *due = if self.sequence == battle::Sequence::Units { side.other() } else { side };
        if let Some(id) = field.next_in_line(side) {
            self.activate(play, id, dice)?;
        }
        Ok(Next::Phase)
    }

    fn told(&mut self) -> Option<Self> {
        let (script, cast) = (self.script.clone(), self.told.take()?);
        Some(Self { script, cast, told: None, ..*self })
    }
}

impl Battle {
    /// A melee is fought when it begins, and again in each turn when its attacker's go comes.
    fn activate(&self, play: &mut Play<Self>, id: Id, dice: &mut impl Dice) -> Result<(), Fault> {
        play.field.new_step();
        if play.field[id].foe.is_none() && self.obeys(play, id, dice)? {
            play.act(self, id, dice)?;
        }
        if play.field[id].is_the_attacker {
            play.melee(self, id, true, dice)?;
        }
        Ok(())
    }

    fn obeys(
        &self,
        Play { field, memory, .. }: &mut Play<Self>,
        id: Id,
        dice: &mut impl Dice,
    ) -> Result<bool, Fault> {
        if !self.has(Call::Obeys) {
            return Ok(true);
        }
        field.tell(dice, |field| field.event("orders", id, "is sent an order"));
        let obeys = self.call((field, &mut memory.troops), Call::Obeys, [id; 2], &[], dice)? != 0;
        if !obeys && field[id].is_fighting() {
            field.tell(dice, |field| field.event("stands", id, "does not act"));
        }
        Ok(obeys && field[id].is_fighting())
    }

    fn rally(
        &self,
        Play { field, memory, .. }: &mut Play<Self>,
        dice: &mut impl Dice,
    ) -> Result<(), Fault> {
        if !self.has(Call::Rally) {
            return Ok(());
        }
        field.new_step();
        field.tell(dice, |_| {
            sandtable_report::Event::new("rally", "The turn ends, and units may rally.".to_owned())
        });
        for id in 0..self.cast.rows.len() {
            if field[id].is_fighting() {
                self.call((field, &mut memory.troops), Call::Rally, [id; 2], &[], dice)?;
            }
        }
        Ok(())
    }
}
