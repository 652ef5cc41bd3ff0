//! Numbers an arena's nodes in the order in which they are solved, so that a sweep reads memory in order.

use std::ops::Range;

use super::arena::{Arena, Kind, Node, Part, Row};

/// The most nodes that are worked through without a chance to pause.
const NODES_A_PART: usize = 2048;

/// Its payoffs are left to be filled in.
pub(super) fn sorted(mut listed: Arena) -> Arena {
    let mut origins = vec![];
    let [turns, ends, unknowns] = [Kind::Turn, Kind::End, Kind::Unknown].map(|kind| {
        let start = origins.len();
        origins.extend(
            (0..).zip(&listed.nodes).filter(|(_, node)| node.kind == kind).map(|(at, _)| at),
        );
        start..origins.len()
    });
    let mut parts = Vec::<Part>::new();
    components(&listed, &mut |members| {
        let (first, start) = (members[0] as usize, origins.len());
        let is_cyclic = members.len() > 1 || listed.successors(first).any(|to| to == first);
        origins.extend(members);
        match parts.last_mut() {
            Some(last) if !is_cyclic && !last.is_cyclic && last.nodes.len() < NODES_A_PART => {
                last.nodes.end += 1
            }
            _ => parts.push(Part { nodes: start..origins.len(), is_cyclic }),
        }
    });
    let mut numbers = vec![0; origins.len()];
    (0..).zip(&origins).for_each(|(number, origin)| numbers[*origin as usize] = number);
    let (mut rows, mut targets) =
        (Vec::with_capacity(listed.rows.len()), Vec::with_capacity(listed.targets.len()));
    let nodes = Vec::from_iter(origins.iter().map(|origin| {
        let node = Node { first_row: rows.len() as u32, ..listed.nodes[*origin as usize] };
        for row in listed.rows(*origin as usize) {
            rows.push(Row { targets: targets.len() as u32, ..listed.rows[row] });
            targets.extend(
                listed.targets[listed.span(row..row + 1)].iter().map(|to| numbers[*to as usize]),
            );
        }
        node
    }));
    rows.push(Row { targets: targets.len() as u32, chances: 0 });
    let (chances, state_bytes) = (std::mem::take(&mut listed.chances), listed.state_bytes);
    Arena {
        nodes,
        rows,
        targets,
        chances,
        payoffs: vec![],
        turns,
        ends,
        unknowns,
        parts,
        numbers,
        origins,
        state_bytes,
    }
}

/// Tarjan's algorithm, over the nodes within a turn. A component is found after all that it leads to.
fn components(arena: &Arena, found: &mut dyn FnMut(&[u32])) {
    const DONE: u32 = u32::MAX;
    let is_inner = |node: &Node| matches!(node.kind, Kind::Chance | Kind::Choice(_));
    // The lowest place on the stack that a node is known to reach, from 1. It is 0 until it is met.
    let mut lows = Vec::from_iter(arena.nodes.iter().map(|it| if is_inner(it) { 0 } else { DONE }));
    let (mut stack, mut path) = (vec![], Vec::<(usize, u32, Range<usize>)>::new());
    for root in 0..arena.nodes.len() {
        let mut next = Some(root).filter(|root| lows[*root] == 0);
        loop {
            if let Some(node) = next.take() {
                stack.push(node as u32);
                lows[node] = stack.len() as u32;
                path.push((node, lows[node], arena.span(arena.rows(node))));
            }
            let Some((node, place, edges)) = path.last_mut() else { break };
            match arena.targets[edges.clone()].first().map(|to| *to as usize) {
                Some(to) if lows[to] == 0 => next = Some(to),
                Some(to) => {
                    (lows[*node], edges.start) = (lows[*node].min(lows[to]), edges.start + 1)
                }
                None => {
                    let (is_a_root, first) = (lows[*node] == *place, *place as usize - 1);
                    path.pop();
                    if is_a_root {
                        stack[first..].iter().for_each(|member| lows[*member as usize] = DONE);
                        found(&stack[first..]);
                        stack.truncate(first);
                    }
                }
            }
        }
    }
}
