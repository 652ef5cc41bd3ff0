//! The ways in which a trial can end.

use sandtable_words::Noun;
use sandtable_words::grammar::does;
use serde::{Deserialize, Serialize};

use crate::Side;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub key: String,
    /// "French line wins".
    pub label: String,
    /// The words before "61% of fights".
    pub lead: String,
    pub tone: Tone,
}

/// What an outcome means to the players, which gives it its colour and its place in a row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tone {
    Won(Side),
    /// Less than a win, as when the enemy gives way.
    Favours(Side),
    /// Neither side has the better of it.
    Level,
    /// What an experiment with one side hopes for.
    Success,
    /// Nothing comes of it.
    Nothing,
    /// A script's outcome, of which only its place among the others is known.
    Plain(u8),
}

impl Outcome {
    /// The key of a trial that reaches the turn limit.
    pub const UNFINISHED: &str = "unfinished";

    pub const LAST_RANK: u8 = 5;

    pub fn new(key: &str, label: &str, tone: Tone) -> Self {
        Self { key: key.to_owned(), label: label.to_owned(), lead: format!("{label} in"), tone }
    }

    /// For a label that does not read well before "in 61% of fights".
    pub fn lead(self, lead: &str) -> Self {
        Self { lead: lead.to_owned(), ..self }
    }

    pub fn win(side: Side, name: &str) -> Self {
        let label = does(name, "wins");
        Self::new(side.letter(), &label, Tone::Won(side)).lead(&label)
    }

    /// `turn` is what the game calls one.
    pub fn unfinished(turn_limit: u32, turn: &Noun) -> Self {
        let lead = format!("There is no result within {} in", turn.count(turn_limit));
        Self { lead, ..Self::new(Self::UNFINISHED, "Unfinished", Tone::Nothing) }
    }

    pub fn winner(&self) -> Option<Side> {
        match self.tone {
            Tone::Won(side) => Some(side),
            _ => None,
        }
    }

    /// Sorts outcomes from side A's best to side B's.
    pub fn rank(&self) -> u8 {
        match self.tone {
            Tone::Won(Side::A) | Tone::Success => 0,
            Tone::Favours(Side::A) => 1,
            Tone::Level | Tone::Plain(_) => 2,
            Tone::Nothing => 3,
            Tone::Favours(Side::B) => 4,
            Tone::Won(Side::B) => Self::LAST_RANK,
        }
    }
}
