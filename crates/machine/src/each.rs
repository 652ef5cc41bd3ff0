//! Plays one round of a loop alone.

use sandtable_language::word::{Tag, Word};

use crate::{Each, Machine, Register};

/// What playing a round alone disturbs.
pub struct Saved {
    registers: Vec<(Register, Word)>,
    at: usize,
    steps_left: i64,
}

impl Machine {
    pub fn save(&self, each: &Each) -> Saved {
        let own = [each.counter, each.bound].into_iter().chain(each.collects);
        let all = own.chain(each.lists.iter().chain(&each.counts).copied());
        Saved {
            registers: all.map(|it| (it, self.get(it))).collect(),
            at: self.at,
            steps_left: self.steps_left,
        }
    }

    pub fn put_back(&mut self, saved: &Saved) {
        saved.registers.iter().for_each(|(register, word)| self.set(*register, *word));
        self.go_to(saved.at);
        self.steps_left = saved.steps_left;
    }

    /// Readies the loop at `start` for one round, with these items and nothing counted so far.
    pub fn begin_round(&mut self, each: &Each, start: usize, items: [Word; 2]) {
        for (list, item) in each.lists.iter().zip(items) {
            self.registers[*list as usize] = self.heap.make(Tag::List, [item]);
        }
        if let Some(list) = each.collects {
            self.registers[list as usize] = self.heap.make(Tag::List, []);
        }
        each.counts.iter().chain([&each.counter]).for_each(|count| self.set(*count, 0));
        self.set(each.bound, 1);
        self.go_to(start);
    }
}
