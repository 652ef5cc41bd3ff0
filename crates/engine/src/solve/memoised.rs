//! Enumerates a memoised roll apart from its step, so that the step branches only on its few results.

use std::rc::Rc;

use sandtable_report::merged;

use super::enumerator::Enumerator;
use super::memo::Distribution;
use super::totals::totals;
use crate::{Fault, MemoisedRoll};

/// One step cannot pause, so this is the most work that it may take: a fraction of a second.
const MAX_WORK: u64 = 60_000_000;
/// Playing a roll again costs about this many additions.
const STEPS_A_BRANCH: u64 = 16;

impl Enumerator {
    /// Calls `visit` after each branch, until it returns false. `None` if there are too many.
    pub(super) fn walk(
        &mut self,
        roll: &mut impl MemoisedRoll,
        mut visit: impl FnMut(Result<i64, Fault>, &Self) -> bool,
    ) -> Option<f64> {
        let mut inner = Self::within(self);
        loop {
            let result = roll.roll(&mut inner);
            inner.work += STEPS_A_BRANCH;
            inner.overwhelmed |= inner.work > MAX_WORK;
            if inner.overwhelmed || !visit(result, &inner) || !inner.turn() {
                break;
            }
        }
        let skipped = (!inner.overwhelmed).then_some(inner.skipped);
        self.take_back(inner);
        skipped
    }

    /// `None` if it is too much work.
    pub(super) fn distribution(
        &mut self,
        times: u32,
        roll: &mut impl MemoisedRoll,
    ) -> Result<Option<Rc<Distribution>>, Fault> {
        let key = (roll.key(), times);
        if let Some(known) = self.memo.distributions.get(&key) {
            return Ok(Some(known.clone()));
        }
        let found = if times == 1 {
            self.once(roll)?
        } else {
            self.distribution(1, roll)?.and_then(|one| self.several(&one, times))
        };
        let Some(found) = found.map(Rc::new) else { return Ok(None) };
        self.memo.make_room(key.0.len() + size_of_val(&found.chances[..]) + 128);
        self.memo.distributions.insert(key, found.clone());
        Ok(Some(found))
    }

    fn once(&mut self, roll: &mut impl MemoisedRoll) -> Result<Option<Distribution>, Fault> {
        let (mut results, mut fault) = (vec![], None);
        let skipped = self.walk(roll, |result, enumerator| {
            match result {
                Ok(result) => results.push((result, enumerator.chance())),
                Err(found) => fault = Some(found),
            }
            fault.is_none()
        });
        let mut chances = merged(results);
        chances.shrink_to_fit();
        // A hundred hundredths add up to a little over 1, which would grow over many turns.
        let whole = chances.iter().map(|(_, p)| p).sum::<f64>() + skipped.unwrap_or(0.0);
        chances.iter_mut().for_each(|(_, p)| *p /= whole);
        fault.map_or(Ok(skipped.map(|skipped| Distribution { chances, skipped })), Err)
    }

    fn several(&mut self, one: &Distribution, times: u32) -> Option<Distribution> {
        const MAX_ADDITIONS: u64 = 30_000_000;
        let mut budget = MAX_ADDITIONS;
        let chances = totals(&one.chances, times, &mut budget)?;
        self.work += MAX_ADDITIONS - budget + chances.len() as u64;
        Some(Distribution { chances, skipped: one.skipped * f64::from(times) })
    }
}
