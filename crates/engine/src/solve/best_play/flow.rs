//! Moves probability through an arena under a policy, a turn at a time.

use sandtable_report::Failure;

use super::arena::{Arena, Kind, Part, START};
use super::elimination::Chain;
use crate::Fault;
use crate::solve::Budget;

/// When no more than this goes on to the next turn, it is left unfollowed.
const LEAST_MASS: f64 = 1e-17;
/// And so is less than this at one node, as a turn begins.
const FAINT: f64 = 1e-25;

/// What becomes of some probability at a node.
#[derive(Clone, Copy)]
pub(super) enum Visit {
    Ends,
    /// The turn is over, and so is the trial if that was its last.
    EndsTheTurn,
    /// This option is taken, or one at random. If it is `STUCK`, the trial never gets further.
    Chooses(u16),
}

pub(super) type Visitor<'a> = &'a mut dyn FnMut(Visit, usize, f64) -> Result<(), Failure>;

pub(super) struct Flow<'a> {
    arena: &'a Arena,
    masses: Vec<f64>,
    pub(super) unresolved: f64,
    /// The mean number of nodes that a trial has passed.
    pub(super) steps: f64,
}

impl<'a> Flow<'a> {
    pub(super) fn new(arena: &'a Arena) -> Self {
        let mut masses = vec![0.0; arena.nodes.len()];
        masses[START] = 1.0;
        Self { arena, masses, unresolved: 0.0, steps: 0.0 }
    }

    /// Returns whether another turn is worth following.
    pub(super) async fn turn(
        &mut self,
        picks: &[u16],
        is_last: bool,
        visit: Visitor<'_>,
        budget: &mut Budget,
    ) -> Result<bool, Failure> {
        let arena = self.arena;
        let beginnings = Vec::from_iter(arena.turns.clone().map(|node| self.take(node)));
        for (node, mass) in beginnings.into_iter().enumerate().filter(|(_, mass)| *mass > 0.0) {
            if mass < FAINT {
                self.unresolved += mass;
            } else {
                self.pass(node, 0, mass, visit)?;
            }
        }
        for part in arena.parts.iter().rev() {
            if part.is_cyclic {
                self.drain(part, picks, visit, budget).await?;
            } else {
                for node in part.nodes.clone().rev() {
                    let mass = self.take(node);
                    if mass > 0.0 {
                        self.pass(node, picks[node], mass, visit)?;
                        budget.spend(8);
                    }
                }
            }
            budget.spend(part.nodes.len());
            budget.rest().await?;
        }
        self.unresolved += arena.unknowns.clone().fold(0.0, |sum, node| sum + self.take(node));
        for node in arena.ends.clone() {
            let mass = self.take(node);
            if mass > 0.0 {
                visit(Visit::Ends, node, mass)?;
                budget.spend(40);
            }
        }
        let mut going_on = 0.0;
        for node in arena.turns.clone().filter(|node| self.masses[*node] > 0.0) {
            visit(Visit::EndsTheTurn, node, self.masses[node])?;
            going_on += self.masses[node];
        }
        budget.spend(arena.ends.len() + 8 * arena.turns.len());
        if going_on <= LEAST_MASS && !is_last {
            self.unresolved += going_on;
        }
        Ok(going_on > LEAST_MASS && !is_last)
    }

    #[inline]
    fn take(&mut self, node: usize) -> f64 {
        std::mem::take(&mut self.masses[node])
    }

    #[inline]
    fn pass(&mut self, node: usize, pick: u16, mass: f64, visit: Visitor) -> Result<(), Failure> {
        self.steps += mass;
        let (rows, share) = self.arena.taken(node, pick);
        for row in rows {
            self.arena.edges(row).for_each(|(to, p)| self.masses[to] += mass * share * p);
        }
        if let Kind::Choice(_) = self.arena.nodes[node].kind {
            visit(Visit::Chooses(pick), node, mass)
        } else {
            Ok(())
        }
    }

    /// Takes all the probability out of a cycle at once.
    async fn drain(
        &mut self,
        part: &Part,
        picks: &[u16],
        visit: Visitor<'_>,
        budget: &mut Budget,
    ) -> Result<(), Failure> {
        if self.masses[part.nodes.clone()].iter().all(|mass| *mass == 0.0) {
            return Ok(());
        }
        let chain = Chain::new(self.arena, part, picks, 0, budget).await?;
        let visits = chain.visits(self.masses[part.nodes.clone()].to_vec());
        // A trap with a choice in it has that marked `STUCK`, so any that is left is the rules' own.

        if chain.traps().any(|at| visits[at] > 0.0) {
            return Err(Fault::endless().failure(None));
        }
        for (node, visits) in part.nodes.clone().zip(visits).filter(|(_, visits)| *visits > 0.0) {
            self.pass(node, picks[node], visits, visit)?;
        }
        self.masses[part.nodes.clone()].fill(0.0);
        Ok(())
    }
}
