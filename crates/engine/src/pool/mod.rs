//! Dice pools that are solved without listing their throws.
//!
//! A pool is rolled out of sight, and a rule then asks for the few things that it needs to know.
//! The solver visits each face once, asks how many dice show it, and carries only those answers.
//!
//! ```
//! # use sandtable_engine::{D10, Dice, Fault, Pool, Throw};
//! fn best_three(dice: &mut impl Dice) -> Result<i64, Fault> {
//!     let pool = Pool::roll(dice, 0, 12, D10)?;
//!     let kept = pool.keep(0..3).expect("a roll is highest first");
//!     Ok(Throw::default().read(dice, &kept.sum())[0])
//! }
//! ```

mod automaton;
mod forms;
mod joint;
mod reading;

pub(crate) use forms::Handful;
pub use forms::Pool;
pub(crate) use joint::{Joint, throw_that_gives};
pub use reading::{Answer, Reading};
