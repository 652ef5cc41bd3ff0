//! The battle's rules: one player moves, fires and fights, and then the other.

use sandtable_battlefield::{Battlefield, Id, Intent, Point, best_target, decide};
use sandtable_engine::{Dice, Fault, Measures, Rules, Step};
use sandtable_scenario::Side;
use sandtable_words::grammar::agreed;
use sandtable_words::listed;

use crate::melee::rules::{DP_FOR_A_LOST_MELEE, Melee};
use crate::melee::verdict::Verdict;
use crate::unit::{Troops, Unit};
use crate::volley::rules::Fire;

pub(super) struct Battle {
    pub(super) start: Battlefield,
    pub(super) units: Vec<(Unit, Troops)>,
    pub(super) first: Option<Side>,
    pub(super) fire: Fire,
    pub(super) melee: Melee,
    /// Whether units other than light infantry may fire in a turn in which they moved.
    pub(super) all_move_and_fire: bool,
    /// Those that are in play.
    pub(super) advantages: Vec<Advantage>,
    pub(super) near: f32,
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

/// A melee as one of its units sees it.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub(super) id: Id,
    pub(super) foe: Id,
    pub(super) place: Point,
    pub(super) is_on_the_flank: bool,
}

pub(super) struct Fight {
    field: Battlefield,
    /// Who plays first in each turn, once that is settled.
    first: Option<Side>,
    player: Side,
    /// The unit whose melee is next, once the player has moved and fired.
    fighting: Option<Id>,
    may_fire: Vec<bool>,
}

impl Battle {
    /// Light infantry may move and then fire, or fire and then move.
    fn movement(&self, fight: &mut Fight, dice: &mut impl Dice) {
        let field = &mut fight.field;
        field.line_up(fight.player);
        while let Some(id) = field.next_in_line(fight.player) {
            fight.may_fire[id] = match decide(field, id, self) {
                Intent::Stand | Intent::Fire(_) => true,
                Intent::March(march) => {
                    field.make(id, &march, dice);
                    self.all_move_and_fire || self.units[id].1 == Troops::LightInfantry
                }
                Intent::Skirmish(target, march) => {
                    self.shoot(field, id, target, dice);
                    field.make(id, &march, dice);
                    field.new_step();
                    false
                }
                Intent::Charge(charge) => {
                    field.close(id, &charge, dice);
                    false
                }
            };
        }
    }

    fn firing(&self, fight: &mut Fight, dice: &mut impl Dice) {
        for id in fight.field.army(fight.player).filter(|id| fight.may_fire[*id]) {
            if let Some(target) = best_target(&fight.field, id, self) {
                self.shoot(&mut fight.field, id, target, dice);
            }
        }
    }

    fn shoot(&self, field: &mut Battlefield, id: Id, target: Id, dice: &mut impl Dice) {
        let (unit, troops) = &self.units[id];
        field.aim(id, target, dice);
        if self.fire.shoot(unit, *troops, field.is_in_cover(target), dice).is_dp {
            field.inflict(target, 1, id, "routs", dice);
        }
    }

    pub(super) fn has(&self, advantage: Advantage, field: &Battlefield, contact: Contact) -> bool {
        let Contact { id, foe, place, is_on_the_flank } = contact;
        let (ours, theirs) = (self.units[id].1, self.units[foe].1);
        let friends =
            |of: Id| field.near(field[of].side, place, self.near).filter(|it| *it != of).count();
        match advantage {
            Advantage::MoreFriends => friends(id) > friends(foe),
            Advantage::MountedOnLights => {
                ours.is_mounted() && theirs == Troops::LightInfantry && field.is_in_the_open(foe)
            }
            Advantage::Flank => is_on_the_flank,
            Advantage::Cover => field.is_in_cover(id) && !field.is_in_cover(foe),
            Advantage::Weight => {
                ours == Troops::HeavyCavalry && theirs.is_mounted() && theirs != ours
            }
            Advantage::OnGunners => theirs == Troops::Artillery && ours != theirs,
        }
    }

    pub(super) fn held<'a>(
        &'a self,
        field: &'a Battlefield,
        contact: Contact,
    ) -> impl Iterator<Item = Advantage> + 'a {
        self.advantages
            .iter()
            .copied()
            .filter(move |advantage| self.has(*advantage, field, contact))
    }

    /// Says whether it is settled, as it is unless the dice are to be rolled again.
    fn fight(&self, field: &mut Battlefield, id: Id, foe: Id, dice: &mut impl Dice) -> bool {
        let place = field.begin_melee(id, foe, dice);
        // A's units come before B's.
        let pair = [id.min(foe), id.max(foe)];
        let advantages = Side::BOTH.map(|side| {
            let (id, foe) = (pair[side], pair[side.other()]);
            let contact =
                Contact { id, foe, place, is_on_the_flank: field.is_on_the_flank(id, foe) };
            let count = self.held(field, contact).count() as u32;
            if count > 0 {
                field.tell(dice, |field| {
                    let words = Vec::from_iter(
                        self.held(field, contact).map(|it| it.words().1.to_lowercase()),
                    );
                    field
                        .event("advantage", id, &format!("has the advantage: {}", listed(&words)))
                        .fact("advantages", count)
                });
            }
            count
        });
        match self.melee.fight(pair.map(|id| &self.units[id].0), advantages, dice).0 {
            Verdict::Won(side) => self.lose(field, pair[side.other()], pair[side], dice),
            Verdict::Tied => {}
            Verdict::RollAgain => return false,
        }
        true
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

impl Rules for Battle {
    type State = Fight;

    fn start(&self) -> Fight {
        let may_fire = vec![false; self.units.len()];
        Fight { field: self.start.clone(), first: None, player: Side::A, fighting: None, may_fire }
    }

    fn restart(&self, fight: &mut Fight) {
        fight.field.reset(&self.start);
        (fight.first, fight.fighting) = (None, None);
    }

    fn step(&self, fight: &mut Fight, dice: &mut impl Dice) -> Result<Step, Fault> {
        let first = *fight.first.get_or_insert_with(|| {
            fight.player = fight.field.first(self.first, dice);
            fight.player
        });
        if fight.fighting.is_none() {
            if fight.player == first {
                fight.field.begin_turn(dice);
            }
            fight.field.new_step();
            self.movement(fight, dice);
            self.firing(fight, dice);
        }
        let (field, army) = (&mut fight.field, self.start.army(fight.player));
        for id in fight.fighting.take().unwrap_or(army.start)..army.end {
            if field[id].foe.is_some_and(|foe| !self.fight(field, id, foe, dice)) {
                fight.fighting = Some(id);
                return Ok(Step::Continue);
            }
        }
        fight.player = fight.player.other();
        Ok(if fight.player == first {
            field.end_turn(dice)
        } else {
            field.broken_army(dice).unwrap_or(Step::Continue)
        })
    }

    fn measure(&self, fight: &Fight, turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(turn);
        fight.field.measure(into);
        Ok(())
    }

    fn extra_steps(&self, fight: &Fight) -> u32 {
        fight.field.work()
    }
}
