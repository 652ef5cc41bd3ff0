//! Which registers may yet be read. The solver forgets the rest, and that is what merges its states.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use sandtable_machine::{Op, Program, Register, Stop};

/// What one op does to the registers.
#[derive(Default)]
pub(crate) struct Access {
    pub(crate) reads: Vec<Register>,
    /// The one that it is sure to replace.
    pub(crate) sets: Option<Register>,
    /// Those of which it replaces one or none.
    pub(crate) may_set: Vec<Register>,
}

pub(crate) fn access(program: &Program, op: Op) -> Access {
    let of_field = |field: u32| program.fields[field as usize].by_unit.iter().flatten().copied();
    let (sets, reads) = match op {
        Op::Pass | Op::Jump(_) | Op::Again(..) | Op::JumpOnRoll(..) => (None, vec![]),
        Op::Roll(to, _) | Op::RollOn(to, ..) => (Some(to), vec![]),
        Op::Move(to, from) | Op::Length(to, from) => (Some(to), vec![from]),
        Op::Add(to, a, b)
        | Op::Subtract(to, a, b)
        | Op::Multiply(to, a, b)
        | Op::Divide(to, a, b)
        | Op::Remainder(to, a, b)
        | Op::Least(to, a, b)
        | Op::Greatest(to, a, b)
        | Op::Index(to, a, b) => (Some(to), vec![a, b]),
        Op::JumpIfLess(a, b, _)
        | Op::JumpIfAtMost(a, b, _)
        | Op::JumpIfEqual(a, b, _)
        | Op::JumpIfUnequal(a, b, _)
        | Op::CountUp(a, b, _)
        | Op::Push(a, b) => (None, vec![a, b]),
        Op::Select(to, list, test) => {
            let test = program.tests[test as usize];
            (Some(to), of_field(test.field).chain([list, test.value]).collect())
        }
        Op::Apply(to, application) => {
            (Some(to), program.applications[application as usize].1.clone())
        }
        Op::Field(to, unit, field) => (Some(to), of_field(field).chain([unit]).collect()),
        Op::SetField { unit, field, value } => {
            return Access {
                reads: vec![unit, value],
                sets: None,
                may_set: of_field(field).collect(),
            };
        }
        Op::Copies(to, unit, count) => {
            let own = (0..).zip(&program.fields).filter(|(_, places)| places.in_a_copy.is_some());
            (Some(to), own.flat_map(|(field, _)| of_field(field)).chain([unit, count]).collect())
        }
        Op::Stop(stop) => match &program.stops[stop as usize] {
            Stop::Random { to, operands, .. } => (Some(*to), operands.to_vec()),
            Stop::Memoised { to, times, key, .. } => {
                (Some(*to), key.iter().chain([times]).copied().collect())
            }
            Stop::Choice(offer) => (Some(offer.to), vec![offer.side, offer.options]),
            Stop::Guard(op, _) => return access(program, *op),
            Stop::Yield(value) | Stop::CameTo(value, _) | Stop::Kept(value) => (None, vec![*value]),
            Stop::Turn => (None, program.tracks.clone()),
            Stop::Ended => (None, vec![program.outcome]),
            Stop::Measured => {
                let has_ended = matches!(
                    program.stop_at(program.measures_start.saturating_sub(1)),
                    Some(Stop::Ended)
                );
                let outcome = (!has_ended).then_some(program.outcome);
                (
                    None,
                    program
                        .measures
                        .iter()
                        .chain(&program.tracks)
                        .copied()
                        .chain(outcome)
                        .collect(),
                )
            }
            Stop::Say { .. } | Stop::Statement | Stop::Each(_) | Stop::Looped | Stop::Fail(_) => {
                (None, vec![])
            }
        },
    };
    Access { reads, sets, may_set: vec![] }
}

