//! Solves a Markov chain with cycles by eliminating its states one by one.
//!
//! As in the method of Grassmann, Taksar and Heyman it never subtracts, so a slow chain loses no digits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use sandtable_report::Failure;

use super::STUCK;
use super::arena::{Arena, Part};
use crate::solve::{Budget, too_big};

/// With 16 bytes to each, this is about 50 MB.
const MAX_ENTRIES: usize = 3_000_000;

type Entries = Vec<(usize, f64)>;

struct Pivot {
    state: usize,
    /// The chance that it leads anywhere but back to itself. It is 0 where the chain never gets out.
    leaves: f64,
    /// To the states that were eliminated later, and from them. The second are divided by `leaves`.
    to: Entries,
    from: Entries,
}

/// One part of an arena, with an option picked at each node. Its states are the part's members.
pub(super) struct Chain {
    pivots: Vec<Pivot>,
    /// By state: the chance that its next step leaves the part.
    pub(super) exits: Vec<f64>,
}

impl Chain {
    /// `last` is eliminated last.
    pub(super) async fn new(
        arena: &Arena,
        part: &Part,
        picks: &[u16],
        last: usize,
        budget: &mut Budget,
    ) -> Result<Self, Failure> {
        let size = part.nodes.len();
        let (mut rows, mut sources) = (vec![Entries::new(); size], vec![vec![]; size]);
        let mut exits = vec![0.0; size];
        for (state, node) in part.nodes.clone().enumerate() {
            exits[state] = f64::from(picks[node] == STUCK);
            for (to, p) in arena.moves(node, picks[node]) {
                match part.place(to) {
                    Some(to) => add(&mut rows[state], to, p, || sources[to].push(state)),
                    None => exits[state] += p,
                }
            }
        }
        budget.spend(8 * arena.cost(part) + 200);
        // The state that would add the fewest entries goes first, as in Markowitz's rule.
        let fill = |state: usize, rows: &[Entries], sources: &[Vec<usize>]| {
            Reverse((
                if state == last { usize::MAX } else { rows[state].len() * sources[state].len() },
                state,
            ))
        };
        let mut due = BinaryHeap::from_iter((0..size).map(|state| fill(state, &rows, &sources)));
        let (mut pivots, mut is_gone, mut escapes, mut entries) =
            (vec![], vec![false; size], exits.clone(), 0);
        while let Some(top @ Reverse((_, state))) = due.pop() {
            if is_gone[state] || top != fill(state, &rows, &sources) {
                continue;
            }
            is_gone[state] = true;
            let (mut to, mut from) = (std::mem::take(&mut rows[state]), vec![]);
            to.retain(|(other, _)| *other != state);
            let leaves = to.iter().fold(escapes[state], |sum, (_, p)| sum + p);
            to.iter().for_each(|(other, _)| sources[*other].retain(|it| *it != state));
            for source in std::mem::take(&mut sources[state]).into_iter().filter(|it| *it != state)
            {
                let row = &mut rows[source];
                let p = row.remove(row.partition_point(|(other, _)| *other < state)).1;
                let share = if leaves > 0.0 { p / leaves } else { p };
                escapes[source] += if leaves > 0.0 { share * escapes[state] } else { p };
                to.iter().for_each(|&(other, p)| {
                    add(row, other, share * p, || sources[other].push(source))
                });
                from.push((source, share));
            }
            due.extend(to.iter().chain(&from).map(|(other, _)| fill(*other, &rows, &sources)));
            entries += to.len() + from.len();
            if entries + to.len() * from.len() > MAX_ENTRIES || due.len() > MAX_ENTRIES {
                return Err(too_big(
                    "too many of its positions lead back to each other within one turn",
                ));
            }
            budget.spend(8 * (to.len() + 4) * (from.len() + 4));
            pivots.push(Pivot { state, leaves, to, from });
            budget.rest().await?;
        }
        Ok(Self { pivots, exits })
    }

    /// For each state, the sum of `gains` over all the states visited from it on. A state that never
    /// gets out has `stuck`. With `stops`, the sum stops at the state that was eliminated last.
    pub(super) fn totals(&self, mut gains: Vec<f64>, stuck: f64, stops: bool) -> Vec<f64> {
        for Pivot { state, leaves, from, .. } in &self.pivots {
            if *leaves == 0.0 {
                gains[*state] = stuck;
            }
            from.iter().for_each(|(source, share)| gains[*source] += share * gains[*state]);
        }
        for (nth, Pivot { state, leaves, to, .. }) in self.pivots.iter().rev().enumerate() {
            if nth == 0 && stops {
                gains[*state] = 0.0;
            } else if *leaves > 0.0 {
                gains[*state] =
                    to.iter().fold(gains[*state], |sum, (other, p)| sum + p * gains[*other])
                        / leaves;
            }
        }
        gains
    }

    /// How often each state is visited, when these masses are put in.
    pub(super) fn visits(&self, mut masses: Vec<f64>) -> Vec<f64> {
        for Pivot { state, leaves, to, .. } in self.pivots.iter().filter(|it| it.leaves > 0.0) {
            masses[*state] /= leaves;
            to.iter().for_each(|(other, p)| masses[*other] += p * masses[*state]);
        }
        for Pivot { state, from, .. } in self.pivots.iter().rev() {
            masses[*state] = from
                .iter()
                .fold(masses[*state], |sum, (source, share)| sum + share * masses[*source]);
        }
        masses
    }

    /// A state of each class that is never left.
    pub(super) fn traps(&self) -> impl Iterator<Item = usize> {
        self.pivots.iter().filter(|it| it.leaves == 0.0).map(|it| it.state)
    }
}

/// Adds to an entry of a sorted row.
fn add(row: &mut Entries, to: usize, p: f64, when_new: impl FnOnce()) {
    match row.binary_search_by_key(&to, |(other, _)| *other) {
        Ok(at) => row[at].1 += p,
        Err(at) => {
            row.insert(at, (to, p));
            when_new();
        }
    }
}
