//! Moves probability through the graph, a turn at a time.

use std::sync::Arc;
use std::task::Poll;

use sandtable_report::{Failure, Solution};

use super::graph::{Expansion, Graph, Via};
use super::ledger::Ledger;
use super::queues::MassQueues;
use super::{Budget, MAX_UNRESOLVED, Solvable};
use crate::Task;

use crate::rules::Shape;

/// A turn that has taken this many visits is checked for a trap, and again at each doubling.
const LONG_TURN: u64 = 1 << 12;

pub(crate) fn solve<R: Solvable>(rules: Arc<R>, shape: Shape) -> Task<Solution> {
    let mut flow = Flow {
        graph: Graph::new(rules, shape),
        budget: Budget::new(shape),
        turn: 1,
        visits: 0,
        queues: MassQueues::new(),
        dropped: 0.0,
        ledger: Ledger::new(shape),
    };
    Task::in_slices(move |steps| flow.advance(steps).map_err(|failure| flow.graph.blame(failure)))
}

struct Flow<R: Solvable> {
    graph: Graph<R>,
    budget: Budget,
    turn: u32,
    /// Within this turn.
    visits: u64,
    queues: MassQueues,
    /// How many masses have been left unfollowed.
    dropped: f64,
    ledger: Ledger,
}

impl<R: Solvable> Flow<R> {
    fn advance(&mut self, steps: u32) -> Result<Poll<Solution>, Failure> {
        self.budget.allow(steps)?;
        while !self.budget.must_pause() {
            if let Some((node, mass)) = self.queues.peek(Via::SameTurn) {
                self.visit(node, mass)?;
            } else if let Some((node, mass)) = self.queues.pop(Via::End) {
                self.count(node, mass)?;
            } else if self.queues.peek(Via::NextTurn).is_none() {
                return self.conclude().map(Poll::Ready);
            } else if self.turn < self.graph.shape.last_turn() {
                self.track();
                self.queues.end_turn(Via::SameTurn);
                (self.turn, self.visits) = (self.turn + 1, 0);
            } else {
                self.queues.end_turn(Via::End);
            }
        }
        Ok(Poll::Pending)
    }

    /// The k-th mass dropped may be 1/k² small, so that no number of them passes half the limit.
    fn is_negligible(&self, mass: f64) -> bool {
        const HEAD_START: f64 = 2048.0;
        let k = HEAD_START + self.dropped + 1.0;
        mass * k * k < MAX_UNRESOLVED / 2.0 * HEAD_START
    }

    fn visit(&mut self, node: usize, mass: f64) -> Result<(), Failure> {
        if self.is_negligible(mass) {
            self.queues.pop(Via::SameTurn);
            self.ledger.unresolved += mass;
            self.dropped += 1.0;
            self.budget.spend(1);
            return Ok(());
        }
        let Some(edges) = self.graph.edges(node) else {
            match self.graph.expand(node, &mut self.budget)? {
                Expansion::Failed(fault) => return Err(fault.failure(None)),
                Expansion::Done => self.queues.grow(self.graph.len()),
                Expansion::Paused => {}
            }
            return Ok(());
        };
        self.queues.pop(Via::SameTurn);
        self.queues.share(mass, edges);
        self.ledger.unresolved += mass * self.graph.skipped(node);
        self.budget.spend(edges.len() + 1);
        self.visits += 1;
        if self.visits >= LONG_TURN
            && self.visits.is_power_of_two()
            && let Some(fault) = self.graph.trap(node)
        {
            return Err(fault.failure(None));
        }
        Ok(())
    }

    /// A node with no outcome is counted only at the turn limit.
    fn count(&mut self, node: usize, mass: f64) -> Result<(), Failure> {
        let Graph { rules, shape, .. } = &self.graph;
        let outcome = self.graph.outcome(node).map_or_else(|| shape.unfinished(), Ok);
        let ending = (outcome.map_err(|fault| fault.failure(None))?, self.turn);
        self.budget.spend(shape.measures + 1);
        self.ledger.count(&**rules, self.graph.state(node), ending, mass)
    }

    /// Counts the trials that go on past this turn.
    fn track(&mut self) {
        if !self.graph.rules.has_tracks() {
            return;
        }
        for (node, mass) in self.queues.all(Via::NextTurn) {
            self.ledger.track(&*self.graph.rules, self.graph.state(node), self.turn, mass);
            self.budget.spend(16);
        }
    }

    fn conclude(&mut self) -> Result<Solution, Failure> {
        let reachable = self.graph.reachable_outcomes();
        let unfinished = self.graph.shape.unfinished().ok();
        self.ledger.close(&|outcome| {
            Some(outcome) != unfinished && reachable.as_ref().is_some_and(|r| !r[outcome])
        })
    }
}
