//! The language's rolls, as calls of the engine's dice.

use sandtable_engine::{Dice, Pool, PoolDie, Throw};
use sandtable_language::limits::STEPS_A_DIE;
use sandtable_language::limits::{die, exploding_die, times};
use sandtable_language::operations::Random;
use sandtable_language::word::{Tag, Word};
use sandtable_scenario::DiceTerm;
use sandtable_words::number;

use crate::heap::check_length;
use crate::{Machine, Program, Worked, ratio};

const FEW_DICE: usize = 8;
/// The id for the dice of an input, which are read as soon as they are hidden.
pub const INPUT_HANDFUL: u32 = 63;

/// The dice that count. It is rare, and kept out of line.
#[inline(never)]
fn kept(hand: &Pool, count: u32, (is_highest, kept): (bool, u32)) -> sandtable_engine::Reading {
    hand.keep(if is_highest { 0..kept } else { count - kept..count }).as_ref().unwrap_or(hand).sum()
}

/// One kind of dice in a field, without its sign.
fn roll_term(term: &DiceTerm, dice: &mut impl Dice) -> Worked<Word> {
    const SAFE: &str = "plain dice cannot fail";
    let (count, die) = (times(term.count.abs())?, die(term.sides.into())?);
    let mut each = PoolDie { die, explodes: term.explodes };
    let total = match term.kept() {
        Some(choice) => {
            let hand = dice.hide(INPUT_HANDFUL, count, &mut each).map_err(|_| SAFE)?;
            Throw::default().read(dice, &kept(&hand, count, choice))[0]
        }
        None if term.explodes => dice.total(count, &mut each).map_err(|_| SAFE)?,
        None => dice.sum(count, die) as Word,
    };
    let counted = term.kept().map_or(count, |(_, kept)| kept);
    Ok(if term.is_fate { total - 2 * Word::from(counted) } else { total })
}

/// Rolls `count` dice whose faces are `items`, and gives the place of each.
fn roll_faces(
    items: &[Word],
    count: u32,
    dice: &mut impl Dice,
    mut each: impl FnMut(usize),
) -> Worked<()> {
    let die = die(items.len() as Word)
        .map_err(|_| "there is nothing to pick or draw: the list is empty")?;
    let alike = |face: u32| {
        let from = &items[face as usize - 1..];
        from.iter().take_while(|item| **item == from[0]).count() as u32
    };
    dice.pool(count, die, alike, |face| each(face as usize - 1));
    Ok(())
}

/// How many different throws a pool has.
pub fn hands(count: Word, faces: f64) -> f64 {
    let few =
        (1..=count.clamp(0, 100) as u32).map(|nth| (faces - 1.0) / f64::from(nth) + 1.0).product();
    if count > 100 { f64::INFINITY } else { few }
}

impl Machine {
    /// How many results a roll has, at most.
    pub fn ways(&self, random: Random, [first, second]: [Word; 2]) -> f64 {
        let hands = |sides: f64| hands(first, sides);
        match random {
            Random::Sum => (first as f64 * (second as f64 - 1.0)).abs() + 1.0,
            Random::Pool => hands(second as f64),
            Random::PoolOfFaces => hands(self.heap.get(second).len() as f64),
            Random::Chance => 2.0,
            Random::Pick | Random::Draw => self.heap.get(first).len() as f64,
            Random::Input | Random::Explode => f64::INFINITY,
        }
    }

    pub fn roll(
        &mut self,
        program: &Program,
        random: Random,
        [first, second]: [Word; 2],
        dice: &mut impl Dice,
    ) -> Worked<Word> {
        let count = if matches!(random, Random::Sum | Random::Pool | Random::PoolOfFaces) {
            times(first)?
        } else {
            1
        };
        self.heap.work += i64::from(count) * STEPS_A_DIE;
        match random {
            Random::Sum => Ok(dice.sum(count, die(second)?) as Word),
            // A few dice are put in order by swaps, with no branch for the processor to guess.
            Random::Pool if count as usize <= FEW_DICE => {
                let mut hand = [0; FEW_DICE];
                let insert = |face: u32| {
                    let mut face = Word::from(face);
                    for held in &mut hand[..count as usize] {
                        (*held, face) = (face.max(*held), face.min(*held));
                    }
                };
                dice.pool(count, die(second)?, |_| 1, insert);
                Ok(self.heap.make(Tag::List, hand[..count as usize].iter().copied()))
            }
            Random::Pool | Random::PoolOfFaces => {
                let mut hand =
                    smallvec::SmallVec::<[Word; 16]>::with_capacity(check_length(count.into())?);
                if random == Random::Pool {
                    dice.pool(count, die(second)?, |_| 1, |face| hand.push(face.into()));
                    return Ok(self.heap.make_hand(&mut hand));
                }
                let faces = self.heap.get(second);
                roll_faces(faces, count, dice, |at| hand.push(faces[at]))?;
                let hand = self.heap.make(Tag::List, hand);
                self.heap.sort(hand, true).map(|()| hand)
            }
            Random::Explode => Ok(dice.explode(exploding_die(first)?) as Word),
            Random::Chance => {
                let (over, under) = ratio(&self.heap, first);
                let percent = over as f64 / under as f64;
                if !(0..=100 * under).contains(&over) {
                    return Err(format!(
                        "a chance is {}%, and must be from 0 to 100. Use min and max to keep it there",
                        number(percent)
                    ));
                }
                Ok(dice.chances(1, percent).into())
            }
            Random::Pick | Random::Draw => {
                let mut at = 0;
                roll_faces(self.heap.get(first), 1, dice, |picked| at = picked)?;
                Ok(if random == Random::Draw {
                    self.heap.remove(first, at)
                } else {
                    self.heap.get(first)[at]
                })
            }
            Random::Input => {
                let sum = &program.dice[first as usize];
                sum.dice.iter().try_fold(sum.modifier, |total, term| {
                    self.heap.work += term.count.abs() * STEPS_A_DIE;
                    Ok(total + term.count.signum() * roll_term(term, dice)?)
                })
            }
        }
    }
}
