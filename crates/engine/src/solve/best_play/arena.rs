//! Every position of a game as a sparse matrix, with a row for each option.

use std::ops::Range;

use sandtable_scenario::{Play, Side};

use super::{BEST, RANDOM, STUCK};

pub(super) const START: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Chance,
    Choice(Side),
    /// A turn begins. It has no row if it cannot be reached before the turn limit.
    Turn,
    End,
    /// It was too unlikely to follow.
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) kind: Kind,
    pub(super) rows: u16,
    pub(super) first_row: u32,
    /// A choice's line, or an end's outcome.
    pub(super) label: u32,
}

/// Where a row's edges begin. Rows with the same chances share them, as most do.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub(super) targets: u32,
    pub(super) chances: u32,
}

/// One strongly connected component that has a cycle, or many that have none.
pub(super) struct Part {
    pub(super) nodes: Range<usize>,
    pub(super) is_cyclic: bool,
}

impl Part {
    /// A node's place in it, if it is there.
    pub(super) fn place(&self, node: usize) -> Option<usize> {
        self.nodes.contains(&node).then(|| node - self.nodes.start)
    }
}

#[derive(Default)]
pub(super) struct Arena {
    pub(super) nodes: Vec<Node>,
    /// With one more, at which the last one's targets end.
    pub(super) rows: Vec<Row>,
    pub(super) targets: Vec<u32>,
    pub(super) chances: Vec<f64>,
    /// The nodes at which a turn begins come first, and then the ends. A turn pays when the limit cuts it off.
    pub(super) payoffs: Vec<f64>,
    pub(super) turns: Range<usize>,
    pub(super) ends: Range<usize>,
    pub(super) unknowns: Range<usize>,
    /// The nodes within a turn, each after those that it leads to, as far as cycles allow.
    pub(super) parts: Vec<Part>,
    /// The node of each position, in the order in which those were met, and the other way round.
    pub(super) numbers: Vec<u32>,
    pub(super) origins: Vec<u32>,
    /// What the positions themselves take up.
    pub(super) state_bytes: usize,
}

impl Arena {
    #[inline]
    pub(super) fn rows(&self, node: usize) -> Range<usize> {
        let Node { first_row, rows, .. } = self.nodes[node];
        first_row as usize..first_row as usize + usize::from(rows)
    }

    /// The places in `targets` of some rows.
    #[inline]
    pub(super) fn span(&self, rows: Range<usize>) -> Range<usize> {
        self.rows[rows.start].targets as usize..self.rows[rows.end].targets as usize
    }

    /// Every node that any option leads to.
    pub(super) fn successors(&self, node: usize) -> impl Iterator<Item = usize> {
        self.targets[self.span(self.rows(node))].iter().map(|to| *to as usize)
    }

    #[inline]
    pub(super) fn edges(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        let chances = &self.chances[self.rows[row].chances as usize..];
        self.targets[self.span(row..row + 1)].iter().zip(chances).map(|(to, p)| (*to as usize, *p))
    }

    /// The rows that are played where an option is taken or one is picked at random, and the share of each.
    #[inline]
    pub(super) fn taken(&self, node: usize, pick: u16) -> (Range<usize>, f64) {
        let rows = self.rows(node);
        match pick {
            RANDOM => (rows.clone(), 1.0 / rows.len() as f64),
            STUCK => (0..0, 0.0),
            _ => (rows.start + usize::from(pick)..rows.start + usize::from(pick) + 1, 1.0),
        }
    }

    /// The edges of those rows.
    pub(super) fn moves(&self, node: usize, pick: u16) -> impl Iterator<Item = (usize, f64)> {
        let (rows, share) = self.taken(node, pick);
        rows.flat_map(|row| self.edges(row)).map(move |(to, p)| (to, share * p))
    }

    #[inline]
    pub(super) fn worth(&self, row: usize, values: &[f64]) -> f64 {
        self.edges(row).fold(0.0, |sum, (to, p)| sum + p * values[to])
    }

    /// 1 where side A chooses, and -1 where side B does.
    #[inline]
    pub(super) fn sign(&self, node: usize) -> f64 {
        if self.nodes[node].kind == Kind::Choice(Side::B) { -1.0 } else { 1.0 }
    }

    /// For each node, how its option is picked.
    pub(super) fn orders(&self, plays: [Play; 2]) -> Vec<u16> {
        let order = |node: &Node| match node.kind {
            Kind::Choice(side) if node.rows > 1 && plays[side] == Play::Best => BEST,
            Kind::Choice(side) if node.rows > 1 && plays[side] == Play::Random => RANDOM,
            _ => 0,
        };
        self.nodes.iter().map(order).collect()
    }

    /// About how many steps it takes to go through a part.
    pub(super) fn cost(&self, part: &Part) -> usize {
        part.nodes.len() * (2 + self.targets.len() / self.nodes.len())
    }

    /// With room to be sorted, and for the values and the masses of whoever solves it.
    pub(super) fn bytes(&self) -> usize {
        let edges = 8 * self.targets.len() + 12 * self.chances.len();
        self.state_bytes + 64 * self.nodes.len() + 16 * self.rows.len() + edges
    }
}
