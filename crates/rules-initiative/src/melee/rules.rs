//! The rules of melee.

use std::cmp::Ordering;

use sandtable_engine::{D10, Dice, Fault, Measures, Rules, Step};
use sandtable_scenario::{Matrix, Side};

use super::fighter::Fighter;
use super::story;

pub(super) const FACES: u32 = 10;
const TIE: Step = Step::End(2);

pub(crate) struct Melee {
    /// How many times each side rolls against its POH before the d10s.
    pub(super) strikes: u32,
    pub(super) ties: Ties,
}

pub(crate) enum Verdict {
    Won(Side),
    Tied,
    RollAgain,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ties {
    Stand,
    Coin,
    Reroll,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Fight {
    pub(crate) markers: [u32; 2],
    /// The square of the matrix on which the first d10s fell, once they are rolled.
    square: Option<u32>,
}

impl Fight {
    pub(crate) fn new(markers: [u32; 2]) -> Self {
        Self { markers, square: None }
    }
}

impl Melee {
    /// Each hit puts a marker on the enemy.
    #[inline]
    fn strike(&self, both: &[Fighter; 2], side: Side, fight: &mut Fight, dice: &mut impl Dice) {
        let hits = dice.percents(self.strikes, both[side].poh);
        fight.markers[side.other()] += hits;
        dice.tell(|| story::strike(both, side, hits, fight.markers[side.other()]));
    }

    /// A d10 times its own stands and the enemy's markers. Gives the roll and the score.
    #[inline]
    fn score(fighter: &Fighter, markers: u32, dice: &mut impl Dice) -> (u32, u32) {
        let roll = dice.roll(D10);
        let score = roll * (fighter.stands + markers);
        dice.tell(|| story::score(fighter, roll, markers, score));
        (roll, score)
    }

    #[inline]
    pub(crate) fn fight(
        &self,
        both: &[Fighter; 2],
        fight: &mut Fight,
        dice: &mut impl Dice,
    ) -> Verdict {
        // A tie that is rolled again repeats the d10s alone.
        if self.strikes > 0 && fight.square.is_none() {
            self.strike(both, Side::A, fight, dice);
            self.strike(both, Side::B, fight, dice);
        }
        let [(row, a), (column, b)] =
            Side::BOTH.map(|side| Self::score(&both[side], fight.markers[side.other()], dice));
        fight.square.get_or_insert(Matrix::square(row, column, FACES));
        let winner = match (a.cmp(&b), self.ties) {
            (Ordering::Greater, _) => Side::A,
            (Ordering::Less, _) => Side::B,
            (_, Ties::Coin) => {
                if dice.coin() {
                    Side::A
                } else {
                    Side::B
                }
            }
            (_, Ties::Stand | Ties::Reroll) => {
                let rolls_again = self.ties == Ties::Reroll;
                dice.tell(|| story::tie(a, rolls_again));
                return if rolls_again { Verdict::RollAgain } else { Verdict::Tied };
            }
        };
        dice.tell(|| story::won(&both[winner], a.max(b), a.min(b)));
        Verdict::Won(winner)
    }
}

/// Each pair is A's and B's.
pub(super) struct Clash {
    pub(super) melee: Melee,
    pub(super) names: [String; 2],
    pub(super) stands: [u32; 2],
    pub(super) poh: [u32; 2],
    pub(super) starting_markers: [u32; 2],
}

impl Rules for Clash {
    type State = Fight;

    fn start(&self) -> Fight {
        Fight::new(self.starting_markers)
    }

    #[inline]
    fn step(&self, fight: &mut Fight, dice: &mut impl Dice) -> Result<Step, Fault> {
        let fighter = |side| Fighter {
            side,
            name: &self.names[side],
            stands: self.stands[side],
            poh: self.poh[side],
        };
        Ok(match self.melee.fight(&Side::BOTH.map(fighter), fight, dice) {
            Verdict::Won(side) => Step::win(side),
            Verdict::Tied => TIE,
            Verdict::RollAgain => Step::Continue,
        })
    }

    fn measure(&self, fight: &Fight, _turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(fight.square.ok_or_else(|| Fault::new("a melee ended before its d10s"))?);
        Ok(())
    }
}
