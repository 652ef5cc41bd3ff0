//! Finds the `for` loops whose rounds only add to counts or to a comprehension's list.
//!
//! Such a loop comes to the same in any order, so the solver can do all its rounds at once.

use std::collections::BTreeSet;
use std::ops::Range;

use sandtable_language::operations::Builtin;
use sandtable_machine::{Each, Op, Program, Register, Stop};

use crate::additive_blocks::can_be_undone;
use crate::liveness::{Access, access, successors};

struct Analysis<'a> {
    program: &'a Program,
    accesses: Vec<Access>,
    /// By register: the first and the last op that reads it, and whether any sets it.
    uses: Vec<(usize, usize, bool)>,
    short_cuts: &'a [usize],
}

/// Fills in each `Stop::Each`.
pub(crate) fn find(program: &mut Program, short_cuts: &[usize]) {
    if !program.stops.iter().any(|stop| matches!(stop, Stop::Each(_))) {
        return;
    }
    let accesses = Vec::from_iter(program.ops.iter().map(|op| access(program, *op)));
    let mut uses = vec![(usize::MAX, 0, false); program.registers.len()];
    for (at, access) in accesses.iter().enumerate() {
        for register in &access.reads {
            let (first, last, _) = &mut uses[*register as usize];
            (*first, *last) = (at.min(*first), at);
        }
        access.sets.iter().chain(&access.may_set).for_each(|it| uses[*it as usize].2 = true);
    }
    let analysis = Analysis { program, accesses, uses, short_cuts };
    let found =
        program.ops.iter().enumerate().filter_map(|(at, op)| match (op, program.stop_at(at)?) {
            (Op::Stop(stop), Stop::Each(each)) if each.is_additive => {
                let plain = || Each { is_additive: false, ..(**each).clone() };
                Some((
                    *stop,
                    analysis.additive(at + 1..each.end, (**each).clone()).unwrap_or_else(plain),
                ))
            }
            _ => None,
        });
    for (stop, each) in Vec::from_iter(found) {
        program.stops[stop as usize] = Stop::Each(each.into());
    }
}

impl Analysis<'_> {
    fn additive(&self, ops: Range<usize>, mut each: Each) -> Option<Each> {
        let (program, mut has_short_cut) = (self.program, false);
        // The counter, and the registers that are copies of it.
        let mut places = vec![each.counter];
        let [mut read, mut set, mut counts] = [const { BTreeSet::<Register>::new() }; 3];
        for at in ops.clone() {
            let mut op = program.ops[at];
            let leaves = op.target().is_some_and(|to| !ops.contains(&(*to as usize)));
            match op {
                Op::JumpIfAtMost(bound, counter, _) | Op::CountUp(counter, bound, _)
                    if (counter, bound) == (each.counter, each.bound) => {}
                Op::Length(bound, _) if bound == each.bound => {}
                Op::Add(counter, ..) if counter == each.counter => {}
                Op::Jump(to) if to as usize == each.end && self.short_cuts.contains(&at) => {
                    has_short_cut = true
                }
                _ if leaves => return None,
                Op::Move(to, from) if places.contains(&from) => places.push(to),
                Op::Index(to, list, place) if places.contains(&place) => {
                    each.lists.extend((!each.lists.contains(&list)).then_some(list));
                    set.insert(to);
                }
                Op::Add(to, count, by) | Op::Subtract(to, count, by) if to == count => {
                    counts.insert(to);
                    read.insert(by);
                }
                Op::Apply(to, which)
                    if let (Builtin::Collect, operands) = &program.applications[which as usize]
                        && !can_be_undone(program, ops.start, at) =>
                {
                    if *each.collects.get_or_insert(operands[0]) != operands[0] {
                        return None;
                    }
                    read.insert(operands[1]);
                    set.insert(to);
                }
                _ => {
                    match program.stop_at(at) {
                        Some(Stop::Random { random, .. }) if !random.changes_a_list() => {
                            each.rolls = true
                        }
                        Some(Stop::Memoised { .. } | Stop::Yield(_)) => each.rolls = true,
                        _ if can_be_undone(program, ops.start, at) => {}
                        _ => return None,
                    }
                    read.extend(&self.accesses[at].reads);
                    set.extend(self.accesses[at].sets);
                }
            }
        }
        let (own, kept): (Vec<_>, _) =
            counts.iter().partition(|it| set.contains(it) || read.contains(it));
        set.extend(own);
        each.counts = kept;
        let mut given = places.iter().chain(&each.lists).chain(&each.collects);
        let is_apart =
            |it: &Register| !read.contains(it) && !set.contains(it) && !counts.contains(it);
        let is_additive = each.lists.len() <= 2
            && given.all(is_apart)
            && each.lists.iter().all(|list| !places.contains(list))
            && (!each.rolls
                || (each.counts.len() == 1 && each.collects.is_none() && !has_short_cut))
            && set.iter().chain(&places[1..]).all(|it| !self.is_live(&ops, *it));
        each.key =
            read.into_iter().filter(|it| !set.contains(it) && self.uses[*it as usize].2).collect();
        is_additive.then_some(each)
    }

    /// Whether a register, as it is when a round starts, may be read by that round or by what follows.
    fn is_live(&self, ops: &Range<usize>, register: Register) -> bool {
        let (first, last, _) = self.uses[register as usize];
        let is_local = first > last || (ops.contains(&first) && ops.contains(&last));
        let (mut due, mut seen) = (vec![ops.start], BTreeSet::new());
        while let Some(at) = due.pop() {
            if (is_local && !ops.contains(&at)) || !seen.insert(at) {
                continue;
            }
            if self.accesses[at].reads.contains(&register) {
                return true;
            }
            if matches!(self.program.stop_at(at), Some(Stop::Memoised { .. })) {
                due.push(at + 1);
            }
            if self.accesses[at].sets != Some(register) {
                due.extend(successors(self.program, at));
            }
        }
        false
    }
}
