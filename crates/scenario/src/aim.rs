//! What the sides of a game with choices play for, and how well.

use serde::{Deserialize, Serialize};

use crate::{Choice, Field, Kind, Side, Value};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    pub target: Target,
    /// Whether side A wants the most of it. Side B wants the opposite.
    pub is_most: bool,
    pub plays: [Play; 2],
    /// Whether each side may have a choice to make.
    pub choosers: [bool; 2],
    /// Whether anything is drawn that a real player might keep hidden.
    pub has_draws: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    /// A's chance to win, less B's.
    Lead,
    /// The chance of any of the outcomes with these keys.
    Chance(Vec<String>),
    /// The mean of a measure that depends on the state alone.
    Mean(String),
    /// The mean of the turn in which the trial ends.
    Turns,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Play {
    Best,
    Random,
    First,
}

impl Aim {
    /// 1 if this side wants the aim's value high, and -1 if low.
    pub fn sign(&self, side: Side) -> f64 {
        if self.is_most == (side == Side::A) { 1.0 } else { -1.0 }
    }
}

impl Play {
    const ALL: [(Self, &str, &str); 3] = [
        (Self::Best, "best", "Best"),
        (Self::Random, "random", "At random"),
        (Self::First, "first", "First option"),
    ];

    /// The value `play.a` or `play.b`. `name` is the side's.
    pub fn field(side: Side, name: Option<&str>) -> Field {
        let choices = Self::ALL.map(|(_, value, label)| Choice::new(value, label));
        let label = match (name, side) {
            (Some(name), _) => format!("Play of {name}"),
            (None, Side::A) => "Play".to_owned(),
            (None, Side::B) => "Play of side B".to_owned(),
        };
        Field::new(&format!("play.{}", side.letter()), Kind::Choice(choices.into()), "best".into())
            .described(
                &label,
                "How this side makes its choices. Best play knows how the other side plays.",
            )
    }

    pub fn of(value: &Value) -> Self {
        let known = Self::ALL.into_iter().find(|(_, name, _)| Value::from(*name) == *value);
        known.map_or(Self::Best, |(play, ..)| play)
    }
}
