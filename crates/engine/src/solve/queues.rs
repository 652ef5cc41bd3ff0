//! Probability that waits at nodes, in order of arrival.

use std::collections::VecDeque;

use super::graph::{Edge, START, Via};

/// By `Via`: what is still in this turn, what goes on to the next, and what has ended.
pub(super) struct MassQueues {
    masses: Vec<[f64; 3]>,
    queues: [VecDeque<u32>; 3],
}

impl MassQueues {
    /// With everything at the start.
    pub(super) fn new() -> Self {
        Self {
            masses: vec![[1.0, 0.0, 0.0]],
            queues: [[START as u32].into(), [].into(), [].into()],
        }
    }

    pub(super) fn grow(&mut self, nodes: usize) {
        self.masses.resize(nodes, [0.0; 3]);
    }

    /// Most of a solve is spent here. Out of line, it keeps its few values in registers.
    #[inline(never)]
    pub(super) fn share(&mut self, mass: f64, edges: &[Edge]) {
        let masses = &mut self.masses[..];
        for edge in edges {
            let there = &mut masses[edge.to()][edge.via as usize];
            let was = *there;
            *there = was + mass * edge.p;
            if was == 0.0 {
                self.queues[edge.via as usize].push_back(edge.to() as u32);
            }
        }
    }

    #[inline]
    pub(super) fn peek(&self, via: Via) -> Option<(usize, f64)> {
        let node = *self.queues[via as usize].front()? as usize;
        Some((node, self.masses[node][via as usize]))
    }

    pub(super) fn all(&self, via: Via) -> impl Iterator<Item = (usize, f64)> {
        let nodes = self.queues[via as usize].iter().map(|node| *node as usize);
        nodes.map(move |node| (node, self.masses[node][via as usize]))
    }

    #[inline]
    pub(super) fn pop(&mut self, via: Via) -> Option<(usize, f64)> {
        let node = self.queues[via as usize].pop_front()? as usize;
        Some((node, std::mem::take(&mut self.masses[node][via as usize])))
    }

    /// Empties the next turn's queue into another, which must be empty.
    pub(super) fn end_turn(&mut self, into: Via) {
        let (from, into) = (Via::NextTurn as usize, into as usize);
        self.queues.swap(from, into);
        for node in &self.queues[into] {
            let masses = &mut self.masses[*node as usize];
            masses[into] += std::mem::take(&mut masses[from]);
        }
    }
}
