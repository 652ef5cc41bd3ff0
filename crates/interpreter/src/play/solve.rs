//! One roll to a step, from snapshot to snapshot, so that equal states merge after every roll.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use sandtable_compiler::{Mode, Solving};
use sandtable_engine::{Dice, Divisible, Fault, Measures, Reading, Rules, Step, Throw};
use sandtable_language::operations::Random;
use sandtable_machine::{Machine, Program, Snapshot, Stop};

use super::additive_block::{self, Changes};
use super::rolls::{Run, Scratch};
use super::{Lazy, record, track};

/// Restoring, hashing and keeping a state costs about this many of the solver's steps.
const STEPS_A_STATE: u32 = 40;
/// A pool with more throws than the solver may have states cannot be listed either.
const MOST_THROWS: f64 = 2e6;

pub(crate) struct Solve {
    program: Lazy,
    /// Where each state is unpacked.
    scratch: OnceLock<Mutex<(Scratch, Changes)>>,
}

impl Divisible for Solve {
    fn parts(&self, rolls_all: bool) -> Vec<(Self, Vec<usize>)> {
        let script = &self.program.script;
        let part = |&measures: &u32| {
            let (own, first) = (0..script.checked.measures.len(), usize::from(script.counts_turns));
            let places = own.filter(|nth| measures >> nth & 1 == 1).map(|nth| first + nth);
            (
                self.in_mode(Mode::Solve(Solving { measures, rolls_all, ..Solving::WHOLE })),
                places.collect(),
            )
        };
        script
            .independent_measures
            .iter()
            .filter(|_| script.independent_measures.len() > 1)
            .map(part)
            .collect()
    }

    /// Many questions about one pool can take more room than a list of its throws.
    fn fallback(&self) -> Option<Self> {
        let throws = self.scratch.get()?.lock().ok()?.0.most_throws;
        let Mode::Solve(how) = self.program.mode else { return None };
        (1.0..MOST_THROWS)
            .contains(&throws)
            .then(|| self.in_mode(Mode::Solve(Solving { hides_pools: false, ..how })))
    }
}

impl Solve {
    pub(crate) fn new(program: Lazy) -> Self {
        Self { program, scratch: OnceLock::new() }
    }

    fn in_mode(&self, mode: Mode) -> Self {
        Self::new(Lazy::new(&self.program.script, &self.program.values, mode))
    }

    fn unpack(&self, state: &Snapshot) -> (&Program, MutexGuard<'_, (Scratch, Changes)>) {
        let program = self.program.get();
        let new = || Scratch {
            machine: Machine::new(program),
            hidden: Default::default(),
            most_throws: 0.0,
        };
        let scratch = self.scratch.get_or_init(|| Mutex::new((new(), Changes::default())));
        let mut scratch = scratch.lock().unwrap_or_else(PoisonError::into_inner);
        scratch.0.machine.restore(program, state);
        (program, scratch)
    }

    /// The op of the roll that a state is about to make, or near enough where a turn is starting.
    fn next_roll(&self, state: &Snapshot) -> Option<usize> {
        let (program, at) = (self.program.get(), state.at().unwrap_or(0));
        if matches!(program.stop_at(at), Some(Stop::Guard(..) | Stop::Each(_))) {
            return Some(at);
        }
        let mut around = program.loops.iter().filter(|_| !program.rolls_at(at));
        let from =
            around.find(|around| around.ops.contains(&at)).map_or(at, |around| *around.ops.start());
        (from..program.ops.len()).find(|at| program.rolls_at(*at))
    }
}

/// Forgets what is known of the pools that the state at this op has no more.
#[inline]
fn forget_pools(program: &Program, Scratch { machine, hidden, .. }: &mut Scratch, at: usize) {
    if program.hides_pools {
        hidden.keep_only(machine, program.known, program.live_at(at));
    }
}

impl Rules for Solve {
    type State = Snapshot;

    fn start(&self) -> Snapshot {
        Snapshot::default()
    }

