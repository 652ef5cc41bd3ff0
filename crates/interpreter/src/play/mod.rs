//! A program as the engine's `Rules`, once for each way of asking.

mod additive_block;
mod batch;
mod loops;
mod replay;
mod rolls;
mod showing;
mod solve;

use std::sync::{Arc, OnceLock};

use sandtable_engine::Measures;
use sandtable_language::Script;

pub(crate) use batch::Batch;
pub(crate) use replay::{Narrator, Replay};
pub(crate) use solve::Solve;

use sandtable_compiler::{Mode, Values, compile};
use sandtable_machine::{Machine, Offer, Program, Stop};

/// A program that is compiled when it is first asked for.
pub struct Lazy {
    script: Arc<Script>,
    values: Arc<Values>,
    mode: Mode,
    program: OnceLock<Program>,
}

impl Lazy {
    pub(crate) fn new(script: &Arc<Script>, values: &Arc<Values>, mode: Mode) -> Self {
        Self { script: script.clone(), values: values.clone(), mode, program: OnceLock::new() }
    }

    #[inline]
    pub(crate) fn get(&self) -> &Program {
        self.program.get_or_init(|| compile(&self.script, &self.values, self.mode))
    }
}

/// The choice at an op, if it is one.
fn offer_at(program: &Program, at: usize) -> Option<&Offer> {
    if let Stop::Choice(offer) = program.stop_at(at)? { Some(offer) } else { None }
}

/// For a machine that has run its measures.
#[inline]
fn record(program: &Program, machine: &Machine, into: &mut impl Measures) {
    if program.script.counts_turns {
        into.record(machine.get(program.last_turn));
    }
    program.measures.iter().for_each(|measure| into.record(machine.get(*measure)));
    if !program.tracks.is_empty() {
        track(program, machine, machine.get(program.last_turn) as u32, true, into);
    }
}

fn track(program: &Program, machine: &Machine, turn: u32, is_last: bool, into: &mut impl Measures) {
    for (nth, value) in program.tracks.iter().enumerate() {
        into.track(nth, turn, machine.get(*value), is_last);
    }
}
