//! One roll to a step, from snapshot to snapshot, so that equal states merge after every roll.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use sandtable_engine::{Dice, Fault, Measures, MemoisedRoll, Rules, Step};
use sandtable_language::limits::MAX_STEPS;
use sandtable_machine::{Machine, NoDice, Program, Register, Snapshot, Stop};

use super::additive_block::{self, Changes};
use super::{Lazy, record};

/// Restoring, hashing and keeping a state costs about this many of the solver's steps.
const STEPS_A_STATE: u32 = 40;

pub(crate) struct Solve {
    program: Lazy,
    /// Where each state is unpacked.
    scratch: OnceLock<Mutex<(Machine, Changes)>>,
}

/// The code of a `Stop::Memoised`.
struct MemoisedCode<'a> {
    program: &'a Program,
    machine: &'a mut Machine,
    start: usize,
    key: &'a [Register],
}

impl MemoisedRoll for MemoisedCode<'_> {
    fn key(&mut self) -> Vec<u8> {
        self.machine.at = self.start;
        self.machine.snapshot(self.program, self.key).0.into_vec()
    }

    fn roll(&mut self, dice: &mut impl Dice) -> Result<i64, Fault> {
        let Self { program, machine, start, .. } = self;
        let (mark, steps_left) = (machine.heap.mark(), machine.steps_left);
        machine.go_to(*start);
        let value = loop {
            match machine.run(program, NoDice)? {
                Stop::Yield(value) => break machine.get(*value),
                stop => roll(program, machine, stop, dice)?,
            }
        };
        dice.spend((MAX_STEPS - machine.steps_left) as u32);
        machine.heap.release(mark);
        machine.steps_left = steps_left;
        Ok(value)
    }
}

/// Serves the stop just reached.
fn roll(
    program: &Program,
    machine: &mut Machine,
    stop: &Stop,
    dice: &mut impl Dice,
) -> Result<(), Fault> {
    match stop {
        Stop::Random { to, random, operands } => {
            machine.serve_roll(program, *to, (*random, *operands), dice)
        }
        Stop::Memoised { to, times, key, end } => {
            let (start, times) = (machine.at, machine.get(*times) as u32);
            let total = dice.total(times, &mut MemoisedCode { program, machine, start, key })?;
            machine.set(*to, total);
            machine.at = *end as usize;
            Ok(())
        }
        _ => Ok(()),
    }
}

impl Solve {
    pub(crate) fn new(program: Lazy) -> Self {
        Self { program, scratch: OnceLock::new() }
    }

    fn unpack(&self, state: &Snapshot) -> (&Program, MutexGuard<'_, (Machine, Changes)>) {
        let program = self.program.get();
        let scratch =
            self.scratch.get_or_init(|| Mutex::new((Machine::new(program), Changes::default())));
        let mut scratch = scratch.lock().unwrap_or_else(PoisonError::into_inner);
        scratch.0.restore(program, state);
        (program, scratch)
    }

    /// The op of the roll that a state is about to make, or near enough where a turn is starting.
    fn next_roll(&self, state: &Snapshot) -> Option<usize> {
        let (program, at) = (self.program.get(), state.at().unwrap_or(0));
        let mut around = program.loops.iter().filter(|_| !program.rolls_at(at));
        let from =
            around.find(|around| around.ops.contains(&at)).map_or(at, |around| *around.ops.start());
        (from..program.ops.len()).find(|at| program.rolls_at(*at))
    }
}

impl Rules for Solve {
    type State = Snapshot;

    fn start(&self) -> Snapshot {
        Snapshot::default()
    }

    fn step(&self, state: &mut Snapshot, dice: &mut impl Dice) -> Result<Step, Fault> {
        let (program, mut scratch) = self.unpack(state);
        let (machine, changes) = &mut *scratch;
        if state.at().is_some_and(|at| !program.rolls_at(at)) {
            machine.at += 1;
        }
        let mut has_rolled = false;
        let step = loop {
            match machine.run(program, NoDice)? {
                Stop::Turn => break Step::NextTurn,
                Stop::Ended => break Step::End(machine.get(program.outcome) as usize),
                Stop::Statement => continue,
                _ if has_rolled => break Step::Continue,
                stop => match additive_block::starting(program, machine) {
                    Some(block) => additive_block::play((program, block), machine, changes, dice)?,
                    None => roll(program, machine, stop, dice)?,
                },
            }
            has_rolled = true;
        };
        let unpacked = state.0.len();
        *state = machine.snapshot(program, program.live_at(machine.at - 1));
        dice.spend(
            STEPS_A_STATE
                + (MAX_STEPS - machine.steps_left) as u32 / 2
                + (unpacked + state.0.len()) as u32,
        );
        Ok(step)
    }

    fn measure(&self, state: &Snapshot, turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        let (program, mut scratch) = self.unpack(state);
        let machine = &mut scratch.0;
        machine.at = program.measures_start;
        machine.set(program.last_turn, turn.into());
        machine.run(program, NoDice)?;
        record(program, machine, into);
        Ok(())
    }

    fn heap_bytes(&self, state: &Snapshot) -> usize {
        // The allocator keeps a few bytes of its own with each block.
        if state.0.spilled() { state.0.capacity() + 16 } else { 0 }
    }

    fn line(&self, state: &Snapshot) -> Option<u32> {
        self.next_roll(state).map(|at| self.program.get().lines[at])
    }

    fn endless(&self, states: &[&Snapshot]) -> Option<Fault> {
        let ops = Vec::from_iter(states.iter().filter_map(|state| state.at()));
        // Inner loops are listed first.
        let mut loops = self.program.get().loops.iter();
        let around = loops.find(|around| ops.iter().all(|at| around.ops.contains(at)))?;
        Some(Fault::on_line(around.line, "the loop can never end"))
    }
}
