//! A compiled script, and the machine that runs it.

mod builtins;
mod choices;
mod copies;
mod dice;
mod each;
mod heap;
mod numbers;
mod pools;
mod program;
mod run;
mod snapshot;
mod troops;
mod units;

pub use builtins::apply;
pub use dice::{INPUT_HANDFUL, hands};
pub use heap::{Heap, ratio, too_long};
pub use numbers::{calculate, fraction};
pub use program::{
    AdditiveBlock, Each, FieldPlaces, FieldTest, Figure, Loop, Offer, Op, Program, Register, Stop,
};
pub use run::Machine;
pub use snapshot::Snapshot;

/// The error is a clause that follows "on line 3,".
pub type Worked<T> = Result<T, String>;
