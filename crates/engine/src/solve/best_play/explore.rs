//! Lists every position that any way of playing can reach, a turn at a time.

use std::collections::VecDeque;
use std::hash::Hasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use sandtable_report::Failure;

use super::Payoff;
use super::arena::{Arena, Kind, Node, Row, START};
use super::sorting::sorted;
use crate::rules::Shape;
use crate::solve::enumerator::Enumerator;
use crate::solve::graph::STEPS_A_BRANCH;
use crate::solve::states::States;
use crate::solve::{Budget, Solvable, check_memory, check_states, too_big};
use crate::task::note_progress;
use crate::{Fault, Step};

/// Each state with a number for the step that led to it, since one state can be of several kinds.
pub(super) type Positions<S> = States<(S, u32)>;

pub(super) const CHOICE: u32 = 0;
const TURN: u32 = 1;
const CHANCE: u32 = 2;
const NOWHERE: u32 = 3;
const FIRST_END: u32 = 4;

/// The position that stands for the branches which were too unlikely to follow.
const SKIPPED: usize = 1;

/// A position that random play makes less likely than `faint` is not followed.
pub(super) async fn explore<R: Solvable>(
    rules: &R,
    shape: Shape,
    payoff: &Payoff,
    faint: f64,
    budget: &mut Budget,
) -> Result<(Arena, Positions<R::State>), Failure> {
    let failed = |fault: Fault| fault.failure(None);
    let mut positions = States::new((rules.start(), TURN));
    positions.number((rules.start(), NOWHERE));
    let (mut it, mut dice) = (Explorer::new(shape, faint), Enumerator::default());
    while let Some(node) = it.next() {
        let Node { kind, rows, .. } = it.arena.nodes[node];
        for option in 0..rows.into() {
            loop {
                let mut state = positions[node].0.clone();
                let step = match kind {
                    Kind::Choice(_) => rules.take(&mut state, option, &mut dice),
                    _ => rules.step(&mut state, &mut dice),
                };
                if dice.overwhelmed {
                    return Err(too_big("one roll has too many dice"));
                }
                let step = step.map_err(failed)?;
                let (to, is_new) = positions.number((state, tag(step, shape).map_err(failed)?));
                if is_new {
                    it.add(step, size_of::<(R::State, u32)>() + rules.heap_bytes(&positions[to].0));
                }
                it.link(node, to, dice.chance());
                budget.spend(STEPS_A_BRANCH + std::mem::take(&mut dice.work) as usize);
                if budget.must_pause() {
                    it.check_size()?;
                    budget.rest().await?;
                }
                if !dice.turn() {
                    break;
                }
            }
            it.close_row(node, std::mem::take(&mut dice.skipped));
        }
    }
    it.check_size()?;
    let paid =
        |node: usize, outcome| payoff.of(rules, &positions[node].0, outcome, shape.last_turn());
    Ok((it.finish(&paid).map_err(failed)?, positions))
}

#[inline]
fn tag(step: Step, shape: Shape) -> Result<u32, Fault> {
    Ok(match step {
        Step::Choose(choice) if (1..=10_000).contains(&choice.options) => CHOICE,
        Step::Choose(choice) => {
            return Err(Fault::on_line(choice.line, "a choice needs 1 to 10,000 options"));
        }
        Step::NextTurn => TURN,
        Step::Continue => CHANCE,
        Step::End(outcome) => FIRST_END + shape.check_outcome(outcome)? as u32,
    })
}

struct Explorer {
    arena: Arena,
    shape: Shape,
    faint: f64,
    turn: u32,
    /// The nodes that wait, in this turn and in the next.
    now: VecDeque<u32>,
    later: VecDeque<u32>,
    /// By node: roughly how likely random play makes it, and one more than the latest edge to it.
    reach: Vec<f64>,
    latest_edge: Vec<u32>,
    /// The chances of the row in hand, and each different run of chances so far.
    row: Vec<f64>,
    patterns: HashTable<Range<u32>>,
}

impl Explorer {
    fn new(shape: Shape, faint: f64) -> Self {
        let nodes =
            [Kind::Turn, Kind::Unknown].map(|kind| Node { kind, rows: 0, first_row: 0, label: 0 });
        let arena = Arena { nodes: nodes.into(), rows: vec![Row::default()], ..Arena::default() };
        let (now, later) = ([START as u32].into(), VecDeque::new());
        Self {
            arena,
            shape,
            faint,
            turn: 1,
            now,
            later,
            reach: vec![1.0, 0.0],
            latest_edge: vec![0; 2],
            row: vec![],
            patterns: HashTable::new(),
        }
    }

