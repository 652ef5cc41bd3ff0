//! The values of positions that lead back to each other within a turn, by Hoffman and Karp's
//! strategy iteration. It ends only when neither side can do better, however slow the chain is.

use sandtable_report::Failure;
use sandtable_scenario::Side;

use super::arena::{Arena, Kind, Part};
use super::elimination::Chain;
use super::{BEST, TIE};
use crate::solve::{Budget, too_big};

/// Each round improves a strategy, so this is reached only if rounding makes it go in circles.
const MAX_ROUNDS: usize = 10_000;

/// What is known of all the nodes in one turn.
pub(super) struct Layer {
    pub(super) values: Vec<f64>,
    /// By node. Within a cycle, the next turn's iteration starts from these.
    pub(super) picks: Vec<u16>,
    /// By row: whether no other option of its node is better.
    pub(super) is_best: Vec<bool>,
}

/// A position's prospects under one pair of strategies.
#[derive(Clone, Copy, Default)]
struct Prospect {
    /// Its value less the anchor's. In a slow chain the values themselves are too close to tell apart.
    lead: f64,
    /// The chance that the part is left before the anchor is reached, which scales the rounding in `lead`.
    escape: f64,
    /// The mean of its steps times what it pays over a stall. A side that would rather stall wants to put
    /// the end off, and one that would not wants it sooner. This tells apart options of equal value.
    delay: f64,
}

/// `stall` is what play that never leaves the part pays.
pub(super) async fn solve(
    arena: &Arena,
    part: &Part,
    (orders, stall): (&[u16], Option<f64>),
    layer: &mut Layer,
    budget: &mut Budget,
) -> Result<(), Failure> {
    let size = part.nodes.len();
    let stall = stall.unwrap_or_else(|| worst(arena, part, orders, &layer.values));
    let mut anchor = 0;
    for _ in 0..MAX_ROUNDS {
        let mut chain = Chain::new(arena, part, &layer.picks, anchor, budget).await?;
        let visits = chain.visits(vec![1.0; size]);
        if let Some(busier) = (0..size).max_by(|a, b| visits[*a].total_cmp(&visits[*b]))
            && visits[busier] > 1e3 * visits[anchor]
        {
            anchor = busier;
            chain = Chain::new(arena, part, &layer.picks, anchor, budget).await?;
        }
        let prospects = appraise(arena, part, &chain, (anchor, stall), layer);
        // B answers A's strategy as well as it can before A changes that.
        let mut improve = |side| {
            improve(arena, part, (orders, side), (&prospects, part.nodes.start + anchor), layer)
        };
        if !improve(Side::B) && !improve(Side::A) {
            return Ok(());
        }
    }
    Err(too_big("rounding hides which of its options are best"))
}

/// A mean has no value in play that never ends, so that counts as worse for the chooser than any way out.
fn worst(arena: &Arena, part: &Part, orders: &[u16], values: &[f64]) -> f64 {
    let is_for_a = part.nodes.clone().any(|node| orders[node] == BEST && arena.sign(node) > 0.0);
    let sign = if is_for_a { 1.0 } else { -1.0 };
    let exits = part
        .nodes
        .clone()
        .flat_map(|node| arena.successors(node))
        .filter(|to| !part.nodes.contains(to));
    let least = exits.map(|to| sign * values[to]).reduce(f64::min).unwrap_or(-1e30);
    sign * (least - 1.0 - least.abs())
}

/// Sets the members' values too.
fn appraise(
    arena: &Arena,
    part: &Part,
    chain: &Chain,
    (anchor, stall): (usize, f64),
    layer: &mut Layer,
) -> Vec<Prospect> {
    let gains_over = |base: f64| {
        let gain = |node: usize| {
            let exits =
                arena.moves(node, layer.picks[node]).filter(|(to, _)| !part.nodes.contains(to));
            exits.fold(0.0, |sum, (to, p)| sum + p * (layer.values[to] - base))
        };
        Vec::from_iter(part.nodes.clone().map(gain))
    };
    let values = chain.totals(gains_over(0.0), stall, false);
    let leads = chain.totals(gains_over(values[anchor]), stall - values[anchor], true);
    let escapes = chain.totals(chain.exits.clone(), 1.0, true);
    let delays = chain.totals(values.iter().map(|value| value - stall).collect(), 0.0, false);
    layer.values[part.nodes.clone()].copy_from_slice(&values);
    (0..leads.len())
        .map(|at| Prospect { lead: leads[at], escape: escapes[at], delay: delays[at] })
        .collect()
}

/// Switches each of a side's nodes to a better option, and says whether there was any.
fn improve(
    arena: &Arena,
    part: &Part,
    (orders, side): (&[u16], Side),
    (prospects, anchor): (&[Prospect], usize),
    Layer { values, picks, is_best }: &mut Layer,
) -> bool {
    let after = |row: usize| {
        arena.edges(row).fold(Prospect::default(), |sum, (to, p)| {
            let outside =
                || Prospect { lead: values[to] - values[anchor], escape: 1.0, delay: 0.0 };
            let Prospect { lead, escape, delay } =
                part.place(to).map_or_else(outside, |at| prospects[at]);
            Prospect {
                lead: sum.lead + p * lead,
                escape: sum.escape + p * escape,
                delay: sum.delay + p * delay,
            }
        })
    };
    let is_theirs =
        |node: &usize| orders[*node] == BEST && arena.nodes[*node].kind == Kind::Choice(side);
    let mut has_switched = false;
    for node in part.nodes.clone().filter(is_theirs) {
        let (sign, tie, rows) =
            (arena.sign(node), TIE * values[node].abs().max(1.0), arena.rows(node));
        let beats =
            |a: Prospect, b: Prospect| sign * (a.lead - b.lead) > tie * (a.escape + b.escape);
        let outlasts = |a: Prospect, b: Prospect| {
            sign * (b.delay - a.delay) > tie + TIE * (a.delay.abs() + b.delay.abs())
        };
        let (options, before) = (Vec::from_iter(rows.clone().map(after)), usize::from(picks[node]));
        let is_better = |a, b| beats(a, b) || (!beats(b, a) && outlasts(a, b));
        let best = (0..options.len())
            .fold(before, |best, at| if is_better(options[at], options[best]) { at } else { best });
        rows.zip(&options).for_each(|(row, option)| is_best[row] = !beats(options[best], *option));
        picks[node] = best as u16;
        has_switched |= best != before;
    }
    has_switched
}
