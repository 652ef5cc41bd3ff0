//! Which trials are asked for: a span of the batch, or one to replay.

use serde::{Deserialize, Serialize};

use crate::Side;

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
    /// One in which the reader makes a side's choices. It stops at the first that they have not made.
    Played(Moves),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moves {
    pub side: Side,
    /// The trial of the batch whose dice are used.
    pub trial: u32,
    /// The place of each option that was taken, counting from 0.
    pub options: Vec<u16>,
}

impl Moves {
    pub fn new(side: Side, trial: u32) -> Self {
        Self { side, trial, options: vec![] }
    }

    /// `play.a.12.2.1.1`: the side, the trial, and each option counting from 1.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let mut parts = text.strip_prefix("play.")?.split('.');
        let side =
            parts.next().and_then(|it| Side::BOTH.into_iter().find(|side| side.letter() == it))?;
        let trial = parts.next()?.parse().ok()?;
        let options =
            parts.map(|it| it.parse::<u16>().ok()?.checked_sub(1)).collect::<Option<_>>()?;
        Some(Self { side, trial, options })
    }

    pub(crate) fn written(&self) -> String {
        let start = format!("play.{}.{}", self.side.letter(), self.trial);
        self.options.iter().fold(start, |text, option| text + &format!(".{}", option + 1))
    }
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
