//! A ruleset's dice, and the circumstances in which they are rolled.

use sandtable_engine::{Dice, Fault};

use crate::Battlefield;
use crate::geometry::Point;
use crate::moves::Charge;
use crate::unit::Id;

/// The commanders learn their odds by rehearsing these functions on an empty table. So they must take
/// the ground from the [`Shot`] or the [`Contact`], and treat the two sides alike.
pub trait Combat: Send + Sync + 'static {
    /// What the ruleset keeps beside the battlefield.
    type Memory;

    /// As a battle begins.
    fn memory(&self) -> Self::Memory;

    fn forget(&self, memory: &mut Self::Memory) {
        *memory = self.memory();
    }

    /// Readies `into` for a rehearsal by two units, as they are in `from`.
    fn recall(&self, _from: &Self::Memory, _pair: [Id; 2], into: &mut Self::Memory) {
        self.forget(into);
    }

    /// Whether this matchup's rehearsals have cost so much that it must do with those that it has had.
    fn is_too_slow(&self, _memory: &Self::Memory, _rehearsals: u32) -> bool {
        false
    }

    fn shoot(
        &self,
        field: &mut Battlefield,
        memory: &mut Self::Memory,
        shot: &Shot,
        dice: &mut impl Dice,
    ) -> Result<(), Fault>;

    /// Units that it leaves in contact go on to a [`Self::melee`].
    fn charge(
        &self,
        field: &mut Battlefield,
        _memory: &mut Self::Memory,
        charge: &Charge,
        dice: &mut impl Dice,
    ) -> Result<(), Fault> {
        field.close(charge, dice);
        Ok(())
    }

    fn melee(
        &self,
        _field: &mut Battlefield,
        _memory: &mut Self::Memory,
        _contact: &Contact,
        _dice: &mut impl Dice,
    ) -> Result<Round, Fault> {
        Ok(Round::Fought)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Round {
    Fought,
    RollAgain,
}

#[derive(Clone, Copy)]
pub struct Shot {
    pub firer: Id,
    pub target: Id,
    pub range: f32,
    pub is_at_cover: bool,
    /// Or the rear.
    pub is_at_the_flank: bool,
    pub is_after_a_move: bool,
}

/// A melee. In each pair the attacker is first.
#[derive(Clone, Copy, Default)]
pub struct Contact {
    pub pair: [Id; 2],
    /// Whether it is on the other's flank or rear.
    pub is_on_the_flank: [bool; 2],
    pub is_in_cover: [bool; 2],
    pub is_in_the_open: [bool; 2],
    /// The attacker's friends that are near, less the defender's.
    pub supports: i32,
}

impl Battlefield {
    pub fn shot_at(&self, firer: Id, target: Id) -> Shot {
        Shot {
            firer,
            target,
            range: self.range(firer, target),
            is_at_cover: self.is_in_cover(target),
            is_at_the_flank: !self[target].block.fronts(self.centre(firer)),
            is_after_a_move: self[firer].has_moved,
        }
    }

    /// The melee that two units are in.
    pub(crate) fn contact(&self, id: Id, foe: Id) -> Contact {
        let pair = if self[id].is_the_attacker { [id, foe] } else { [foe, id] };
        Contact {
            pair,
            is_on_the_flank: [0, 1].map(|at| self.is_on_the_flank(pair[at], pair[1 - at])),
            is_in_cover: pair.map(|id| self.is_in_cover(id)),
            is_in_the_open: pair.map(|id| self.is_in_the_open(id)),
            supports: self.supports(pair, self[pair[0]].block.front()),
        }
    }

    /// The melee that a charge would begin.
    pub(crate) fn contact_after(&self, charge: &Charge) -> Contact {
        let (pair, terrain) = ([charge.attacker, charge.target], &self.table.terrain);
        let grounds = [terrain.under(charge.to.centre), self[charge.target].ground];
        Contact {
            pair,
            is_on_the_flank: [charge.is_in_the_flank, false],
            is_in_cover: grounds.map(|ground| ground & terrain.cover != 0),
            is_in_the_open: grounds.map(|ground| ground & (terrain.cover | terrain.rough) == 0),
            supports: self.supports(pair, charge.to.front()),
        }
    }

    fn supports(&self, pair: [Id; 2], place: Point) -> i32 {
        let Some(near) = self.table.conduct.near else { return 0 };
        let [ours, theirs] =
            pair.map(|id| self.near(self[id].side, place, near).filter(|it| *it != id).count());
        ours as i32 - theirs as i32
    }
}
