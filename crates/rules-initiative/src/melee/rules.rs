//! The rules of melee.

use std::cmp::Ordering;

use sandtable_engine::{D10, Dice, Fault, Measures, Rules, Step};
use sandtable_model::{Matrix, Side};

use super::story;

pub(super) const FACES: u32 = 10;
const TIE: Step = Step::End(2);

pub(super) struct Melee {
    pub(super) battalions: [Battalion; 2],
    /// How many times each side rolls against its POH before the d10s.
    pub(super) strikes: u32,
    pub(super) ties: Ties,
}

pub(super) struct Battalion {
    pub(super) side: Side,
    pub(super) name: String,
    pub(super) stands: u32,
    pub(super) starting_markers: u32,
    /// With the enemy's cover counted.
    pub(super) poh: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ties {
    Stand,
    Coin,
    Reroll,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Fight {
    markers: [u32; 2],
    /// The square of the matrix on which the first d10s fell, once they are rolled.
    square: Option<u32>,
}

impl Melee {
    /// Each hit puts a marker on the enemy.
    #[inline]
    fn strike(&self, side: Side, fight: &mut Fight, dice: &mut impl Dice) {
        let hits = dice.percents(self.strikes, self.battalions[side].poh);
        fight.markers[side.other()] += hits;
        dice.tell(|| story::strike(&self.battalions, side, hits, fight.markers[side.other()]));
    }

    /// A d10 times its own stands and the enemy's markers. Gives the roll and the score.
    #[inline]
    fn score(&self, side: Side, fight: &Fight, dice: &mut impl Dice) -> (u32, u32) {
        let (battalion, markers) = (&self.battalions[side], fight.markers[side.other()]);
        let roll = dice.roll(D10);
        let score = roll * (battalion.stands + markers);
        dice.tell(|| story::score(battalion, roll, markers, score));
        (roll, score)
    }
}

impl Rules for Melee {
    type State = Fight;

    fn start(&self) -> Fight {
        Fight { markers: self.battalions.each_ref().map(|b| b.starting_markers), square: None }
    }

    #[inline]
    fn step(&self, fight: &mut Fight, dice: &mut impl Dice) -> Result<Step, Fault> {
        // A tie that is rolled again repeats the d10s alone.
        if self.strikes > 0 && fight.square.is_none() {
            self.strike(Side::A, fight, dice);
            self.strike(Side::B, fight, dice);
        }
        let [(row, a), (column, b)] = Side::BOTH.map(|side| self.score(side, fight, dice));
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
                return Ok(if rolls_again { Step::Continue } else { TIE });
            }
        };
        dice.tell(|| story::won(&self.battalions[winner], a.max(b), a.min(b)));
        Ok(Step::win(winner))
    }

    fn measure(&self, fight: &Fight, _turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        into.record(fight.square.ok_or_else(|| Fault::new("a melee ended before its d10s"))?);
        Ok(())
    }
}
