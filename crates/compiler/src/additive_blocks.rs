//! Finds rolls that come to no more than a change in some counts, as a round of Risk does.
//!
//! The solver works such an additive block out once for each kind of roll, not once for each size of army.

use sandtable_language::operations::{Builtin, Change};
use sandtable_machine::{AdditiveBlock, Op, Program, Register, Stop};

use crate::guards::unguarded;
use crate::liveness::access;

/// How many statements after a roll may be the last of its additive block.
pub(crate) const MOST_STATEMENTS: usize = 8;

/// The register that a roll sets and those that it reads, if the op is a roll that changes no list.
fn roll_at(program: &Program, at: usize) -> Option<(Register, [Register; 2])> {
    match *program.stop_at(at)? {
        Stop::Random { to, random, operands } if !random.changes_a_list() => Some((to, operands)),
        _ => None,
    }
}

fn is_mark(program: &Program, at: usize) -> bool {
    matches!(program.stop_at(at), Some(Stop::Statement))
}

/// Where only the number of dice is worked out between two rolls, does that before the first.
pub(crate) fn gather_rolls(program: &mut Program) {
    let mut is_joined = vec![false; program.ops.len()];
    for mut op in program.ops.iter().copied() {
        op.target().into_iter().for_each(|target| is_joined[*target as usize] = true);
    }
    let mut at = 0;
    while at < program.ops.len() {
        let (mut first, mut rolled, mut read) = (at, vec![], vec![]);
        loop {
            if let Some((to, operands)) = roll_at(program, at) {
                let between = at - first - rolled.len();
                program.ops[first..at].rotate_right(between);
                program.lines[first..at].rotate_right(between);
                first += between;
                rolled.push(to);
                read.extend(operands);
            } else if rolled.is_empty() || !can_go_before(program, at, &rolled, &read) {
                at += 1;
                break;
            }
            at += 1;
            if is_joined[at] {
                break;
            }
        }
    }
}

fn can_go_before(program: &Program, at: usize, rolled: &[Register], read: &[Register]) -> bool {
    match program.ops[at] {
        Op::Least(to, a, b)
        | Op::Greatest(to, a, b)
        | Op::Add(to, a, b)
        | Op::Subtract(to, a, b) => {
            !read.contains(&to) && [to, a, b].iter().all(|register| !rolled.contains(register))
        }
        _ => is_mark(program, at),
    }
}

/// Needs the live registers. Of the marks that the compiler left, only an additive block's end stays.
pub(crate) fn find(program: &mut Program) {
    let (mut at, mut is_an_end) = (0, vec![false; program.ops.len()]);
    while at < program.ops.len() {
        if let Some(Stop::Memoised { end, .. }) = program.stop_at(at) {
            at = *end as usize;
        } else if let Some(block) = block_from(program, at) {
            is_an_end[block.end] = true;
            at = program.additive_blocks.entry(at).or_insert(block).end;
        } else {
            at += 1;
        }
    }
    for (at, is_an_end) in is_an_end.into_iter().enumerate() {
        if is_mark(program, at) && !is_an_end {
            program.ops[at] = Op::Pass;
        }
    }
}

/// The shortest after which the dice are forgotten.
fn block_from(program: &Program, start: usize) -> Option<AdditiveBlock> {
    let mut rolled = vec![];
    while let Some((to, operands)) = roll_at(program, start + rolled.len())
        && operands.iter().all(|operand| !rolled.contains(operand))
    {
        rolled.push(to);
    }
    let rest = Some(start + rolled.len()).filter(|rest| *rest > start)?;
    let ends = (rest..program.ops.len()).take_while(|at| can_be_undone(program, rest, *at));
    ends.filter(|end| is_mark(program, *end)).take(MOST_STATEMENTS).find_map(|end| {
        let (key, counts) = reads_and_counts(program, start, end)?;
        Some(AdditiveBlock { rolls: start..rest, end, key, counts })
    })
}

/// Whether an op in code that begins at `start` changes only registers and what that code has made.
pub(crate) fn can_be_undone(program: &Program, start: usize, at: usize) -> bool {
    let application = |which: u32| &program.applications[which as usize];
    let makes = |list: Register, at| matches!(unguarded(program, at), Op::Apply(to, which) if to == list && application(which).0 == Builtin::List);
    match unguarded(program, at) {
        Op::Stop(_) => {
            !program.rolls_at(at)
                && matches!(
                    program.stop_at(at),
                    Some(Stop::Statement | Stop::Fail(_) | Stop::Each(_) | Stop::Looped)
                )
        }
        Op::Apply(_, which) => match application(which) {
            (builtin, _) if builtin.change() == Change::None => true,
            (builtin, operands) => {
                builtin.change() == Change::Private && (start..at).any(|at| makes(operands[0], at))
            }
        },
        Op::Again(_, top) | Op::CountUp(.., top) => top as usize >= start,
        Op::SetField { .. } | Op::Push(..) | Op::Select(..) => false,
        Op::Roll(..) | Op::RollOn(..) | Op::JumpOnRoll(..) => false,
        Op::Pass
        | Op::Move(..)
        | Op::Add(..)
        | Op::Subtract(..)
        | Op::Multiply(..)
        | Op::Divide(..)
        | Op::Remainder(..)
        | Op::Least(..)
        | Op::Greatest(..)
        | Op::Index(..)
        | Op::Length(..)
        | Op::Field(..)
        | Op::Copies(..)
        | Op::Jump(_)
        | Op::JumpIfLess(..)
        | Op::JumpIfAtMost(..)
        | Op::JumpIfEqual(..)
        | Op::JumpIfUnequal(..) => true,
    }
}

/// `None` if the ops can be left by another way, or leave anything but a change in some counts.
fn reads_and_counts(
    program: &Program,
    start: usize,
    end: usize,
) -> Option<(Vec<Register>, Vec<Register>)> {
    let (mut read, mut set, mut counts) = (vec![], vec![], vec![]);
    for mut op in program.ops[start..end].iter().copied() {
        if op.target().is_some_and(|target| *target as usize > end) {
            return None;
        }
        match op {
            Op::Add(to, count, by) | Op::Subtract(to, count, by) if to == count => {
                counts.push(to);
                read.push(by);
            }
            _ => {
                let access = access(program, op);
                read.extend(access.reads);
                set.extend(access.sets);
            }
        }
    }
    let [read, set, counts] = [read, set, counts].map(rustc_hash::FxHashSet::from_iter);
    let outlasting =
        program.live_at(end).iter().filter(|it| set.contains(it) || counts.contains(it));
    let outlasting = Vec::from_iter(outlasting.copied());
    if outlasting.iter().any(|register| set.contains(register) || read.contains(register)) {
        return None;
    }
    let key = program.live_at(start).iter().filter(|register| {
        (read.contains(register) || counts.contains(register)) && !outlasting.contains(register)
    });
    Some((key.copied().collect(), outlasting))
}
