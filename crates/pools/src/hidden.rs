//! The hidden lists, and what is known of their dice. A state holds only their numbers.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use sandtable_engine::{Pool, Throw};
use sandtable_language::word::{Tag, UNSET, Word};
use sandtable_machine::{Heap, INPUT_HANDFUL, Machine, Register, Snapshot};

/// Keeping a view or a throw costs memory, which the solver's limit of steps then bounds.
const STEPS_A_THING: u32 = 600;
const STEPS_A_NUMBER: u32 = 40;

/// What a hidden list holds.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum View {
    /// With the pool that they are the groups of, if the items are `[size, face]`.
    Items(Pool, Option<Pool>),
    /// What `zip` gives.
    Pairs([Pool; 2]),
}

impl View {
    pub(crate) fn pools(&self) -> &[Pool] {
        match self {
            Self::Items(pool, _) => std::slice::from_ref(pool),
            Self::Pairs(pools) => pools,
        }
    }
}

/// What a loop goes through.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Items(Pool, Option<Pool>),
    /// With whether the pairs come last first.
    Pairs([Pool; 2], bool),
}

/// What all the rounds of a loop come to.
pub(crate) struct Rounds {
    /// For each count, what the rounds add to it.
    pub(crate) amounts: Vec<Pool>,
    pub(crate) collected: Option<[Word; 2]>,
}

pub struct Hidden {
    views: IndexSet<View, FxBuildHasher>,
    /// The first knows nothing.
    pub(crate) throws: IndexSet<Throw, FxBuildHasher>,
    /// The loops that have been tried, by what they went through and the values that they read.
    pub(crate) loops: FxHashMap<(Source, Snapshot), Option<Arc<Rounds>>>,
    /// A bit for the id of each handful that may still be read.
    pub in_use: u64,
    /// Steps that the solver has not been told of yet.
    pub work: u32,
}

impl Default for Hidden {
    fn default() -> Self {
        Self {
            views: IndexSet::default(),
            loops: FxHashMap::default(),
            throws: IndexSet::from_iter([Throw::default()]),
            in_use: 0,
            work: 0,
        }
    }
}

impl Hidden {
    /// A hidden list holds `UNSET`, which no other can, and then its view's number.
    pub(crate) fn view(&self, heap: &Heap, word: Word) -> Option<&View> {
        match (Tag::of(word) == Some(Tag::List)).then(|| heap.get(word))? {
            &[UNSET, number] => self.views.get_index(number as usize),
            _ => None,
        }
    }

    pub fn is_in(&self, machine: &Machine, registers: &[Register]) -> bool {
        registers.iter().any(|it| self.view(&machine.heap, machine.get(*it)).is_some())
    }

    /// What the list for a view holds.
    pub(crate) fn items_for(&mut self, view: View) -> [Word; 2] {
        let numbers = view.pools().iter().map(|pool| pool.values().len() as u32).sum::<u32>();
        let (number, is_new) = self.views.insert_full(view);
        self.spend(is_new, numbers);
        [UNSET, number as Word]
    }

    pub(crate) fn number_of(&mut self, throw: Throw) -> Word {
        let numbers = throw.size() as u32;
        let (number, is_new) = self.throws.insert_full(throw);
        self.spend(is_new, numbers);
        number as Word
    }

    pub(crate) fn spend(&mut self, is_new: bool, numbers: u32) {
        let steps = if is_new { STEPS_A_THING + STEPS_A_NUMBER * numbers } else { numbers };
        self.work = self.work.saturating_add(steps);
    }

    /// `None` if too many pools are in use.
    pub fn free_id(&self) -> Option<u32> {
        Some(self.in_use.trailing_ones()).filter(|id| *id < INPUT_HANDFUL)
    }

    /// The list for a pool that has just been rolled.
    pub fn list(&mut self, heap: &mut Heap, pool: Pool) -> Word {
        self.in_use |= pool.handfuls();
        heap.make(Tag::List, self.items_for(View::Items(pool, None)))
    }

    /// Forgets the dice that no list in these registers has, so that states can merge.
    pub fn keep_only(&mut self, machine: &mut Machine, known: Register, live: &[Register]) {
        let views = live.iter().filter_map(|it| self.view(&machine.heap, machine.get(*it)));
        let wanted = views.flat_map(View::pools).fold(0, |all, pool| all | pool.handfuls());
        let mut number = machine.get(known);
        let throw = &self.throws[number as usize];
        if throw.handfuls() & !wanted != 0 {
            number = self.number_of(throw.about(wanted));
            machine.set(known, number);
        }
        self.in_use = wanted | self.throws[number as usize].handfuls();
    }
}
