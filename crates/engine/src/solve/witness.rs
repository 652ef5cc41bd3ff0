//! Dice that are told what each call must come to, and find faces that do it.

use rustc_hash::FxHashMap;
use sandtable_report::{DiceList, Roll};

use super::enumerator::{Enumerator, FAILED};
use super::hidden::{listed, question, share_out};
use super::totals::split;
use crate::dice::sealed::Sealed;
use crate::dice::{D100, Dice, Die, MemoisedRoll, PercentTable, Seeded, share_pool};
use crate::pool::throw_that_gives;
use crate::{Answer, Fault, Pool, Reading};

#[derive(Default)]
pub(super) struct Witness {
    /// What the calls of the next step must return.
    pub(super) results: std::vec::IntoIter<u64>,
    /// The dice since the last handful that was hidden.
    dice: DiceList,
    /// Those before, in pieces. A handful's piece is written again whenever more is known of it.
    pieces: Vec<DiceList>,
    hidden: Vec<Hidden>,
    /// Chooses among the faces that would do, so that they are not all the same.
    variety: Seeded,
    /// Finds the way through a roll.
    scout: Enumerator,
}

struct Hidden {
    id: u32,
    piece: usize,
    /// The dice that make each face of one of its dice.
    faces: Vec<(i64, DiceList)>,
}

impl Witness {
    pub(super) fn finish(&mut self) -> DiceList {
        let mut all = DiceList::default();
        self.pieces
            .drain(..)
            .chain([std::mem::take(&mut self.dice)])
            .for_each(|it| all.extend(&it));
        all
    }

    /// For each result of a roll, what its calls must return.
    fn ways(&mut self, roll: &mut impl MemoisedRoll) -> FxHashMap<i64, Vec<u64>> {
        let mut ways = FxHashMap::default();
        self.scout.reset();
        self.scout.walk(roll, |result, enumerator| {
            ways.entry(*result.as_ref().unwrap_or(&(FAILED as i64)))
                .or_insert_with(|| enumerator.results());
            result.is_ok()
        });
        ways
    }

    fn show_hand(&mut self, id: u32, hand: &[i64]) {
        let Some(hidden) = self.hidden.iter().rfind(|hidden| hidden.id == id) else { return };
        let mut piece = DiceList::default();
        for item in hand {
            let way = hidden.faces.binary_search_by_key(item, |(face, _)| *face);
            way.into_iter().for_each(|at| piece.extend(&hidden.faces[at].1));
        }
        self.pieces[hidden.piece] = piece;
    }
    fn result(&mut self) -> u64 {
        self.results.next().unwrap_or_default()
    }

    /// Writes down a face that `fits`.
    fn show(&mut self, die: Die, fits: impl Fn(u32) -> bool) -> u32 {
        let faces: Vec<u32> = (1..=die.sides()).filter(|face| fits(*face)).collect();
        let chosen = self.variety.below(faces.len().max(1) as u32) as usize;
        let face = faces.get(chosen).copied().unwrap_or(1);
        Roll::Die { sides: die.sides(), face }.write(&mut self.dice);
        face
    }

    /// Writes down `count` faces, of which as many succeed as the call must return.
    fn show_some(&mut self, count: u32, die: Die, succeeds: impl Fn(u32) -> bool) -> u32 {
        let successes = self.result() as u32;
        for nth in 0..count {
            self.show(die, |face| succeeds(face) == (nth < successes));
        }
        successes
    }
}

impl Sealed for Witness {}

impl Dice for Witness {
    fn roll_as(&mut self, die: Die, result: impl Fn(u32) -> u32) -> u32 {
        let wanted = self.result() as u32;
        self.show(die, |face| result(face) == wanted);
        wanted
    }

    fn roll_on(&mut self, table: &PercentTable) -> u32 {
        self.roll_as(D100, |face| table.result(face))
    }

    fn percent(&mut self, target: u32) -> bool {
        self.roll_as(D100, |face| u32::from(face <= target)) == 1
    }

    fn percents(&mut self, count: u32, target: u32) -> u32 {
        self.show_some(count, D100, |face| face <= target)
    }

    fn coin(&mut self) -> bool {
        let heads = self.result() == 1;
        Roll::Coin { heads }.write(&mut self.dice);
        heads
    }

