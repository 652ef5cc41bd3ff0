//! The states met so far, and where one step leads from each. A state is expanded only once.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use sandtable_report::Failure;

use super::enumerator::Enumerator;
use super::states::States;
use super::witness::Witness;
use super::{Budget, Solvable, check_memory, check_states, too_big};
use crate::rules::Shape;
use crate::{Fault, Step};

/// A branch is played and hashed, which costs about this many additions.
pub(super) const STEPS_A_BRANCH: usize = 8;
/// The hash table's slot, and the masses and queues of whoever walks the graph.
const BYTES_A_NODE: usize = 48;

pub(super) const START: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Via {
    SameTurn,
    NextTurn,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    to: u32,
    pub(super) via: Via,
    pub(super) p: f64,
}

impl Edge {
    pub(super) fn to(self) -> usize {
        self.to as usize
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// Its edges, once it is expanded.
    edges: Option<(u32, u32)>,
    /// The chance of the branches that were too unlikely to follow.
    skipped: f64,
    /// The latest edge that leads here, so that branches to one place share an edge.
    latest_edge: u32,
}

pub(super) enum Expansion {
    Done,
    Paused,
    /// The branch just played failed.
    Failed(Fault),
}

pub(super) struct Graph<R: Solvable> {
    pub(super) rules: Arc<R>,
    pub(super) shape: Shape,
    /// Each with its outcome, if the trial has ended.
    states: States<(R::State, Option<u32>)>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The node that is being expanded or was last, and where its edges begin.
    expanding: usize,
    first_new_edge: usize,
    heap_bytes: usize,
    enumerator: Enumerator,
}

impl<R: Solvable> Graph<R> {
    pub(super) fn new(rules: Arc<R>, shape: Shape) -> Self {
        let states = States::new((rules.start(), None));
        let (nodes, (edges, enumerator)) = (vec![Node::default()], Default::default());
        Self {
            rules,
            shape,
            states,
            nodes,
            edges,
            expanding: START,
            first_new_edge: 0,
            heap_bytes: 0,
            enumerator,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn state(&self, node: usize) -> &R::State {
        &self.states[node].0
    }

    pub(super) fn outcome(&self, node: usize) -> Option<usize> {
        self.states[node].1.map(|outcome| outcome as usize)
    }

    /// `None` until the node is expanded.
    pub(super) fn edges(&self, node: usize) -> Option<&[Edge]> {
        self.nodes[node].edges.map(|(start, end)| &self.edges[start as usize..end as usize])
    }

    pub(super) fn skipped(&self, node: usize) -> f64 {
        self.nodes[node].skipped
    }

    /// Walks the branches of one step. After a pause it must be called for the same node.
    pub(super) fn expand(
        &mut self,
        node: usize,
        budget: &mut Budget,
    ) -> Result<Expansion, Failure> {
        self.expanding = node;
        loop {
            let (key, via) = match self.branch(node) {
                _ if self.enumerator.overwhelmed => {
                    let line = self.rules.line(self.state(node));
                    let place = line.map(|line| format!(", on line {line},")).unwrap_or_default();
                    let advice = line.map_or("", |line| self.rules.advice(line));
                    return Err(too_big(&format!("one roll{place} has too many dice{advice}")));
                }
                Ok(branch) => branch,
                Err(fault) => return Ok(Expansion::Failed(fault)),
            };
            let to = self.intern(key);
            self.link(Edge { to: to as u32, via, p: self.enumerator.chance() });
            self.check_size()?;
            budget.spend(STEPS_A_BRANCH + std::mem::take(&mut self.enumerator.work) as usize);
            if !self.enumerator.turn() {
                self.close(node)?;
                return Ok(Expansion::Done);
            }
            if budget.must_pause() {
                return Ok(Expansion::Paused);
            }
        }
    }

    #[expect(clippy::type_complexity, reason = "the pair is the key of `states`")]
    fn branch(&mut self, node: usize) -> Result<((R::State, Option<u32>), Via), Fault> {
        let mut state = self.state(node).clone();
        Ok(match self.rules.step(&mut state, &mut self.enumerator)? {
            Step::Continue => ((state, None), Via::SameTurn),
            Step::NextTurn => ((state, None), Via::NextTurn),
            Step::Choose(_) => return Err(Fault::aimless()),
            Step::End(outcome) => {
                ((state, Some(self.shape.check_outcome(outcome)? as u32)), Via::End)
            }
        })
    }

    fn intern(&mut self, key: (R::State, Option<u32>)) -> usize {
        let (node, is_new) = self.states.number(key);
        if is_new {
            self.nodes.push(Node::default());
            self.heap_bytes += self.rules.heap_bytes(self.state(node));
        }
        node
    }

    fn link(&mut self, edge: Edge) {
        let latest = &mut self.nodes[edge.to()].latest_edge;
        let is_ours = *latest as usize >= self.first_new_edge;
        match self.edges.get_mut(*latest as usize) {
            Some(same) if is_ours && (same.to, same.via) == (edge.to, edge.via) => same.p += edge.p,
            _ => {
                *latest = self.edges.len() as u32;
                self.edges.push(edge);
            }
        }
    }

    /// A step that comes straight back, as a re-roll does, is the same as its other branches.
    fn close(&mut self, node: usize) -> Result<(), Failure> {
        let start = self.first_new_edge;
        let mut skipped = std::mem::take(&mut self.enumerator.skipped);
        let loops = |edge: &Edge| edge.to() == node && edge.via == Via::SameTurn;
        if self.edges[start..].iter().any(loops) {
            let others: Vec<_> = self.edges.drain(start..).filter(|edge| !loops(edge)).collect();
            if others.is_empty() {
                return Err(self.endless(&[node]).failure(None));
            }
            let total = others.iter().map(|edge| edge.p).sum::<f64>() + skipped;
            self.edges.extend(others.into_iter().map(|edge| Edge { p: edge.p / total, ..edge }));
            skipped /= total;
        }
        self.first_new_edge = self.edges.len();
        self.nodes[node].edges = Some((start as u32, self.edges.len() as u32));
        self.nodes[node].skipped = skipped;
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        let node = size_of::<(R::State, Option<u32>)>() + size_of::<Node>() + BYTES_A_NODE;
        self.len() * node + self.edges.len() * size_of::<Edge>() + self.heap_bytes
    }

    fn check_size(&self) -> Result<(), Failure> {
        check_states(self.len())?;
        check_memory(self.bytes(), self.shape)
    }

    /// The fault, if every path from here stays within the turn for good.
    pub(super) fn trap(&self, node: usize) -> Option<Fault> {
        let (mut seen, mut next) = (IndexSet::<_, FxBuildHasher>::from_iter([node]), 0);
        while let Some(&node) = seen.get_index(next) {
            let edges = self
                .edges(node)
                .filter(|edges| edges.iter().all(|edge| edge.via == Via::SameTurn))?;
            seen.extend(edges.iter().map(|edge| edge.to()));
            next += 1;
        }
        Some(self.endless(&Vec::from_iter(seen)))
    }

    fn endless(&self, nodes: &[usize]) -> Fault {
        let states = Vec::from_iter(nodes.iter().map(|node| self.state(*node)));
        self.rules.endless(&states).unwrap_or_else(Fault::endless)
    }

    /// Adds to a limit's name the line whose roll has the most branches, where the rules have lines.
    pub(super) fn blame(&self, failure: Failure) -> Failure {
        const SAMPLE: usize = 2000;
        let Failure::TooBig(why) = &failure else { return failure };
        let mut branches = vec![];
        let done = (0..self.len())
            .rev()
            .filter_map(|node| Some((node, self.edges(node)?.len())))
            .take(SAMPLE);
        for (node, edges) in done.chain([(self.expanding, self.edges.len() - self.first_new_edge)])
        {
            if let Some(line) = self.rules.line(self.state(node)) {
                branches.resize(branches.len().max(line as usize + 1), 0);
                branches[line as usize] += edges;
            }
        }
        let line = (0..).zip(branches).max_by_key(|(_, count)| *count).map(|(line, _)| line);
        match line
            .or_else(|| self.rules.line(self.state(START)))
            .filter(|_| !why.contains("on line"))
        {
            Some(line) => {
                let advice = self.rules.advice(line);
                too_big(&format!(
                    "{why}, and the roll on line {line} makes the most states{advice}"
                ))
            }
            None => failure,
        }
    }

    /// For each outcome, whether any path could lead to it. `None` unless every path is known.
    pub(super) fn reachable_outcomes(&self) -> Option<Vec<bool>> {
        let mut reachable = vec![false; self.shape.outcomes];
        for (node, Node { edges, skipped, .. }) in self.nodes.iter().enumerate() {
            match self.outcome(node) {
                Some(outcome) => reachable[outcome] = true,
                None if edges.is_none() || *skipped > 0.0 => return None,
                None => {}
            }
        }
        Some(reachable)
    }

    /// What each call returned in the branch at which an expansion failed.
    pub(super) fn failed_branch(&self) -> Vec<u64> {
        self.enumerator.results()
    }

    /// What each call must return for a step to lead from one node to another.
    pub(super) fn branch_between(&mut self, from: usize, to: usize, via: Via) -> Vec<u64> {
        self.enumerator.reset();
        loop {
            self.enumerator.work = 0;
            let arrives =
                self.branch(from).is_ok_and(|(key, v)| v == via && key == self.states[to]);
            if arrives || !self.enumerator.turn() {
                return self.enumerator.results();
            }
        }
    }

    /// Plays one step so that the witness writes down its dice.
    pub(super) fn act_out(&self, from: usize, results: Vec<u64>, witness: &mut Witness) {
        witness.results = results.into_iter();
        // How the step ends is known already.
        let _ = self.rules.step(&mut self.state(from).clone(), witness);
    }
}
