//! Numbers states in the order in which they are met, which keeps hashes out of results.

use std::hash::{BuildHasher, Hash};
use std::ops::Index;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

/// It keeps its hash, so that the table grows without fetching millions of states from memory.
#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    number: u32,
}

impl Slot {
    /// The table reads both ends of a word, whether that has 32 bits or 64.
    fn wide_hash(&self) -> u64 {
        u64::from(self.hash) << 32 | u64::from(self.hash)
    }
}

pub(super) struct States<S> {
    all: Vec<S>,
    slots: HashTable<Slot>,
}

impl<S: Eq + Hash> States<S> {
    pub(super) fn new(first: S) -> Self {
        let mut states = Self { all: vec![], slots: HashTable::new() };
        states.number(first);
        states
    }

    pub(super) fn find(&self, state: &S) -> Option<usize> {
        let it = Slot { hash: FxBuildHasher.hash_one(state) as u32, number: 0 };
        let is_it = |old: &Slot| old.hash == it.hash && self.all[old.number as usize] == *state;
        self.slots.find(it.wide_hash(), is_it).map(|old| old.number as usize)
    }

    /// Its number, and whether it is new.
    pub(super) fn number(&mut self, state: S) -> (usize, bool) {
        let new =
            Slot { hash: FxBuildHasher.hash_one(&state) as u32, number: self.all.len() as u32 };
        let is_it = |old: &Slot| old.hash == new.hash && self.all[old.number as usize] == state;
        match self.slots.entry(new.wide_hash(), is_it, Slot::wide_hash) {
            Entry::Occupied(old) => (old.get().number as usize, false),
            Entry::Vacant(place) => {
                place.insert(new);
                self.all.push(state);
                (new.number as usize, true)
            }
        }
    }
}

impl<S> Index<usize> for States<S> {
    type Output = S;

    fn index(&self, number: usize) -> &S {
        &self.all[number]
    }
}