    fn sum(&mut self, count: u32, die: Die) -> u64 {
        let total = self.result();
        let mut left = total;
        for others in (0..u64::from(count)).rev() {
            let reach = others..=others * u64::from(die.sides());
            let fits = |face| left.checked_sub(u64::from(face)).is_some_and(|r| reach.contains(&r));
            left -= u64::from(self.show(die, fits));
        }
        total
    }

    fn explode(&mut self, die: Die) -> u64 {
        let (nth, sides) = (self.result() as u32, die.sides());
        let (times, last) = (nth / (sides - 1), nth % (sides - 1) + 1);
        for face in std::iter::repeat_n(sides, times as usize).chain([last]) {
            Roll::Die { sides, face }.write(&mut self.dice);
        }
        (times * sides + last).into()
    }

    fn hide(&mut self, id: u32, count: u32, die: &mut impl MemoisedRoll) -> Result<Pool, Fault> {
        if count == 0 {
            return Ok(Pool::fixed(vec![]));
        }
        self.scout.reset();
        let Some(one) = self.scout.distribution(1, die).ok().flatten() else {
            return self.total(1, die).map(|_| Pool::fixed(vec![0; count as usize]));
        };
        self.result();
        let (mut ways, mut inner, mut faces) = (self.ways(die), Self::default(), vec![]);
        for (face, _) in &one.chances {
            inner.results = ways.remove(face).unwrap_or_default().into_iter();
            die.roll(&mut inner)?;
            faces.push((*face, inner.finish()));
            inner.hidden.clear();
        }
        self.pieces.extend([std::mem::take(&mut self.dice), DiceList::default()]);
        self.hidden.retain(|hidden| hidden.id != id);
        self.hidden.push(Hidden { id, piece: self.pieces.len() - 1, faces });
        self.show_hand(id, &vec![one.chances[0].0; count as usize]);
        Ok(Pool::hidden(id, count, &one.chances))
    }

    fn read(&mut self, reading: &Reading, known: &[(Reading, Answer)]) -> Answer {
        if let Some(handful) = listed(reading, known) {
            let hand = share_out(handful, &mut |_, _| self.result() as u32);
            self.show_hand(handful.id, &hand);
            return hand;
        }
        let ((readings, mut answers), taken) = (question(reading, known), self.result() as usize);
        let joint = self.scout.joint(&readings);
        let answer = joint.and_then(|it| Some(it.given.get(&answers)?.get(taken)?.0.clone()));
        let answer = answer.unwrap_or_else(|| reading.of(vec![]));
        answers.push(answer.clone());
        for (id, hand) in throw_that_gives(&readings, &answers).unwrap_or_default() {
            self.show_hand(id, &hand);
        }
        answer
    }

    fn successes(&mut self, count: u32, die: Die, at_least: u32) -> u32 {
        self.show_some(count, die, |face| face >= at_least)
    }

    fn chances(&mut self, tries: u32, percent: f64) -> u32 {
        let successes = self.result() as u32;
        Roll::Chances { tries, percent, successes }.write(&mut self.dice);
        successes
    }

    fn draw(&mut self, counts: &[u16]) -> Option<usize> {
        counts.iter().any(|count| *count > 0).then(|| {
            let kind = self.result() as u32;
            Roll::Draw { kind: kind + 1 }.write(&mut self.dice);
            kind as usize
        })
    }

    fn pool(
        &mut self,
        count: u32,
        die: Die,
        alike: impl Fn(u32) -> u32,
        mut each: impl FnMut(u32),
    ) {
        share_pool(count, die, alike, |_, faces| {
            let shown = self.result() as u32;
            for _ in 0..shown {
                let face = faces.start + self.variety.below(faces.len() as u32);
                Roll::Die { sides: die.sides(), face }.write(&mut self.dice);
                each(face);
            }
            shown
        });
    }

    fn total(&mut self, times: u32, roll: &mut impl MemoisedRoll) -> Result<i64, Fault> {
        if times == 0 {
            return Ok(0);
        }
        let total = self.result() as i64;
        self.scout.reset();
        let results = match self.scout.distribution(1, roll) {
            Ok(Some(one)) => split(&one.chances, times, total),
            _ => vec![FAILED as i64],
        };
        let (ways, later) = (self.ways(roll), std::mem::take(&mut self.results));
        for result in results {
            self.results = ways.get(&result).cloned().unwrap_or_default().into_iter();
            roll.roll(self)?;
        }
        self.results = later;
        Ok(total)
    }
}
