//! Picks one of the best options at each node: the first, unless that would go round for ever.
//!
//! Waiting is worth as much as the move that it puts off, so the best values alone do not make good
//! play. This grows the set of nodes that get somewhere, as an attractor is grown.

use sandtable_report::Failure;

use super::arena::Kind;
use super::cycles::Layer;
use super::induction::Problem;
use super::{BEST, STUCK, TIE};
use crate::solve::Budget;

/// What is allowed so that a node gets somewhere. Each is tried only when those before it add nothing.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Leeway {
    None,
    /// A side that would lose by a stall takes a later option.
    ForTheEager,
    /// The next turn counts as getting somewhere.
    NextTurn,
    /// Either side takes a later option.
    ForAnyone,
}

const LEEWAYS: [Leeway; 4] =
    [Leeway::None, Leeway::ForTheEager, Leeway::NextTurn, Leeway::ForAnyone];

/// `is_settled` says that the same policy will be played turn after turn.
pub(super) async fn policy(
    problem: Problem<'_>,
    layer: &Layer,
    is_settled: bool,
    budget: &mut Budget,
) -> Result<Vec<u16>, Failure> {
    let (arena, orders) = (problem.arena, problem.orders);
    let first = |node: usize| match orders[node] {
        BEST => arena.rows(node).position(|row| layer.is_best[row]).unwrap_or(0) as u16,
        order => order,
    };
    let picks = Vec::from_iter((0..orders.len()).map(first));
    budget.spend(2 * picks.len());
    if !is_settled && arena.parts.iter().all(|part| !part.is_cyclic) {
        return Ok(picks);
    }
    let mut it = Attractor { problem, layer, picks, has_arrived: vec![] };
    it.has_arrived = Vec::from_iter((0..orders.len()).map(|node| {
        let is_idle = !is_settled || problem.payoff.stall.is_some() && it.gain(node).abs() <= TIE;
        arena.nodes[node].rows == 0 || (arena.nodes[node].kind == Kind::Turn && is_idle)
    }));
    // Most positions lead to ones that were met later, so those go first.
    let (mut left, mut stage) = (
        Vec::from_iter(
            arena.numbers.iter().rev().map(|it| *it as usize).filter(|node| !it.has_arrived[*node]),
        ),
        0,
    );
    while let Some(&leeway) = LEEWAYS.get(stage) {
        let before = left.len();
        left.retain(|node| !it.arrives(*node, leeway));
        stage = if left.len() < before { 0 } else { stage + 1 };
        budget.spend(8 * before);
        budget.rest().await?;
    }
    left.into_iter()
        .filter(|node| arena.nodes[*node].kind != Kind::Chance)
        .for_each(|node| it.picks[node] = STUCK);
    Ok(it.picks)
}

struct Attractor<'a> {
    problem: Problem<'a>,
    layer: &'a Layer,
    picks: Vec<u16>,
    has_arrived: Vec<bool>,
}

impl Attractor<'_> {
    /// What the node's side gets over a stall. Where a stall has no value, both want to get on.
    fn gain(&self, node: usize) -> f64 {
        let Problem { arena, payoff, .. } = self.problem;
        payoff.stall.map_or(1.0, |stall| arena.sign(node) * (self.layer.values[node] - stall))
    }

    fn arrives(&mut self, node: usize, leeway: Leeway) -> bool {
        let (arena, gain, is_free) =
            (self.problem.arena, self.gain(node), self.problem.orders[node] == BEST);
        let gets_on = |pick: &u16| arena.moves(node, *pick).any(|(to, _)| self.has_arrived[to]);
        let mut best = (0..)
            .zip(arena.rows(node))
            .filter(|(_, row)| self.layer.is_best[*row])
            .map(|(pick, _)| pick);
        let own = Some(self.picks[node]);
        let pick = match leeway {
            _ if leeway >= Leeway::NextTurn && arena.nodes[node].kind == Kind::Turn => own,
            Leeway::ForAnyone if is_free => best.find(gets_on),
            _ if leeway >= Leeway::ForTheEager && is_free && gain > TIE => best.find(gets_on),
            // The other side must not count on this one to end the game for it.
            _ if is_free && gain < -TIE => own.filter(|_| best.all(|it| gets_on(&it))),
            _ => own.filter(gets_on),
        };
        if let Some(pick) = pick {
            (self.picks[node], self.has_arrived[node]) = (pick, true);
        }
        pick.is_some()
    }
}