    /// The next node to be given its rows.
    fn next(&mut self) -> Option<usize> {
        loop {
            if self.now.is_empty() && self.turn < self.shape.last_turn() {
                (self.now, self.turn) = (std::mem::take(&mut self.later), self.turn + 1);
            }
            let at = self.now.pop_front()? as usize;
            let node = &mut self.arena.nodes[at];
            if self.reach[at] >= self.faint {
                (node.rows, node.first_row) = (node.rows.max(1), self.arena.rows.len() as u32 - 1);
                return Some(at);
            }
            (node.kind, node.rows) = (Kind::Unknown, 0);
        }
    }

    fn add(&mut self, step: Step, bytes: usize) {
        let (kind, rows, label) = match step {
            Step::Continue => (Kind::Chance, 0, 0),
            Step::Choose(choice) => (Kind::Choice(choice.side), choice.options, choice.line),
            Step::NextTurn => (Kind::Turn, 0, 0),
            Step::End(outcome) => (Kind::End, 0, outcome as u32),
        };
        match kind {
            Kind::End => {}
            Kind::Turn => self.later.push_back(self.arena.nodes.len() as u32),
            _ => self.now.push_back(self.arena.nodes.len() as u32),
        }
        self.arena.nodes.push(Node { kind, rows, first_row: 0, label });
        self.arena.state_bytes += bytes;
        self.reach.push(0.0);
        self.latest_edge.push(0);
    }

    /// Branches of one row that lead to one place share an edge.
    #[inline]
    fn link(&mut self, from: usize, to: usize, p: f64) {
        self.reach[to] += self.reach[from] * p / f64::from(self.arena.nodes[from].rows);
        let targets = &mut self.arena.targets;
        match (self.latest_edge[to] as usize + self.row.len()).checked_sub(targets.len() + 1) {
            Some(edge) => self.row[edge] += p,
            None => {
                targets.push(to as u32);
                self.row.push(p);
                self.latest_edge[to] = targets.len() as u32;
            }
        }
    }

    fn close_row(&mut self, from: usize, skipped: f64) {
        if skipped > 0.0 {
            self.link(from, SKIPPED, skipped);
        }
        let Self { arena: Arena { rows, targets, chances, .. }, row, patterns, .. } = self;
        // Ten thousand small chances add up to a little off 1, which would grow over many turns.
        let whole: f64 = row.iter().sum();
        row.iter_mut().for_each(|p| *p /= whole);
        let run = |at: &Range<u32>| &chances[at.start as usize..at.end as usize];
        let new = chances.len() as u32..(chances.len() + row.len()) as u32;
        let known = patterns.entry(hash(row), |at| run(at) == *row, |at| hash(run(at)));
        let start = known.or_insert(new.clone()).get().start;
        if start == new.start {
            chances.extend(&*row);
        }
        rows.last_mut().into_iter().for_each(|last| last.chances = start);
        rows.push(Row { targets: targets.len() as u32, chances: 0 });
        row.clear();
    }

    fn check_size(&self) -> Result<(), Failure> {
        note_progress("Listing the positions: # so far.", self.arena.nodes.len());
        check_states(self.arena.nodes.len())?;
        check_memory(self.arena.bytes(), self.shape)
    }

    /// `paid` is what a node pays, if the trial ends there with an outcome.
    fn finish(self, paid: &dyn Fn(usize, usize) -> Result<f64, Fault>) -> Result<Arena, Fault> {
        let Self { arena, shape, latest_edge, reach, .. } = self;
        let (is_restarted, is_skipped) = (latest_edge[START] > 0, latest_edge[SKIPPED] > 0);
        drop((latest_edge, reach));
        let mut arena = sorted(arena);
        for node in 0..arena.ends.end {
            let (origin, Node { kind, label, .. }) =
                (arena.origins[node] as usize, arena.nodes[node]);
            arena.payoffs.push(match kind {
                Kind::End => paid(origin, label as usize)?,
                _ if node == START && !is_restarted => 0.0,
                // If its measures fail, that shows when the play is followed to the limit.
                _ => paid(origin, shape.unfinished()?).unwrap_or(0.0),
            });
        }
        arena.unknowns.start += usize::from(!is_skipped);
        Ok(arena)
    }
}

fn hash(chances: &[f64]) -> u64 {
    let mut hasher = FxHasher::default();
    chances.iter().for_each(|p| hasher.write_u64(p.to_bits()));
    hasher.finish()
}
