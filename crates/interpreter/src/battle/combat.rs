//! A script's `shoot` and `melee`, and what they do to the table.

use std::sync::Arc;

use sandtable_battlefield::{Battlefield, Combat, Contact, Id, Round, Shot};
use sandtable_engine::{Dice, Fault};
use sandtable_language::Script;
use sandtable_language::battle::{Call, Port, Sequence};
use sandtable_language::word::Word;
use sandtable_scenario::Side;

use super::troops::{Cast, Troops};

/// What one matchup's rehearsals may cost, once there have been a few.
const STEPS_A_MATCHUP: u32 = 200_000;

pub(super) struct Battle {
    pub(super) script: Arc<Script>,
    pub(super) cast: Cast,
    /// The same script, compiled for a replay.
    pub(super) told: Option<Cast>,
    pub(super) sequence: Sequence,
    pub(super) first: Option<Side>,
}

pub(super) struct Memory {
    pub(super) troops: Troops,
    /// Who begins each turn, once the battle is set up.
    pub(super) first: Option<Side>,
    /// How many of each side's units have yet to act in this turn, and whose go it is.
    pub(super) turn: Option<([u16; 2], Side)>,
}

impl Battle {
    pub(super) fn has(&self, call: Call) -> bool {
        self.script.checked.battle.iter().any(|it| it.lines[call as usize].is_some())
    }

    fn reads_armies(&self) -> bool {
        self.script.checked.battle.iter().any(|it| it.reads_armies)
    }

    /// Calls a function on one unit or two, and brings the table up to date.
    pub(super) fn call(
        &self,
        (field, troops): (&mut Battlefield, &mut Troops),
        call: Call,
        pair: [Id; 2],
        ports: &[(Port, Word)],
        dice: &mut impl Dice,
    ) -> Result<Word, Fault> {
        let value = troops.call(&self.cast, call, pair, ports, dice)?;
        let [first, second] = pair;
        self.assess(field, troops, second, first, dice)?;
        if first != second {
            self.assess(field, troops, first, second, dice)?;
        }
        if self.reads_armies() {
            self.assess_all(field, troops, Some(first), dice)?;
        }
        for (id, far) in troops.retreats.drain(..) {
            let from = pair.into_iter().find(|other| field[*other].side != field[id].side);
            if field[id].is_fighting() {
                field.retreat(id, from, far, dice);
            }
        }
        Ok(value)
    }

    /// `by` has the credit for any harm that is found.
    pub(super) fn assess_all(
        &self,
        field: &mut Battlefield,
        troops: &mut Troops,
        by: Option<Id>,
        dice: &mut impl Dice,
    ) -> Result<(), Fault> {
        for id in 0..self.cast.rows.len() {
            if field[id].is_fighting() {
                self.assess(field, troops, id, by.unwrap_or(id), dice)?;
            }
        }
        Ok(())
    }

    pub(super) fn assess(
        &self,
        field: &mut Battlefield,
        troops: &mut Troops,
        id: Id,
        by: Id,
        dice: &mut impl Dice,
    ) -> Result<(), Fault> {
        let (left, full) = (
            troops.call(&self.cast, Call::Strength, [id; 2], &[], dice)?,
            field[id].profile.strength,
        );
        let damage = full - left.clamp(0, full.into()) as u32;
        // Rules that look at the armies may tell any unit from another.
        let state = troops.state(id, (damage, self.reads_armies().then_some(id)));
        field.assess(id, (damage, state), by, dice);
        Ok(())
    }
}

impl Combat for Battle {
    type Memory = Memory;

    fn memory(&self) -> Memory {
        Memory { troops: Troops::new(&self.cast), first: None, turn: None }
    }

    fn forget(&self, memory: &mut Memory) {
        (memory.first, memory.turn) = (None, None);
        memory.troops.retreats.clear();
    }

    fn recall(&self, from: &Memory, pair: [Id; 2], into: &mut Memory) {
        into.troops.recall(&from.troops, pair);
        into.troops.retreats.clear();
    }

    fn is_too_slow(&self, memory: &Memory, rehearsals: u32) -> bool {
        rehearsals >= 4 && memory.troops.steps * rehearsals > STEPS_A_MATCHUP
    }

    fn shoot(
        &self,
        field: &mut Battlefield,
        memory: &mut Memory,
        shot: &Shot,
        dice: &mut impl Dice,
    ) -> Result<(), Fault> {
        field.aim(shot.firer, shot.target, dice);
        let ports = [
            (Port::Range, shot.range.ceil() as Word),
            (Port::Cover, shot.is_at_cover.into()),
            (Port::Flank, shot.is_at_the_flank.into()),
            (Port::Moved, shot.is_after_a_move.into()),
        ];
        self.call((field, &mut memory.troops), Call::Shoot, [shot.firer, shot.target], &ports, dice)
            .map(drop)
    }

    fn melee(
        &self,
        field: &mut Battlefield,
        memory: &mut Memory,
        contact: &Contact,
        dice: &mut impl Dice,
    ) -> Result<Round, Fault> {
        let ports = [
            (Port::Cover, contact.is_in_cover[1].into()),
            (Port::Flank, contact.is_on_the_flank[0].into()),
            (Port::Supports, contact.supports.into()),
        ];
        self.call((field, &mut memory.troops), Call::Melee, contact.pair, &ports, dice)
            .map(|_| Round::Fought)
    }
}
