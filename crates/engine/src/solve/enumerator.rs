//! Dice that take every branch of a step in turn.
//!
//! The step is played again for each branch. Calls that were made before return what they did then.

use rustc_hash::FxHashMap;
use sandtable_report::convolve;

use super::memo::Memo;
use crate::binomial::Binomial;
use crate::dice::sealed::Sealed;
use crate::dice::{Dice, Die, MemoisedRoll, PercentTable, foregone, share_pool};
use crate::{Answer, Fault, Pool, Reading};

/// A branch less likely than this, within one step, is counted as unresolved.
const FLOOR: f64 = 1e-21;
/// The most additions spent on the distribution of one sum.
const MAX_SUM_WORK: u64 = 20_000_000;
/// The largest pool whose results are listed.
const MAX_TRIES: u32 = 100_000_000;

/// The result of a roll that can fail. The failure is then its only branch.
pub(super) const FAILED: u64 = 1 << 63;

/// One call of the dice.
struct Fork {
    /// Its results are `branches[start..end]`.
    start: usize,
    end: usize,
    taken: usize,
}

#[derive(Default)]
pub(super) struct Enumerator {
    forks: Vec<Fork>,
    /// Each result, with the chance of the whole path down to it.
    branches: Vec<(u64, f64)>,
    depth: usize,
    sums: FxHashMap<(u32, Die), Vec<(u64, f64)>>,
    /// The chance of the branches under the floor.
    pub(super) skipped: f64,
    /// A single call had too many results to list, so the walk means nothing.
    pub(super) overwhelmed: bool,
    pub(super) memo: Memo,
    /// What the step has cost beyond a plain one, in additions.
    pub(super) work: u64,
    failure: Option<Fault>,
}

impl Enumerator {
    /// An enumerator for one call of `outer`, which lends it all that it has worked out.
    pub(super) fn within(outer: &mut Self) -> Self {
        let (sums, memo) = (std::mem::take(&mut outer.sums), std::mem::take(&mut outer.memo));
        Self { sums, memo, work: outer.work, ..Self::default() }
    }

    pub(super) fn take_back(&mut self, inner: Self) {
        (self.sums, self.memo, self.work) = (inner.sums, inner.memo, inner.work);
    }

    /// Readies it for another step, from wherever it was.
    pub(super) fn reset(&mut self) {
        *self = Self { work: 0, ..Self::within(self) };
    }

    /// The chance of the branch just played.
    pub(super) fn chance(&self) -> f64 {
        self.forks.last().map_or(1.0, |fork| self.branches[fork.taken].1)
    }

    /// What each call returned in the branch just played.
    pub(super) fn results(&self) -> Vec<u64> {
        self.forks.iter().map(|fork| self.branches[fork.taken].0).collect()
    }

    /// Turns to the next branch. After the last it returns false, and is ready for another step.
    pub(super) fn turn(&mut self) -> bool {
        self.depth = 0;
        while let Some(fork) = self.forks.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.end {
                return true;
            }
            self.branches.truncate(fork.start);
            self.forks.pop();
        }
        false
    }

    #[inline]
    fn fork(&mut self, list: impl FnOnce(&mut Self)) -> u64 {
        if self.depth == self.forks.len() {
            let start = self.branches.len();
            list(self);
            self.open(start);
        }
        self.depth += 1;
        self.branches[self.forks[self.depth - 1].taken].0
    }

    /// Makes a fork of the results listed from `start`. The likeliest stays even under the floor.
    fn open(&mut self, start: usize) {
        let so_far = self.chance();
        let likeliest = self.branches[start..].iter().fold(0.0, |most, (_, p)| p.max(most));
        let mut end = start;
        for at in start..self.branches.len() {
            let (result, p) = self.branches[at];
            if so_far * p >= FLOOR || p == likeliest {
                self.branches[end] = (result, so_far * p);
                end += 1;
            } else {
                self.skipped += so_far * p;
            }
        }
        self.branches.truncate(end);
        self.forks.push(Fork { start, end, taken: start });
    }

    fn give_up(&mut self, stand_in: u32) {
        self.overwhelmed = true;
        self.branches.push((stand_in.into(), 1.0));
    }

    /// Forks on the places in a list of chances. `skipped` is the chance that it leaves out.
    pub(super) fn choose(&mut self, chances: impl FnOnce() -> (Vec<f64>, f64)) -> usize {
        self.fork(|enumerator| {
            let (chances, skipped) = chances();
            enumerator.skipped += enumerator.chance() * skipped;
            enumerator.branches.extend((0..).zip(chances));
        }) as usize
    }

    /// Most calls only repeat an earlier result, which is worth keeping short.
    #[inline]
    pub(super) fn binomial(&mut self, tries: u32, p: f64) -> u32 {
        self.fork(|enumerator| enumerator.list_binomial(tries, p)) as u32
    }

    #[inline(never)]
    fn list_binomial(&mut self, tries: u32, p: f64) {
        match foregone(tries, p) {
            Some(successes) => self.branches.push((successes.into(), 1.0)),
            None if tries > MAX_TRIES => self.give_up(0),
            None => Binomial::new(tries, p).list(&mut self.branches),
        }
    }
}

