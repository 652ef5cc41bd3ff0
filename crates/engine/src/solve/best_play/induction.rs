//! Backward induction over the turns that are left.
//!
//! One more turn moves no value further than the last did. So once the largest move, times the turns
//! still to go, is tiny, that bounds what all those turns could add, and they need not be worked out.

use std::ops::Range;

use sandtable_report::Failure;

use super::arena::Arena;
use super::cycles::{self, Layer};
use super::{BEST, Payoff, TIE};
use crate::rules::Shape;
use crate::solve::{Budget, check_memory};
use crate::task::note_progress;

/// One game, with a way of picking an option at each node.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub(super) arena: &'a Arena,
    pub(super) shape: Shape,
    pub(super) payoff: &'a Payoff,
    pub(super) orders: &'a [u16],
    /// What a position that was not followed is taken to pay.
    pub(super) unknown: f64,
}

pub(super) struct Induction {
    /// For each number of turns left, from 0 to `depth`: the values of the nodes at which a turn begins.
    table: Vec<f64>,
    pub(super) depth: u32,
    pub(super) value: f64,
    /// How far the turns past `depth` could move it, with the rounding of those before.
    pub(super) error: f64,
}

impl Induction {
    pub(super) fn with_turns_left(&self, turns: u32) -> &[f64] {
        let width = self.table.len() / (self.depth as usize + 1);
        &self.table[turns.min(self.depth) as usize * width..][..width]
    }
}

impl Problem<'_> {
    pub(super) fn layer(self) -> Layer {
        let mut values = vec![self.unknown; self.arena.nodes.len()];
        values[..self.arena.payoffs.len()].copy_from_slice(&self.arena.payoffs);
        let picks =
            self.orders.iter().map(|order| if *order == BEST { 0 } else { *order }).collect();
        Layer { values, picks, is_best: vec![false; self.arena.rows.len()] }
    }

    /// Works out one turn, from the values of the next one's beginnings.
    pub(super) async fn sweep(
        self,
        next: &[f64],
        layer: &mut Layer,
        budget: &mut Budget,
    ) -> Result<(), Failure> {
        let Self { arena, orders, payoff, .. } = self;
        layer.values[arena.turns.clone()].copy_from_slice(next);
        budget.spend(8 * arena.turns.len());
        for part in &arena.parts {
            if part.is_cyclic {
                cycles::solve(arena, part, (orders, payoff.stall), layer, budget).await?;
            } else {
                self.back_up(part.nodes.clone(), &mut layer.values);
                budget.spend(arena.cost(part));
            }
            budget.rest().await?;
        }
        budget.rest().await
    }

    /// Most of the induction's time is spent here.
    #[inline(never)]
    fn back_up(self, nodes: Range<usize>, values: &mut [f64]) {
        let arena = self.arena;
        for node in nodes {
            values[node] = match self.orders[node] {
                BEST => {
                    let (sign, mut best) = (arena.sign(node), f64::NEG_INFINITY);
                    for row in arena.rows(node) {
                        let gain = sign * arena.worth(row, values);
                        best = if gain > best { gain } else { best };
                    }
                    sign * best
                }
                pick => {
                    let (rows, share) = arena.taken(node, pick);
                    share * rows.fold(0.0, |sum, row| sum + arena.worth(row, values))
                }
            };
        }
    }

    /// After a sweep. The rows within cycles are marked already.
    pub(super) fn mark_the_best(self, Layer { values, is_best, .. }: &mut Layer) {
        let arena = self.arena;
        let members =
            arena.parts.iter().filter(|part| !part.is_cyclic).flat_map(|part| part.nodes.clone());
        for node in members.filter(|node| self.orders[*node] == BEST) {
            let tie = TIE * values[node].abs().max(1.0);
            arena.rows(node).for_each(|row| {
                is_best[row] = (arena.worth(row, values) - values[node]).abs() <= tie
            });
        }
    }

    /// `doing` is for a visitor who waits.
    pub(super) async fn solve(
        self,
        doing: &'static str,
        budget: &mut Budget,
    ) -> Result<Induction, Failure> {
        let (arena, last_turn) = (self.arena, self.shape.last_turn());
        let (mut layer, width) = (self.layer(), arena.turns.len());
        let (mut table, mut depth) = (arena.payoffs[arena.turns.clone()].to_vec(), 0);
        loop {
            depth += 1;
            note_progress(doing, depth as usize);
            self.sweep(&table[table.len() - width..], &mut layer, budget).await?;
            let (mut moved, mut largest) = (0.0_f64, 0.0_f64);
            for node in arena.turns.clone() {
                let before = layer.values[node];
                let value = arena
                    .rows(node)
                    .next()
                    .map_or(before, |row| self.payoff.per_turn + arena.worth(row, &layer.values));
                (moved, largest) = (moved.max((value - before).abs()), largest.max(value.abs()));
                table.push(value);
            }
            check_memory(arena.bytes() + size_of_val(&table[..]), self.shape)?;
            let (value, left) = (table[table.len() - width], f64::from(last_turn - depth));
            let size = value.abs().max(1.0);
            // It must also move by less than a tie. Rounding may keep it from ever standing still.
            let has_settled = moved * left.max(100.0) <= 1e-11 * (size / 10.0).max(1.0)
                || (moved <= 1e-15 * largest && moved * left <= 2e-10 * size);
            if has_settled || depth == last_turn {
                return Ok(Induction {
                    table,
                    depth,
                    value,
                    error: moved * left + f64::from(depth) * f64::EPSILON * size,
                });
            }
        }
    }
}