    fn step(&self, state: &mut Snapshot, dice: &mut impl Dice) -> Result<Step, Fault> {
        let (program, mut scratch) = self.unpack(state);
        let (scratch, changes) = &mut *scratch;
        let at = scratch.machine.at;
        scratch.hidden.in_use = 0;
        if state.at().is_some() {
            forget_pools(program, scratch, at);
            scratch.machine.at += usize::from(matches!(program.stop_at(at), Some(Stop::Turn)));
        }
        let (mut run, mut has_rolled) = (Run { program, scratch }, false);
        let step = loop {
            match run.scratch.machine.run_without_dice(program)? {
                Stop::Turn => break Step::NextTurn,
                Stop::Ended | Stop::Measured => {
                    break Step::End(run.scratch.machine.get(program.outcome) as usize);
                }
                Stop::Statement | Stop::Looped => {}
                stop if has_rolled && (stop.rolls() || !run.read(stop, None)?) => {
                    break Step::Continue;
                }
                _ if has_rolled => {}
                stop if !stop.rolls() => {
                    let look = &mut |throw: &mut Throw, reading: &Reading| {
                        has_rolled = true;
                        throw.look(dice, reading)
                    };
                    run.read(stop, Some(look))?;
                }
                stop => {
                    has_rolled = true;
                    match additive_block::starting(program, run.scratch) {
                        Some(block) => additive_block::play(
                            (program, block),
                            &mut run.scratch.machine,
                            changes,
                            dice,
                        )?,
                        None if run.is_unread(stop) => run.discard(stop, dice)?,
                        None => run.serve(stop, dice)?,
                    }
                }
            }
        };
        let (unpacked, at) = (state.0.len(), scratch.machine.at - 1);
        forget_pools(program, scratch, at);
        scratch.machine.snapshot_into(program, program.live_at(at), state);
        let own =
            STEPS_A_STATE + scratch.machine.steps_taken() / 2 + (unpacked + state.0.len()) as u32;
        dice.spend(own.saturating_add(std::mem::take(&mut scratch.hidden.work)));
        Ok(step)
    }

    fn measure(&self, state: &Snapshot, turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        let (program, mut scratch) = self.unpack(state);
        let machine = &mut scratch.0.machine;
        machine.set(program.last_turn, turn.into());
        if !matches!(program.stop_at(machine.at), Some(Stop::Measured)) {
            machine.at = program.measures_start;
            machine.run_without_dice(program)?;
        }
        record(program, machine, into);
        Ok(())
    }

    fn has_tracks(&self) -> bool {
        !self.program.script.checked.tracks.is_empty()
    }

    fn track(&self, state: &Snapshot, turn: u32, into: &mut impl Measures) {
        let (program, scratch) = self.unpack(state);
        track(program, &scratch.0.machine, turn, false, into);
    }

    fn heap_bytes(&self, state: &Snapshot) -> usize {
        // The allocator keeps a few bytes of its own with each block.
        if state.0.spilled() { state.0.capacity() + 16 } else { 0 }
    }

    fn line(&self, state: &Snapshot) -> Option<u32> {
        self.next_roll(state).map(|at| self.program.get().lines[at])
    }

    fn advice(&self, line: u32) -> &'static str {
        let program = self.program.get();
        let mut stops = (0..program.ops.len())
            .filter(|at| program.lines[*at] == line)
            .filter_map(|at| program.stop_at(at));
        let has_a_pool = stops.any(|stop| match stop {
            Stop::Random { random, .. } => matches!(random, Random::Pool | Random::PoolOfFaces),
            Stop::Each(each) => !each.rolls,
            stop => matches!(stop, Stop::Guard(..) | Stop::Memoised { is_a_pool: true, .. }),
        });
        if !has_a_pool {
            return "";
        }
        ". The rule needs to tell too many throws of its pool apart. To solve it, use fewer dice or sides, keep fewer of them, or read the pool only through highest, lowest, groups, sum and counts"
    }

    fn endless(&self, states: &[&Snapshot]) -> Option<Fault> {
        let ops = Vec::from_iter(states.iter().filter_map(|state| state.at()));
        // Inner loops are listed first.
        let mut loops = self.program.get().loops.iter();
        let around = loops.find(|around| ops.iter().all(|at| around.ops.contains(at)))?;
        Some(Fault::on_line(around.line, "the loop can never end"))
    }
}
