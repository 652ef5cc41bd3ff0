//! Makes programs, and steers them towards the positions that no compared program has had yet.

use std::collections::{BTreeMap, BTreeSet};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::grammar::*;
use super::oracle::{Verdict, enumerate};
use super::statements::{PRELUDE, TRACKED, WATCHES, WITH_POOLS};

/// Keeps the ways for the dice to fall few enough to list.
const MOST_ROLLS: u32 = 4;
const DEPTH: u32 = 4;
/// About how many constructs with holes one statement has.
const SIZE: u32 = 5;

pub(crate) struct Program {
    pub(crate) text: String,
    pub(crate) verdict: Verdict,
    positions: BTreeSet<Position>,
}

pub(crate) struct Generator {
    rng: Xoshiro256PlusPlus,
    /// By the outer construct and its hole.
    missing: BTreeMap<(usize, usize), BTreeSet<usize>>,
    missing_within: Vec<usize>,
    rolls_left: u32,
    size_left: u32,
    has_pools: bool,
}

fn fitting(hole: Hole, around: Needs) -> impl Iterator<Item = usize> {
    let fits = move |at: &usize| {
        CONSTRUCTS[*at].kind == hole.kind && CONSTRUCTS[*at].needs & !hole.allows(around) == 0
    };
    (0..CONSTRUCTS.len()).filter(fits)
}

fn around_a_program(construct: &Construct) -> Needs {
    ROLLS | ACTS | construct.needs
}

impl Generator {
    pub(crate) fn new(seed: u64) -> Self {
        let (mut missing, mut missing_within) = (BTreeMap::new(), vec![0; CONSTRUCTS.len()]);
        for (outer, construct) in CONSTRUCTS.iter().enumerate() {
            let around = if construct.kind == Kind::Program {
                around_a_program(construct)
            } else {
                Needs::MAX
            };
            for (nth, hole) in construct.holes.iter().enumerate() {
                let inner = BTreeSet::from_iter(fitting(*hole, around));
                missing_within[outer] += inner.len();
                missing.insert((outer, nth), inner);
            }
        }
        Self {
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            missing,
            missing_within,
            rolls_left: 0,
            size_left: 0,
            has_pools: false,
        }
    }

    /// Each position that has not come up, in words.
    pub(crate) fn missing(&self) -> Vec<String> {
        let each = self.missing.iter().flat_map(|(&(outer, hole), inner)| {
            inner.iter().map(move |inner| {
                format!(
                    "{:?} in hole {} of {:?}",
                    CONSTRUCTS[*inner].text,
                    hole + 1,
                    CONSTRUCTS[outer].text
                )
            })
        });
        each.collect()
    }

    /// Call it once the program has been compared with the oracle's verdict.
    pub(crate) fn count(&mut self, program: &Program) {
        for &(outer, hole, inner) in &program.positions {
            if self.missing.get_mut(&(outer, hole)).is_some_and(|missing| missing.remove(&inner)) {
                self.missing_within[outer] -= 1;
            }
        }
    }

    pub(crate) fn program(&mut self) -> Program {
        let roots = (0..CONSTRUCTS.len()).filter(|at| CONSTRUCTS[*at].kind == Kind::Program);
        let root = self.choose(roots.map(|at| (at, 1)).collect());
        self.has_pools = CONSTRUCTS[root].text == WITH_POOLS;
        self.rolls_left = if self.has_pools { 1 } else { MOST_ROLLS };
        let tree =
            self.node((root, usize::MAX, root), around_a_program(&CONSTRUCTS[root]), DEPTH + 1);
        let watches =
            Vec::from_iter(WATCHES.iter().filter(|_| !self.rng.next_u32().is_multiple_of(3)));
        let mut functions = String::new();
        let body = tree.write(&mut functions, &mut 0);
        let mut text = format!("{PRELUDE}{body}\n{functions}");
        text.extend(watches.iter().map(|(key, value, _)| format!("measure {key} = {value}\n")));
        let turns =
            ["turns"].into_iter().chain(TRACKED).filter(|_| CONSTRUCTS[root].needs == TURNS);
        let watched = Vec::from_iter(watches.iter().map(|watch| watch.0).chain(turns).chain(["m"]));
        let (verdict, positions) = enumerate(&tree, &watched);
        Program { text, verdict, positions }
    }

    fn choose(&mut self, weighted: Vec<(usize, usize)>) -> usize {
        let mut left =
            self.rng.next_u32() as usize % weighted.iter().map(|(_, weight)| weight).sum::<usize>();
        let reaches = |(_, weight): &(usize, usize)| {
            left.checked_sub(*weight).map(|rest| left = rest).is_none()
        };
        weighted.into_iter().find(reaches).unwrap().0
    }

    fn node(&mut self, position: Position, around: Needs, depth: u32) -> Node {
        let (outer, construct) = (position.2, &CONSTRUCTS[position.2]);
        // The holes are filled in a random order, so that the first does not use up the size.
        let mut order = Vec::from_iter(0..construct.holes.len());
        order.sort_by_cached_key(|_| self.rng.next_u32());
        let mut parts = vec![];
        for nth in order {
            let hole = construct.holes[nth];
            if construct.kind == Kind::Program {
                self.size_left = SIZE;
            }
            let may_grow = depth > 1 && self.size_left > 0;
            let around = if self.rolls_left == 0 { around & !ROLLS } else { around };
            let weight = |inner: usize| match self.missing[&(outer, nth)].contains(&inner) {
                true => 2000,
                false if self.has_pools && ["hand", "spare"].contains(&CONSTRUCTS[inner].text) => {
                    30
                }
                false if self.has_pools && CONSTRUCTS[inner].text.contains("$l") => 6,
                false if CONSTRUCTS[inner].holes.is_empty() => 3,
                false => 2 + 20 * self.missing_within[inner].min(10),
            };
            let options = fitting(hole, around)
                .filter(|inner| may_grow || CONSTRUCTS[*inner].holes.is_empty());
            let inner = self.choose(options.map(|inner| (inner, weight(inner))).collect());
            self.rolls_left -= u32::from(CONSTRUCTS[inner].needs & ROLLS != 0);
            self.size_left -= u32::from(!CONSTRUCTS[inner].holes.is_empty());
            parts.push(self.node((outer, nth, inner), hole.allows(around), depth - 1));
        }
        parts.sort_by_key(|part| part.position.1);
        Node { position, parts }
    }
}

impl Program {
    /// The same with a choice in place of each `pick`, so that random play has the same verdict.
    pub(crate) fn with_choices(&self) -> String {
        format!("{}aim most m\n", self.text.replace("pick(", "choose("))
    }
}