/// Drops the keeping of a count that only feeds itself, such as one that only `say` shows.
pub(crate) fn drop_unread(program: &mut Program) {
    let only_counts = |op: Op| match op {
        Op::Add(_, a, b) | Op::Subtract(_, a, b) => a != b,
        _ => matches!(op, Op::Move(..) | Op::Least(..) | Op::Greatest(..)),
    };
    let mut feeds = vec![vec![]; program.registers.len()];
    let mut due = vec![program.outcome, program.last_turn];
    for &op in &program.ops {
        match access(program, op) {
            Access { reads, sets: Some(to), .. } if only_counts(op) => {
                feeds[to as usize].extend(reads)
            }
            Access { reads, .. } => due.extend(reads),
        }
    }
    let mut is_read = vec![false; feeds.len()];
    while let Some(register) = due.pop() {
        is_read[register as usize] = true;
        due.append(&mut feeds[register as usize]);
    }
    for at in 0..program.ops.len() {
        let op = program.ops[at];
        if only_counts(op) && access(program, op).sets.is_some_and(|to| !is_read[to as usize]) {
            program.ops[at] = Op::Pass;
        }
    }
    program.is_read = is_read;
}

/// The code inside a memoised roll is not its successor.
pub(crate) fn successors(program: &Program, at: usize) -> Vec<usize> {
    let mut op = program.ops[at];
    match (program.stop_at(at), op.target().map(|target| *target as usize)) {
        (Some(Stop::Memoised { end, .. }), _) => vec![*end as usize],
        (Some(Stop::Turn), _) => vec![at + 1, program.measures_start],
        (Some(Stop::Yield(_) | Stop::Measured | Stop::Fail(_)), _) => vec![],
        (_, Some(target)) if matches!(op, Op::Jump(_) | Op::Again(..)) => vec![target],
        (_, target) => target.into_iter().chain([at + 1]).collect(),
    }
}

/// Fills in each memoised roll's key and each stop's live registers.
pub(crate) fn find(program: &mut Program) {
    let mut accesses = Vec::from_iter(program.ops.iter().map(|op| access(program, *op)));
    // The first and the last op that writes each register. A constant has none.
    let mut written = vec![None::<(usize, usize)>; program.registers.len()];
    for (at, access) in accesses.iter().enumerate() {
        for register in access.sets.iter().chain(&access.may_set) {
            written[*register as usize].get_or_insert((at, at)).1 = at;
        }
    }
    let mut is_apart = vec![false; accesses.len()];
    for at in 0..accesses.len() {
        let Op::Stop(stop) = program.ops[at] else { continue };
        let Stop::Memoised { key, end, .. } = &mut program.stops[stop as usize] else { continue };
        let within = at + 1..*end as usize;
        let is_outer = |register: &&Register| {
            written[**register as usize]
                .is_some_and(|(first, last)| !within.contains(&first) || !within.contains(&last))
        };
        key.extend(
            accesses[within.clone()].iter().flat_map(|access| &access.reads).filter(is_outer),
        );
        *key = Vec::from_iter(IndexSet::<_, FxBuildHasher>::from_iter(key.drain(..)));
        accesses[at].reads.extend(&*key);
        is_apart[within].fill(true);
    }
    let (mut before, mut readers) = (vec![vec![]; accesses.len()], vec![vec![]; written.len()]);
    for at in (0..accesses.len()).filter(|at| !is_apart[*at]) {
        successors(program, at).into_iter().for_each(|next| before[next].push(at));
        accesses[at].reads.iter().for_each(|register| readers[*register as usize].push(at));
    }
    program.live =
        vec![Vec::from_iter(program.hides_pools.then_some(program.known)); program.stops.len()];
    let mut seen_for = vec![None; accesses.len()];
    for (register, mut due) in
        (0..).zip(readers).filter(|(register, _)| written[*register as usize].is_some())
    {
        while let Some(at) = due.pop() {
            if seen_for[at].replace(register) == Some(register) {
                continue;
            }
            if let Op::Stop(stop) = program.ops[at] {
                program.live[stop as usize].push(register);
            }
            due.extend(
                before[at].iter().filter(|earlier| accesses[**earlier].sets != Some(register)),
            );
        }
    }
}
