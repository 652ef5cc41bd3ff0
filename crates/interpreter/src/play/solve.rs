//! One roll to a step, from snapshot to snapshot, so that equal states merge after every roll.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use sandtable_compiler::{Mode, Solving};
use sandtable_engine::{Dice, Divisible, Fault, Measures, Reading, Rules, Situation, Step, Throw};
use sandtable_language::operations::Random;
use sandtable_machine::{Machine, Program, Register, Snapshot, Stop};

use super::additive_block::{self, Changes};
use super::rolls::{Run, Scratch};
use super::showing::{position, situation};
use super::{Lazy, offer_at, record, track};

/// Restoring, hashing and keeping a state costs about this many of the solver's steps.
const STEPS_A_STATE: u32 = 40;
/// A pool with more throws than the solver may have states cannot be listed either.
const MOST_THROWS: f64 = 2e6;

pub(crate) struct Solve {
    program: Arc<Lazy>,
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
    pub(crate) fn new(program: Arc<Lazy>) -> Self {
        Self { program, scratch: OnceLock::new() }
    }

    fn in_mode(&self, mode: Mode) -> Self {
        Self::new(Lazy::new(&self.program.script, &self.program.values, mode).into())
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

/// Whether something that mattered at a choice no longer does at a later stop, so that states may merge there.
fn has_forgotten(program: &Program, choice: usize, stop: usize) -> bool {
    let is_its_own = |it: &Register| {
        offer_at(program, choice).is_some_and(|offer| [offer.side, offer.options].contains(it))
    };
    program.live_at(choice).iter().any(|it| !program.live_at(stop).contains(it) && !is_its_own(it))
}

impl Solve {
    /// Takes an option if the state is at a choice, makes one roll, and stops before the next.
    fn play_on(
        &self,
        state: &mut Snapshot,
        option: Option<usize>,
        dice: &mut impl Dice,
    ) -> Result<Step, Fault> {
        let (program, mut scratch) = self.unpack(state);
        let (scratch, changes) = &mut *scratch;
        let from = scratch.machine.at;
        scratch.hidden.in_use = 0;
        if state.at().is_some() {
            forget_pools(program, scratch, from);
            match (program.stop_at(from), option) {
                (Some(Stop::Turn), _) => scratch.machine.at += 1,
                (Some(Stop::Choice(offer)), Some(option)) => {
                    scratch.machine.take(offer, option);
                    scratch.machine.at += 1;
                }
                _ => {}
            }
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
                stop if !stop.rolls() => {
                    if !has_rolled {
                        let look = &mut |throw: &mut Throw, reading: &Reading| {
                            has_rolled = true;
                            throw.look(dice, reading)
                        };
                        run.read(stop, Some(look))?;
                    }
                    if let Stop::Choice(offer) = stop {
                        break Step::Choose(run.scratch.machine.choice(program, offer)?);
                    }
                }
                _ if option.is_some()
                    && has_forgotten(program, from, run.scratch.machine.at - 1) =>
                {
                    break Step::Continue;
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
}

impl Rules for Solve {
    type State = Snapshot;

    fn start(&self) -> Snapshot {
        Snapshot::default()
    }

    fn step(&self, state: &mut Snapshot, dice: &mut impl Dice) -> Result<Step, Fault> {
        self.play_on(state, None, dice)
    }

    fn take(
        &self,
        state: &mut Snapshot,
        option: usize,
        dice: &mut impl Dice,
    ) -> Result<Step, Fault> {
        self.play_on(state, Some(option), dice)
    }

    fn situation(&self, state: &Snapshot) -> Situation<'_> {
        let (program, scratch) = self.unpack(state);
        let machine = &scratch.0.machine;
        offer_at(program, machine.at)
            .map(|offer| situation(program, machine, offer))
            .unwrap_or_default()
    }

    fn position(&self, state: &Snapshot) -> String {
        let (program, scratch) = self.unpack(state);
        let machine = &scratch.0.machine;
        offer_at(program, machine.at)
            .map(|offer| position(program, machine, offer))
            .unwrap_or_default()
    }

    fn measure(&self, state: &Snapshot, turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        let (program, mut scratch) = self.unpack(state);
        let machine = &mut scratch.0.machine;
        machine.set(program.last_turn, turn.into());
        if !matches!(program.stop_at(machine.at), Some(Stop::Measured)) {
            machine.at = program.measures_start;
            // Measures that roll are taken within a step, so then the engine has no real use for these.
            if !matches!(machine.run_without_dice(program)?, Stop::Measured) {
                return Err(Fault::new("the measures cannot be taken here"));
            }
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
