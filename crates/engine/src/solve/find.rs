//! Finds dice for an ending too rare to have been rolled: the likeliest of the shortest ways to it.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::task::Poll;

use sandtable_report::{DiceList, Failure};

use super::graph::{Expansion, Graph, START, Via};
use super::witness::Witness;
use super::{Budget, Solvable, check_memory};
use crate::Task;
use crate::rules::Shape;

/// A lead this much less likely than the turn's best is dropped. The search is tried with each in
/// turn, so that a common ending is met before exploding dice have filled the memory.
const FAINT: [f64; 7] = [1e-3, 1e-6, 1e-9, 1e-13, 1e-20, 1e-40, 1e-100];
const START_LEAD: Lead = Lead { p: 1.0, node: START as u32, via: Via::SameTurn, from: None };
/// Keeping the heap in order costs about this many additions.
const STEPS_A_LEAD: usize = 8;

pub(crate) enum Goal {
    Outcome(usize),
    /// A measure within a range, with this outcome or with any.
    Measure(usize, RangeInclusive<i64>, Option<usize>),
    Fault,
}

/// `None` if there is no way to the goal.
pub(crate) fn find<R: Solvable>(rules: Arc<R>, shape: Shape, goal: Goal) -> Task<Option<DiceList>> {
    let mut search = Search {
        graph: Graph::new(rules, shape),
        goal,
        budget: Budget::new(shape),
        turn: 1,
        pass: 0,
        has_dropped: false,
        leads: BinaryHeap::from([START_LEAD]),
        later: vec![],
        reached_in: vec![],
        trail: vec![],
    };
    Task::in_slices(move |steps| search.advance(steps))
}

#[derive(Clone, Copy, PartialEq)]
struct Lead {
    /// Relative to the best at the start of the turn, so that a long trial does not underflow.
    p: f64,
    node: u32,
    via: Via,
    /// The step before, in the trail.
    from: Option<u32>,
}

impl Eq for Lead {}

impl Ord for Lead {
    fn cmp(&self, other: &Self) -> Ordering {
        self.p.total_cmp(&other.p).then(other.node.cmp(&self.node)).then(other.from.cmp(&self.from))
    }
}

impl PartialOrd for Lead {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

struct Search<R: Solvable> {
    graph: Graph<R>,
    goal: Goal,
    budget: Budget,
    turn: u32,
    /// Which of `FAINT` is in use, and whether it has dropped a lead.
    pass: usize,
    has_dropped: bool,
    leads: BinaryHeap<Lead>,
    /// The leads into the next turn.
    later: Vec<Lead>,
    /// The latest turn in which each node was reached.
    reached_in: Vec<u32>,
    trail: Vec<Lead>,
}

impl<R: Solvable> Search<R> {
    fn advance(&mut self, steps: u32) -> Result<Poll<Option<DiceList>>, Failure> {
        self.budget.allow(steps)?;
        let leads = self.trail.len() + self.leads.len() + self.later.len();
        check_memory(self.graph.bytes() + leads * size_of::<Lead>(), self.graph.shape)?;
        while !self.budget.must_pause() {
            self.budget.spend(STEPS_A_LEAD);
            if let Some(lead) = self.leads.peek().copied() {
                if let Some(dice) = self.follow(lead)? {
                    return Ok(Poll::Ready(Some(dice)));
                }
            } else if self.later.is_empty() || self.turn == self.graph.shape.last_turn() {
                let found = self.unfinished();
                if found.is_some() || !self.has_dropped || self.pass + 1 == FAINT.len() {
                    return Ok(Poll::Ready(found));
                }
                (self.pass, self.has_dropped, self.turn) = (self.pass + 1, false, 1);
                (self.leads, self.later, self.reached_in, self.trail) =
                    (BinaryHeap::from([START_LEAD]), vec![], vec![], vec![]);
            } else {
                let best = self.later.iter().fold(0.0, |best, lead| lead.p.max(best));
                self.leads = self.later.drain(..).map(|l| Lead { p: l.p / best, ..l }).collect();
                self.turn += 1;
            }
        }
        Ok(Poll::Pending)
    }

