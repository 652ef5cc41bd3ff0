//! Plays every battle. A ruleset gives it a sequence of play and its dice.

use std::sync::Arc;

use sandtable_engine::{Dice, Fault, Measures, Rules, Step, bots_dice};
use sandtable_scenario::Side;

use crate::combat::{Combat, Round, Shot};
use crate::commander::{self, Intent, Notebook, Odds, Shelf};
use crate::moves::Charge;
use crate::unit::Id;
use crate::{Battlefield, scatter, story};

pub trait Sequence: Combat + Sized {
    /// Plays the next part of the turn. The battle may end after any of them.
    fn phase(&self, play: &mut Play<Self>, dice: &mut impl Dice) -> Result<Next, Fault>;

    /// Records the ruleset's own measures, which come after the turns.
    fn measure(&self, _play: &Play<Self>, _into: &mut impl Measures) -> Result<(), Fault> {
        Ok(())
    }

    /// The same rules in another form, if a replay needs one.
    fn told(&mut self) -> Option<Self> {
        None
    }
}

pub enum Next {
    Phase,
    /// Every melee that a side is in, and then the next phase.
    Melees(Side),
    Turn,
}

/// One battle under way.
pub struct Play<R: Combat> {
    pub field: Battlefield,
    pub memory: R::Memory,
    notebook: Notebook<R::Memory>,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    SettingUp,
    NewTurn,
    Phases,
    /// From this unit of the side on.
    Melees {
        side: Side,
        next: Id,
        is_rolled_again: bool,
    },
}

impl<R: Sequence> Play<R> {
    /// What a unit's commander wants to do now. It is legal for as long as nothing else moves.
    pub fn decide(&mut self, rules: &R, id: Id) -> Result<Intent, Fault> {
        let Self { field, memory, notebook, .. } = self;
        Odds::consult(rules, memory, notebook, |odds| commander::decide(field, id, odds))
    }

    /// The shot that a unit would take from where it stands.
    pub fn best_shot(&mut self, rules: &R, id: Id) -> Result<Option<Shot>, Fault> {
        let Self { field, memory, notebook, .. } = self;
        let best =
            Odds::consult(rules, memory, notebook, |odds| commander::best_shot(field, id, odds));
        Ok(best?.map(|(shot, _)| shot))
    }

    pub fn shoot(&mut self, rules: &R, shot: &Shot, dice: &mut impl Dice) -> Result<(), Fault> {
        rules.shoot(&mut self.field, &mut self.memory, shot, dice)
    }

    pub fn charge(
        &mut self,
        rules: &R,
        charge: &Charge,
        dice: &mut impl Dice,
    ) -> Result<(), Fault> {
        rules.charge(&mut self.field, &mut self.memory, charge, dice)
    }

    /// A unit does all that its commander wants, at once.
    pub fn act(&mut self, rules: &R, id: Id, dice: &mut impl Dice) -> Result<(), Fault> {
        match self.decide(rules, id)? {
            Intent::Stand => {
                self.field.tell(dice, |field| field.event("stands", id, "stands fast"))
            }
            Intent::Fire(shot) => self.shoot(rules, &shot, dice)?,
            Intent::Charge(charge) => self.charge(rules, &charge, dice)?,
            Intent::Skirmish(shot, march) => {
                self.shoot(rules, &shot, dice)?;
                self.field.make(id, &march, dice);
            }
            Intent::March(march) => {
                self.field.make(id, &march, dice);
                if self.field[id].may_fire()
                    && let Some(shot) = self.best_shot(rules, id)?
                {
                    self.shoot(rules, &shot, dice)?;
                }
            }
        }
        Ok(())
    }

    /// Fights a round of the melee that a unit is in, if it is in one.
    pub fn melee(
        &mut self,
        rules: &R,
        id: Id,
        is_new: bool,
        dice: &mut impl Dice,
    ) -> Result<Round, Fault> {
        let Some(foe) = self.field[id].foe else { return Ok(Round::Fought) };
        let contact = self.field.contact(id, foe);
        if is_new {
            self.field.begin_melee(contact.pair, dice);
        }
        rules.melee(&mut self.field, &mut self.memory, &contact, dice)
    }

    /// Stops at a melee that is to be rolled again.
    fn melees(&mut self, rules: &R, dice: &mut impl Dice) -> Result<Round, Fault> {
        let Stage::Melees { side, next, is_rolled_again } = self.stage else {
            return Ok(Round::Fought);
        };
        for id in next..self.field.army(side).end {
            if self.melee(rules, id, id != next || !is_rolled_again, dice)? == Round::RollAgain {
                self.stage = Stage::Melees { side, next: id, is_rolled_again: true };
                return Ok(Round::RollAgain);
            }
        }
        self.stage = Stage::Phases;
        Ok(Round::Fought)
    }
}

pub(crate) struct Driver<R: Combat> {
    pub(crate) rules: R,
    pub(crate) start: Battlefield,
    pub(crate) shelf: Arc<Shelf<R::Memory>>,
}

impl<R: Sequence> Rules for Driver<R> {
    type State = Play<R>;

    const HAS_BOTS: bool = true;

    fn start(&self) -> Play<R> {
        Play {
            field: self.start.clone(),
            memory: self.rules.memory(),
            notebook: Notebook::from(&self.shelf, &self.start, || self.rules.memory()),
            stage: Stage::SettingUp,
        }
    }

    fn restart(&self, play: &mut Play<R>) {
        play.field.reset(&self.start);
        self.rules.forget(&mut play.memory);
        play.stage = Stage::SettingUp;
    }

    fn seed_bots(&self, play: &mut Play<R>, seed: u64) {
        scatter::set_down(&mut play.field, &mut bots_dice(seed));
    }

    fn step(&self, play: &mut Play<R>, dice: &mut impl Dice) -> Result<Step, Fault> {
        loop {
            match play.stage {
                Stage::SettingUp => {
                    for side in Side::BOTH {
                        play.field.tell(dice, |field| story::sets_up(field, side));
                    }
                    play.stage = Stage::NewTurn;
                }
                Stage::NewTurn => {
                    play.field.begin_turn(dice);
                    play.stage = Stage::Phases;
                }
                Stage::Phases => match self.rules.phase(play, dice)? {
                    Next::Phase => {}
                    Next::Melees(side) => {
                        let next = play.field.army(side).start;
                        play.stage = Stage::Melees { side, next, is_rolled_again: false };
                        continue;
                    }
                    Next::Turn => {
                        play.stage = Stage::NewTurn;
                        return Ok(play.field.end_turn(dice));
                    }
                },
                Stage::Melees { .. } => {
                    if play.melees(&self.rules, dice)? == Round::RollAgain {
                        return Ok(Step::Continue);
                    }
                }
            }
            if let Some(end) = play.field.broken_army(dice) {
                return Ok(end);
            }
        }
    }

    fn measure(&self, play: &Play<R>, turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(turn);
        self.rules.measure(play, into)?;
        play.field.measure(into);
        Ok(())
    }

    fn extra_steps(&self, play: &Play<R>) -> u32 {
        play.field.work()
    }
}
