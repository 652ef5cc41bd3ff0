//! Finds the registers that may hold a hidden list, and puts a guard on each op that looks into one.
//!
//! A hidden list is only ever in a register: to put it in a list or a copy is to look into it.

use sandtable_language::operations::{Builtin, Random};
use sandtable_machine::{Op, Program, Register, Stop};

use crate::liveness::access;

/// The op itself, or the one that it guards.
pub(crate) fn unguarded(program: &Program, at: usize) -> Op {
    if let Some(Stop::Guard(op, _)) = program.stop_at(at) { *op } else { program.ops[at] }
}

fn gives_a_hidden_list(builtin: Builtin) -> bool {
    use Builtin::*;
    matches!(
        builtin,
        Join | Reversed
            | Sorted
            | Slice { .. }
            | Highest
            | Lowest
            | Groups
            | Without
            | Zip
            | Number
    )
}

fn may_be_hidden(program: &Program) -> Vec<bool> {
    let (mut due, mut feeds) = (vec![], vec![vec![]; program.registers.len()]);
    for (at, &op) in program.ops.iter().enumerate().filter(|_| program.hides_pools) {
        let (from, to) = match (op, program.stop_at(at)) {
            (
                _,
                Some(
                    Stop::Random { to, random: Random::Pool | Random::PoolOfFaces, .. }
                    | Stop::Memoised { to, is_a_pool: true, .. },
                ),
            ) => {
                due.push(*to);
                continue;
            }
            (_, Some(Stop::Each(each))) => (each.lists.clone(), each.collects),
            (Op::Move(to, _) | Op::Field(to, ..), _) => (access(program, op).reads, Some(to)),
            (Op::Apply(to, which), _)
                if gives_a_hidden_list(program.applications[which as usize].0) =>
            {
                (access(program, op).reads, Some(to))
            }
            _ => continue,
        };
        from.into_iter().for_each(|from| feeds[from as usize].extend(to));
    }
    let mut is_hidden = vec![false; feeds.len()];
    while let Some(register) = due.pop() {
        is_hidden[register as usize] = true;
        due.append(&mut feeds[register as usize]);
    }
    is_hidden
}

/// Also drops the stops around each loop that neither rolls nor may go through a hidden list.
pub(crate) fn place(program: &mut Program) {
    let is_hidden = may_be_hidden(program);
    let hidden = |mut registers: Vec<Register>| {
        registers.retain(|it| is_hidden[*it as usize]);
        Some(registers).filter(|it| !it.is_empty())
    };
    for at in 0..program.ops.len() {
        match (program.ops[at], program.stop_at(at)) {
            (_, Some(Stop::Each(each))) if !each.rolls && hidden(each.lists.clone()).is_none() => {
                let end = each.end;
                (program.ops[at], program.ops[end]) = (Op::Pass, Op::Pass);
            }
            (
                op @ (Op::Index(..)
                | Op::Length(..)
                | Op::Apply(..)
                | Op::SetField { .. }
                | Op::Copies(..)),
                _,
            ) if program.hides_pools
                && let Some(operands) = hidden(access(program, op).reads) =>
            {
                program.ops[at] = Op::Stop(program.stops.len() as u32);
                program.stops.push(Stop::Guard(op, operands));
            }
            _ => {}
        }
    }
}