    fn follow(&mut self, lead: Lead) -> Result<Option<DiceList>, Failure> {
        let node = lead.node as usize;
        self.reached_in.resize(self.graph.len(), 0);
        let wants_unfinished =
            matches!(self.goal, Goal::Outcome(o) if Ok(o) == self.graph.shape.unfinished());
        // A state met again in a later turn can lead to no new outcome, except by lasting longer.
        let once_will_do = matches!(self.goal, Goal::Outcome(_)) && !wants_unfinished;
        let is_known = self.reached_in[node] >= if once_will_do { 1 } else { self.turn };
        if is_known || lead.p < FAINT[self.pass] {
            self.has_dropped |= !is_known;
            self.leads.pop();
            return Ok(None);
        }
        let outcome = self.graph.outcome(node);
        if outcome.is_some_and(|outcome| self.is_goal(node, outcome)) {
            return Ok(Some(self.dice_to(lead).finish()));
        }
        if outcome.is_none() && self.graph.edges(node).is_none() {
            return match (self.graph.expand(node, &mut self.budget)?, &self.goal) {
                (Expansion::Failed(_), Goal::Fault) => Ok(Some(self.dice_to_fault(lead))),
                (Expansion::Failed(fault), _) => Err(fault.failure(None)),
                _ => Ok(None),
            };
        }
        self.leads.pop();
        self.reached_in[node] = self.turn;
        let Some(edges) = self.graph.edges(node) else { return Ok(None) };
        let from = Some(self.trail.len() as u32);
        self.trail.push(lead);
        // A state that can repeat itself lasts to the limit, so no other lead is needed.
        let repeats = edges.iter().any(|edge| (edge.to(), edge.via) == (node, Via::NextTurn));
        if wants_unfinished && repeats {
            self.leads.clear();
            self.later = vec![Lead { via: Via::NextTurn, from, ..lead }];
            return Ok(None);
        }
        for edge in edges {
            let next = Lead { p: lead.p * edge.p, node: edge.to() as u32, via: edge.via, from };
            if edge.via == Via::NextTurn { self.later.push(next) } else { self.leads.push(next) }
        }
        Ok(None)
    }

    fn unfinished(&mut self) -> Option<DiceList> {
        let outcome = self.graph.shape.unfinished().ok()?;
        let leads = self.later.iter().filter(|lead| self.is_goal(lead.node as usize, outcome));
        let best = *leads.max()?;
        Some(self.dice_to(best).finish())
    }

    fn is_goal(&self, node: usize, outcome: usize) -> bool {
        let measures = || {
            let mut values = vec![];
            self.graph
                .rules
                .measure(self.graph.state(node), self.turn, &mut values)
                .map(|()| values)
        };
        match &self.goal {
            Goal::Outcome(wanted) => outcome == *wanted,
            Goal::Measure(.., Some(wanted)) if outcome != *wanted => false,
            Goal::Measure(measure, range, _) => measures()
                .is_ok_and(|values| values.get(*measure).is_some_and(|v| range.contains(v))),
            Goal::Fault => measures().is_err(),
        }
    }

    fn dice_to(&mut self, lead: Lead) -> Witness {
        let before = |lead: &Lead| lead.from.map(|from| self.trail[from as usize]);
        let path: Vec<_> = std::iter::successors(Some(lead), before).collect();
        let mut witness = Witness::default();
        for pair in path.windows(2).rev() {
            let (to, from) = (pair[0], pair[1].node as usize);
            let results = self.graph.branch_between(from, to.node as usize, to.via);
            self.graph.act_out(from, results, &mut witness);
        }
        witness
    }

    fn dice_to_fault(&mut self, lead: Lead) -> DiceList {
        let last_step = self.graph.failed_branch();
        let mut witness = self.dice_to(lead);
        self.graph.act_out(lead.node as usize, last_step, &mut witness);
        witness.finish()
    }
}
