//! Which trials are asked for: a span of the batch, or one to replay.

use serde::{Deserialize, Serialize};

/// A run of trials. Trials count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub first: u32,
    pub count: u32,
}

/// Which trial to tell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pick {
    /// The batch's trial of this number.
    Trial(u32),
    /// One played with these dice, written as a list such as `12,77,heads`.
    Dice(String),
    /// One that ends this way, with dice that the solver finds.
    Ending(Ending),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Outcome(String),
    /// Both ends are included. Without an `outcome`, any will do.
    Measure {
        key: String,
        low: i64,
        high: i64,
        outcome: Option<String>,
    },
}

impl Ending {
    /// A range's open end, with either sign: the largest whole number that JavaScript holds.
    pub const OPEN: i64 = (1 << 53) - 1;
}
