//! Plays a loop that rolls and only adds to one count as a single roll of its total.

use std::ops::Range;

use sandtable_engine::{Dice, Fault, MemoisedRoll};
use sandtable_language::limits::MAX_TIMES;
use sandtable_language::word::{Tag, Word};
use sandtable_machine::Each;

use super::rolls::Run;

/// Each half of the rounds is a memoised roll too, so the work is that of a convolution.
struct Rounds<'a, 'r> {
    run: &'a mut Run<'r>,
    each: &'a Each,
    start: usize,
    /// What the counter is in them.
    places: Range<Word>,
}

impl Rounds<'_, '_> {
    fn total(
        &mut self,
        times: u32,
        places: Range<Word>,
        dice: &mut impl Dice,
    ) -> Result<Word, Fault> {
        dice.total(times, &mut Rounds { run: self.run, each: self.each, start: self.start, places })
    }

    /// Each run of rounds that have the same items: those items, and how many rounds.
    fn alike(&self) -> Vec<[Word; 3]> {
        let (machine, mut runs) = (&self.run.scratch.machine, Vec::<[Word; 3]>::new());
        let lists = [0, 1]
            .map(|nth| self.each.lists.get(nth).map(|list| machine.heap.get(machine.get(*list))));
        for at in self.places.clone() {
            let [first, second] = lists.map(|list| list.map_or(0, |list| list[at as usize]));
            match runs.last_mut() {
                Some([a, b, times]) if (*a, *b) == (first, second) => *times += 1,
                _ => runs.push([first, second, 1]),
            }
        }
        runs
    }
}

impl MemoisedRoll for Rounds<'_, '_> {
    fn key(&mut self) -> Vec<u8> {
        let (alike, machine, each) = (self.alike(), &mut self.run.scratch.machine, self.each);
        let (mark, counter) = (machine.heap.mark(), machine.get(each.counter));
        let rounds = machine.heap.make(Tag::List, alike.into_flattened());
        machine.set(each.counter, rounds);
        machine.at = self.start;
        let key = machine.snapshot(self.run.program, &[&each.key[..], &[each.counter]].concat());
        machine.set(each.counter, counter);
        machine.heap.release(mark);
        key.0.into_vec()
    }

    fn roll(&mut self, dice: &mut impl Dice) -> Result<i64, Fault> {
        let (each, start, Range { start: from, end: to }) =
            (self.each, self.start, self.places.clone());
        dice.spend((to - from) as u32 / 4);
        match self.alike()[..] {
            [[first, second, 1]] => self.run.apart(dice, |run, dice| {
                let saved = run.scratch.machine.save(each);
                run.scratch.machine.begin_round(each, start, [first, second]);
                let added =
                    run.until(each.end + 1, dice).map(|_| run.scratch.machine.get(each.counts[0]));
                dice.spend(run.scratch.machine.steps_taken());
                run.scratch.machine.put_back(&saved);
                run.scratch.machine.go_to(start);
                added
            }),
            [[.., times]] => self.total(times as u32, from..from + 1, dice),
            ref runs => {
                let middle =
                    from + runs[..runs.len() / 2].iter().map(|[.., times]| times).sum::<Word>();
                Ok(self.total(1, from..middle, dice)?.saturating_add(self.total(
                    1,
                    middle..to,
                    dice,
                )?))
            }
        }
    }
}

impl Run<'_> {
    /// Plays the loop that starts at the stop just reached, or else leaves it to go round by round.
    pub(super) fn all_rounds(&mut self, each: &Each, dice: &mut impl Dice) -> Result<(), Fault> {
        let machine = &self.scratch.machine;
        let list =
            |nth: usize| each.lists.get(nth).map(|list| machine.heap.get(machine.get(*list)));
        let (lists, from, start) = ([list(0), list(1)], machine.get(each.counter), machine.at);
        let to = lists[0]
            .filter(|_| each.is_over_a_list)
            .map_or(machine.get(each.bound), |it| it.len() as Word);
        let is_within = lists.iter().flatten().all(|list| from >= 0 && to <= list.len() as Word);
        if !is_within
            || !(1..=MAX_TIMES).contains(&(to - from))
            || self.scratch.hidden.is_in(machine, &each.key)
        {
            return Ok(());
        }
        let total = dice.total(1, &mut Rounds { run: self, each, start, places: from..to })?;
        self.scratch.machine.at = each.end + 1;
        self.scratch.machine.add(self.program, each.counts[0], total)
    }
}
