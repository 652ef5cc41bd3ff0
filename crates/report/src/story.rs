//! One trial, told die by die.

use std::fmt;

use indexmap::IndexMap;
use sandtable_scenario::Side;
use sandtable_words::{grouped, number};
use serde::{Deserialize, Serialize};

use crate::{Choosing, DiceList, Entry, Scene, Stakes};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Story {
    /// `None` when the rules failed, or while the reader has a choice to make.
    pub outcome: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    pub measures: IndexMap<String, i64>,
    /// Every die, in the form that replays it.
    pub dice: String,
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub turn: u32,
    /// What happened, for programs: `volley`, `morale`.
    pub kind: String,
    /// The side that acts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    pub text: String,
    /// All that was rolled since the event before.
    pub rolls: Vec<Roll>,
    /// The numbers in the text, for programs.
    pub facts: IndexMap<String, i64>,
    /// The title of the part of the trial that starts here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opens: Option<String>,
    /// The table as it lies afterwards, in a game of cards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<CardRow>,
    /// What it does on the map, in a battle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scene: Option<Scene>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub choice: Option<Box<Choosing>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardRow {
    pub label: String,
    pub note: String,
    pub side: Option<Side>,
    pub cards: Vec<ShownCard>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownCard {
    /// What is printed on it, large and small.
    pub top: String,
    pub bottom: String,
    /// The same in full.
    pub name: String,
    /// Cards of one suit have the same number.
    pub colour: u8,
    pub look: Look,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    Plain,
    Marked,
    Spent,
}

impl Event {
    /// The kind of the event that stands for the middle of a very long trial.
    pub const GAP: &str = "gap";

    /// The engine fills in the turn and the rolls.
    pub fn new(kind: &str, text: String) -> Self {
        Self { kind: kind.to_owned(), text, ..Self::default() }
    }

    pub fn of_choice(choosing: Choosing, line: u32, stakes: Stakes) -> Self {
        let event = Self::new("choice", choosing.in_words(stakes)).by(stakes.side);
        Self { choice: Some(choosing.into()), ..event.fact("line", line) }
    }

    /// The choice that it leaves to the reader, if the trial stops here for that.
    pub fn awaited(&self) -> Option<&Choosing> {
        self.choice.as_deref().filter(|choosing| choosing.taken.is_none())
    }

    pub fn by(self, side: impl Into<Option<Side>>) -> Self {
        Self { side: side.into(), ..self }
    }

    pub fn opens(self, title: &str) -> Self {
        Self { opens: Some(title.to_owned()), ..self }
    }

    pub fn fact(mut self, key: &str, value: impl Into<i64>) -> Self {
        self.facts.insert(key.to_owned(), value.into());
        self
    }

    /// Dice of one size are listed together: "3d6: 2 5 1, heads".
    pub fn rolls_in_words(&self) -> String {
        let group = |rolls: &[Roll]| match rolls {
            [Roll::Die { sides, .. }, _, ..] => {
                let faces: Vec<_> = rolls.iter().filter_map(|roll| roll.face()).collect();
                format!("{}d{sides}: {}", rolls.len(), faces.join(" "))
            }
            _ => rolls[0].to_string(),
        };
        self.handfuls().map(group).collect::<Vec<_>>().join(", ")
    }

    /// Each run of dice of one size, and each other roll by itself.
    pub fn handfuls(&self) -> impl Iterator<Item = &[Roll]> {
        self.rolls.chunk_by(|first, second| {
            matches!((first, second), (Roll::Die { sides: a, .. }, Roll::Die { sides: b, .. }) if a == b)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Roll {
    Die {
        sides: u32,
        face: u32,
    },
    Coin {
        heads: bool,
    },
    Chances {
        tries: u32,
        percent: f64,
        successes: u32,
    },
    /// Kinds count from 1.
    Draw {
        kind: u32,
    },
}

impl Roll {
    pub fn face(self) -> Option<String> {
        match self {
            Self::Die { face, .. } => Some(face.to_string()),
            _ => None,
        }
    }

    /// Adds the entries that give this roll again.
    pub fn write(self, dice: &mut DiceList) {
        match self {
            Self::Die { face: n, .. } | Self::Draw { kind: n } => dice.push(n.into(), 1),
            Self::Coin { heads } => dice.push(if heads { Entry::Heads } else { Entry::Tails }, 1),
            Self::Chances { tries, successes, .. } => {
                dice.push(Entry::Yes, successes);
                dice.push(Entry::No, tries - successes);
            }
        }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Die { sides, face } => write!(f, "d{sides}: {face}"),
            Self::Coin { heads } => f.write_str(if heads { "heads" } else { "tails" }),
            Self::Chances { tries: 1, percent, successes } => {
                write!(
                    f,
                    "{}% chance: {}",
                    number(percent),
                    if successes == 1 { "yes" } else { "no" }
                )
            }
            Self::Chances { tries, percent, successes } => {
                write!(f, "{} of {} at {percent}%", grouped(successes), grouped(tries))
            }
            Self::Draw { kind } => write!(f, "draw: {kind}"),
        }
    }
}
