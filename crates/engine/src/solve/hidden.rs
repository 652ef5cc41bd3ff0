//! The enumerator's calls for dice that are rolled out of sight.

use std::rc::Rc;

use super::enumerator::Enumerator;
use crate::pool::{Handful, Joint};
use crate::{Answer, Dice, Fault, MemoisedRoll, Pool, Reading};

/// One move from state to state of a pool's automaton costs about this many additions.
const STEPS_A_MOVE: u64 = 4;

/// A handful that nothing is known of is listed as it is needed, with no table kept.
pub(super) fn listed<'a>(reading: &'a Reading, known: &[(Reading, Answer)]) -> Option<&'a Handful> {
    reading.pool.as_handful().filter(|_| known.is_empty() && reading.is_of_a_whole_handful())
}

/// Shares out a handful, asking `how_many` of the dice still left show a face with this share.
pub(super) fn share_out(handful: &Handful, how_many: &mut dyn FnMut(u32, f64) -> u32) -> Answer {
    let (mut hand, count) = (vec![], handful.count as usize);
    let mut below = vec![0.0; handful.faces.len() + 1];
    for (at, (_, chance)) in handful.faces.iter().enumerate().rev() {
        below[at] = below[at + 1] + f64::from_bits(*chance);
    }
    for ((face, chance), rest) in handful.faces.iter().zip(below) {
        if hand.len() < count {
            let shown = how_many((count - hand.len()) as u32, f64::from_bits(*chance) / rest);
            hand.resize(hand.len() + shown as usize, *face);
        }
    }
    hand.into()
}

/// The readings and the answers of some facts, with one more reading last.
pub(super) fn question(
    reading: &Reading,
    known: &[(Reading, Answer)],
) -> (Vec<Reading>, Vec<Answer>) {
    let (mut readings, answers): (Vec<_>, _) = known.iter().cloned().unzip();
    readings.push(reading.clone());
    (readings, answers)
}

impl Enumerator {
    pub(super) fn hide_dice(
        &mut self,
        id: u32,
        count: u32,
        die: &mut impl MemoisedRoll,
    ) -> Result<Pool, Fault> {
        let Some(one) = self.distribution(1, die).ok().flatten() else {
            // One roll of it fails in the same way.
            return self.total(1, die).map(|_| Pool::fixed(vec![0; count as usize]));
        };
        self.choose(|| (vec![1.0], one.skipped * f64::from(count)));
        Ok(Pool::hidden(id, count, &one.chances))
    }

    /// `None` if it is too much work.
    pub(super) fn joint(&mut self, readings: &[Reading]) -> Option<Rc<Joint>> {
        if let Some(known) = self.memo.joints.get(readings) {
            return Some(known.clone());
        }
        let joint = Rc::new(Joint::of(readings)?);
        self.work += STEPS_A_MOVE * joint.moves as u64;
        self.memo.make_room(joint.bytes);
        self.memo.joints.insert(readings.to_vec(), joint.clone());
        Some(joint)
    }

    pub(super) fn read_dice(&mut self, reading: &Reading, known: &[(Reading, Answer)]) -> Answer {
        if let Some(handful) = listed(reading, known) {
            self.work += 2 * handful.faces.len() as u64;
            return share_out(handful, &mut |left, share| self.binomial(left, share));
        }
        let (readings, answers) = question(reading, known);
        let joint = if self.overwhelmed { None } else { self.joint(&readings) };
        let Some((joint, results)) =
            joint.as_ref().and_then(|it| Some((it, it.given.get(&answers)?)))
        else {
            self.overwhelmed = true;
            return reading.of(vec![]);
        };
        // All that the table left out is counted against each of its parts.
        let taken = self.choose(|| {
            let whole = results.iter().map(|(_, p)| p).sum::<f64>() + joint.skipped;
            (results.iter().map(|(_, p)| p / whole).collect(), joint.skipped / whole)
        });
        results[taken].0.clone()
    }
}
