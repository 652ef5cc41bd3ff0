//! The battle's rules: one player moves, fires and fights, and then the other.

use sandtable_battlefield::{
    Battlefield, Combat, Contact, Id, Intent, Next, Play, Round, Sequence, Shot,
};
use sandtable_engine::{Dice, Fault};
use sandtable_scenario::Side;
use sandtable_words::grammar::agreed;
use sandtable_words::listed;

use crate::melee::rules::{DP_FOR_A_LOST_MELEE, Melee};
use crate::melee::verdict::Verdict;
use crate::unit::{Troops, Unit};
use crate::volley::rules::Fire;

pub(super) struct Battle {
    pub(super) units: Vec<(Unit, Troops)>,
    pub(super) first: Option<Side>,
    pub(super) fire: Fire,
    pub(super) melee: Melee,
    /// Those that are in play.
    pub(super) advantages: Vec<Advantage>,
    pub(super) retreat: f32,
}

#[derive(Clone, Copy)]
pub(super) enum Advantage {
    MoreFriends,
    MountedOnLights,
    Flank,
    Cover,
    Weight,
    OnGunners,
}

pub(super) struct Turn {
    /// Who plays first in each turn, once that is settled.
    first: Option<Side>,
    /// How many of the players have had their part of it.
    played: u32,
    has_fired: Vec<bool>,
}

impl Sequence for Battle {
    fn phase(&self, play: &mut Play<Self>, dice: &mut impl Dice) -> Result<Next, Fault> {
        let Play { field, memory: turn, .. } = play;
        let first = *turn.first.get_or_insert_with(|| field.first(self.first, dice));
        turn.played = (turn.played + 1) % 3;
        let player = match turn.played {
            0 => return Ok(Next::Turn),
            1 => first,
            _ => first.other(),
        };
        self.movement(play, player, dice)?;
        self.firing(play, player, dice)?;
        Ok(Next::Melees(player))
    }
}

impl Combat for Battle {
    type Memory = Turn;

    fn memory(&self) -> Turn {
        Turn { first: None, played: 0, has_fired: vec![false; self.units.len()] }
    }

    fn recall(&self, _: &Turn, _: [Id; 2], _: &mut Turn) {}

    fn shoot(
        &self,
        field: &mut Battlefield,
        _: &mut Turn,
        shot: &Shot,
        dice: &mut impl Dice,
    ) -> Result<(), Fault> {
        let (unit, troops) = &self.units[shot.firer];
        field.aim(shot.firer, shot.target, dice);
        if self.fire.shoot(unit, *troops, shot.is_at_cover, dice).is_dp {
            field.inflict(shot.target, 1, shot.firer, "routs", dice);
        }
        Ok(())
    }

    fn melee(
        &self,
        field: &mut Battlefield,
        _: &mut Turn,
        contact: &Contact,
        dice: &mut impl Dice,
    ) -> Result<Round, Fault> {
        let pair = contact.pair;
        let advantages = [0, 1].map(|at| {
            let held = || self.advantages.iter().filter(move |it| self.has(**it, contact, at));
            let count = held().count() as u32;
            if count > 0 {
                field.tell(dice, |field| {
                    let words = Vec::from_iter(held().map(|it| it.words().1.to_lowercase()));
                    field
                        .event(
                            "advantage",
                            pair[at],
                            &format!("has the advantage: {}", listed(&words)),
                        )
                        .fact("advantages", count)
                });
            }
            count
        });
        match self.melee.fight(pair.map(|id| &self.units[id].0), advantages, dice).0 {
            Verdict::Won(side) => self.lose(field, pair[side.other()], pair[side], dice),
            Verdict::Tied => {}
            Verdict::RollAgain => return Ok(Round::RollAgain),
        }
        Ok(Round::Fought)
    }
}

impl Battle {
    /// Light infantry may move and then fire, or fire and then move.
    fn movement(
        &self,
        play: &mut Play<Self>,
        player: Side,
        dice: &mut impl Dice,
    ) -> Result<(), Fault> {
        play.field.new_step();
        play.field.line_up(player);
        while let Some(id) = play.field.next_in_line(player) {
            let intent = play.decide(self, id)?;
            play.memory.has_fired[id] = matches!(intent, Intent::Skirmish(..));
            match intent {
                Intent::Stand | Intent::Fire(_) => {}
                Intent::March(march) => play.field.make(id, &march, dice),
                Intent::Charge(charge) => play.charge(self, &charge, dice)?,
                Intent::Skirmish(shot, march) => {
                    play.shoot(self, &shot, dice)?;
                    play.field.make(id, &march, dice);
                    play.field.new_step();
                }
            }
        }
        Ok(())
    }

    fn firing(
        &self,
        play: &mut Play<Self>,
        player: Side,
        dice: &mut impl Dice,
    ) -> Result<(), Fault> {
        for id in play.field.army(player) {
            if play.field[id].may_fire()
                && !play.memory.has_fired[id]
                && let Some(shot) = play.best_shot(self, id)?
            {
                play.shoot(self, &shot, dice)?;
            }
        }
        Ok(())
    }

    /// `at` is 0 for the attacker and 1 for the defender.
    pub(super) fn has(&self, advantage: Advantage, contact: &Contact, at: usize) -> bool {
        let foe = 1 - at;
        let [ours, theirs] = [at, foe].map(|at| self.units[contact.pair[at]].1);
        match advantage {
            Advantage::MoreFriends => [contact.supports, -contact.supports][at] > 0,
            Advantage::MountedOnLights => {
                ours.is_mounted() && theirs == Troops::LightInfantry && contact.is_in_the_open[foe]
            }
            Advantage::Flank => contact.is_on_the_flank[at],
            Advantage::Cover => contact.is_in_cover[at] && !contact.is_in_cover[foe],
            Advantage::Weight => {
                ours == Troops::HeavyCavalry && theirs.is_mounted() && theirs != ours
            }
            Advantage::OnGunners => theirs == Troops::Artillery && ours != theirs,
        }
    }

    /// The loser takes 2 DP and retreats. If that forces it through another unit, it is eliminated.
    fn lose(&self, field: &mut Battlefield, loser: Id, winner: Id, dice: &mut impl Dice) {
        if field.inflict(loser, DP_FOR_A_LOST_MELEE, winner, "routs", dice) {
            return;
        }
        match field.in_the_way_back(loser, winner, self.retreat) {
            Some(other) => {
                field.add_damage(loser, u32::MAX, winner);
                field.remove(loser, dice, |field| {
                    let fate = agreed(field.name(loser), "is eliminated");
                    format!("is forced back through {}, and {fate}", field.name(other))
                });
            }
            None => field.fall_back(loser, winner, self.retreat, dice),
        }
    }
}

impl Advantage {
    /// Its key and its label.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::MoreFriends => ("friends", "More friends near"),
            Self::MountedOnLights => ("mounted", "Mounted against light infantry in the open"),
            Self::Flank => ("flank", "On the enemy’s flank or rear"),
            Self::Cover => ("cover", "In cover when the enemy is not"),
            Self::Weight => ("heavy", "Heavy cavalry against lighter"),
            Self::OnGunners => ("gunners", "Against artillery"),
        }
    }
}
