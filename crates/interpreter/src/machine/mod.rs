//! A compiled script, and the machine that runs it.

mod builtins;
mod copies;
mod dice;
mod heap;
mod numbers;
mod program;
mod run;
mod snapshot;
mod units;

pub(crate) use builtins::apply;
pub(crate) use heap::{Heap, ratio};
pub(crate) use numbers::{calculate, fraction};
pub(crate) use program::{AdditiveBlock, FieldPlaces, Loop, Op, Program, Register, Stop};
pub(crate) use run::{Machine, NoDice};
pub(crate) use snapshot::Snapshot;

/// The error is a clause that follows "on line 3,".
pub(crate) type Worked<T> = Result<T, String>;
