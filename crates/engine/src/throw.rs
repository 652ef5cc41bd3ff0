//! What is known so far of the dice that were rolled out of sight.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::{Answer, Dice, Die, Fault, MemoisedRoll, Pool, Reading};

/// After this many readings of the same dice, it is cheaper to look at the dice themselves.
const MOST_FACTS: usize = 12;

/// A rule that reads a pool again in a later step keeps this in its state, beside the pool.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Throw {
    /// In order of hash, so that the order of the questions makes no new states.
    facts: Vec<(Reading, Answer)>,
}

impl Throw {
    /// The answer, if it follows from those so far.
    pub fn known(&self, reading: &Reading) -> Option<Answer> {
        let asked = self.facts.iter().find(|(asked, _)| asked == reading);
        let seen = || self.seen(&reading.pool).ok().map(|items| reading.of(items));
        asked.map(|(_, answer)| answer.clone()).or_else(seen)
    }

    /// A pool's items if all its dice have been seen, and else a handful that has not.
    fn seen(&self, pool: &Pool) -> Result<Vec<i64>, Pool> {
        pool.items(&mut |part| {
            let whole =
                self.facts.iter().find(|(it, _)| it.pool == *part && it.is_of_a_whole_handful());
            match whole {
                None if part.as_handful().is_some() => Err(part.clone()),
                _ => Ok(whole.map(|(_, dice)| dice.to_vec())),
            }
        })
    }

    pub fn read(&mut self, dice: &mut impl Dice, reading: &Reading) -> Answer {
        loop {
            match self.known(reading) {
                Some(answer) => return answer,
                None => self.look(dice, reading),
            }
        }
    }

    /// Makes one call of the dice towards a reading that is not known yet.
    pub fn look(&mut self, dice: &mut impl Dice, reading: &Reading) {
        let (reading, related) = self.next_question(reading);
        let answer = dice.read(&reading, &related);
        self.learn(reading, answer);
    }

    fn next_question(&self, reading: &Reading) -> (Reading, Vec<(Reading, Answer)>) {
        let related = self.about(reading.pool.handfuls()).facts;
        match self.seen(&reading.pool) {
            Err(handful) if related.len() >= MOST_FACTS => {
                (handful.top(u32::MAX), self.about(handful.handfuls()).facts)
            }
            _ => (reading.clone(), related),
        }
    }

    fn learn(&mut self, reading: Reading, answer: Answer) {
        let hash = |reading: &Reading| FxBuildHasher.hash_one(reading);
        let at = self.facts.partition_point(|(other, _)| hash(other) < hash(&reading));
        self.facts.insert(at, (reading, answer));
        let wholes = self.facts.iter().filter(|(it, _)| it.is_of_a_whole_handful());
        let seen = wholes.fold(0, |all, (it, _)| all | it.pool.handfuls());
        self.facts.retain(|(it, _)| it.is_of_a_whole_handful() || it.pool.handfuls() & !seen != 0);
    }

    /// How many numbers it holds.
    pub fn size(&self) -> usize {
        self.facts.iter().map(|(_, answer)| answer.len() + 4).sum()
    }

    /// A bit for the id of each handful that it says anything of.
    pub fn handfuls(&self) -> u64 {
        self.facts.iter().fold(0, |all, (reading, _)| all | reading.pool.handfuls())
    }

    /// Only what bears on these handfuls.
    pub fn about(&self, mut handfuls: u64) -> Self {
        let each = || self.facts.iter().map(|(reading, _)| reading.pool.handfuls());
        while let Some(more) = each().find(|it| it & handfuls != 0 && it & !handfuls != 0) {
            handfuls |= more;
        }
        let related = self.facts.iter().filter(|(it, _)| it.pool.handfuls() & handfuls != 0);
        Self { facts: related.cloned().collect() }
    }
}

/// One die of a pool.
pub struct PoolDie {
    pub die: Die,
    pub explodes: bool,
}

impl MemoisedRoll for PoolDie {
    fn key(&mut self) -> Vec<u8> {
        // No key of a script's starts so, as its first number is a whole one that is not negative.
        [&[7, self.explodes.into()][..], &self.die.sides().to_le_bytes()].concat()
    }

    fn roll(&mut self, dice: &mut impl Dice) -> Result<i64, Fault> {
        Ok(if self.explodes { dice.explode(self.die) } else { dice.sum(1, self.die) } as i64)
    }
}

impl Pool {
    /// Rolls plain dice out of sight. `id` is as for [`Dice::hide`].
    pub fn roll(dice: &mut impl Dice, id: u32, count: u32, die: Die) -> Result<Self, Fault> {
        dice.hide(id, count, &mut PoolDie { die, explodes: false })
    }
}