fn sums(count: u32, die: Die) -> Vec<(u64, f64)> {
    let chance = 1.0 / f64::from(die.sides());
    let faces = Vec::from_iter((1..=die.sides().into()).map(|face| (face, chance)));
    let totals = (0..count).fold(vec![(0, 1.0)], |so_far, _| convolve(&so_far, &faces));
    totals.into_iter().map(|(total, p)| (total as u64, p)).collect()
}

impl Sealed for Enumerator {}

impl Dice for Enumerator {
    fn roll_as(&mut self, die: Die, result: impl Fn(u32) -> u32) -> u32 {
        self.fork(|enumerator| enumerator.branches.extend(die.results(result))) as u32
    }

    fn roll_on(&mut self, table: &PercentTable) -> u32 {
        self.fork(|enumerator| enumerator.branches.extend(&table.results)) as u32
    }

    fn percent(&mut self, target: u32) -> bool {
        let faces = f64::from(target.min(100));
        self.fork(|enumerator| {
            enumerator.branches.extend([(1, faces / 100.0), (0, (100.0 - faces) / 100.0)])
        }) == 1
    }

    fn percents(&mut self, count: u32, target: u32) -> u32 {
        self.binomial(count, f64::from(target) / 100.0)
    }

    fn coin(&mut self) -> bool {
        self.percent(50)
    }

    fn sum(&mut self, count: u32, die: Die) -> u64 {
        self.fork(|enumerator| {
            let span = u64::from(count) * u64::from(die.sides());
            if span.saturating_mul(span) / 2 > MAX_SUM_WORK && count > 1 {
                return enumerator.give_up(count);
            }
            let listed = || {
                enumerator.work += if count > 1 { span * span / 2 } else { span };
                sums(count, die)
            };
            enumerator
                .branches
                .extend(&*enumerator.sums.entry((count, die)).or_insert_with(listed));
        })
    }

    fn explode(&mut self, die: Die) -> u64 {
        let (sides, share) = (u64::from(die.sides()), 1.0 / f64::from(die.sides()));
        let nth = self.choose(|| {
            let (mut chances, mut reached) = (vec![], 1.0);
            while reached * share >= FLOOR {
                reached *= share;
                chances.resize(chances.len() + sides as usize - 1, reached);
            }
            (chances, reached)
        }) as u64;
        nth / (sides - 1) * sides + nth % (sides - 1) + 1
    }

    fn hide(&mut self, id: u32, count: u32, die: &mut impl MemoisedRoll) -> Result<Pool, Fault> {
        if count == 0 { Ok(Pool::fixed(vec![])) } else { self.hide_dice(id, count, die) }
    }

    fn read(&mut self, reading: &Reading, known: &[(Reading, Answer)]) -> Answer {
        self.read_dice(reading, known)
    }

    fn successes(&mut self, count: u32, die: Die, at_least: u32) -> u32 {
        let faces = (die.sides() + 1).saturating_sub(at_least);
        self.binomial(count, f64::from(faces) / f64::from(die.sides()))
    }

    fn chances(&mut self, tries: u32, percent: f64) -> u32 {
        self.binomial(tries, percent / 100.0)
    }

    fn draw(&mut self, counts: &[u16]) -> Option<usize> {
        let cards: f64 = counts.iter().copied().map(f64::from).sum();
        let kinds = (0..).zip(counts).map(|(kind, count)| (kind, f64::from(*count) / cards));
        (cards > 0.0).then(|| self.fork(|enumerator| enumerator.branches.extend(kinds)) as usize)
    }

    fn pool(
        &mut self,
        count: u32,
        die: Die,
        alike: impl Fn(u32) -> u32,
        mut each: impl FnMut(u32),
    ) {
        share_pool(count, die, alike, |left, faces| {
            self.work += 2;
            let shown =
                self.binomial(left, faces.len() as f64 / f64::from(die.sides() + 1 - faces.start));
            (0..shown).for_each(|_| each(faces.start));
            shown
        });
    }

    fn total(&mut self, times: u32, roll: &mut impl MemoisedRoll) -> Result<i64, Fault> {
        if times == 0 {
            return Ok(0);
        }
        let total = self.fork(|enumerator| match enumerator.distribution(times, roll) {
            Ok(Some(found)) => {
                enumerator.skipped += enumerator.chance() * found.skipped;
                enumerator
                    .branches
                    .extend(found.chances.iter().map(|&(total, p)| (total as u64, p)));
            }
            Ok(None) => enumerator.give_up(0),
            Err(fault) => {
                enumerator.failure = Some(fault);
                enumerator.branches.push((FAILED, 1.0));
            }
        });
        self.failure.clone().filter(|_| total == FAILED).map_or(Ok(total as i64), Err)
    }

    fn spend(&mut self, steps: u32) {
        self.work += u64::from(steps);
    }
}
