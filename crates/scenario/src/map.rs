//! A battle's table as it is drawn: where things start.
//!
//! `x` runs from the left edge and `y` from the near one. A facing is in degrees, clockwise from
//! the far edge.

use sandtable_words::Noun;
use serde::{Deserialize, Serialize};

use crate::Side;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub width: f32,
    pub depth: f32,
    /// What lengths are in: "cm".
    pub unit: String,
    /// The side of a square of the map of breaks.
    pub square: f32,
    /// What the rules call one point of damage.
    pub damage: Noun,
    pub features: Vec<Feature>,
    /// Every unit. A replay names one by its place here.
    pub stands: Vec<Stand>,
}

impl Map {
    /// The columns and rows of squares. They are numbered row by row from the near left.
    pub fn squares(&self) -> (usize, usize) {
        let count = |length: f32| (length / self.square).ceil() as usize;
        (count(self.width), count(self.depth))
    }

    /// The key of the measure that counts a row's units still in the field.
    pub fn survivors_of(row: &str) -> String {
        format!("{row}.survivors")
    }

    /// The key of the measure that adds up the damage done by a row's units.
    pub fn damage_by(row: &str) -> String {
        format!("{row}.damage")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub x: f32,
    pub y: f32,
    pub facing: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feature {
    /// The key of its row of the terrain.
    pub row: String,
    pub name: String,
    pub ground: Ground,
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub depth: f32,
    /// The sides that must take it.
    pub wanted_by: Vec<Side>,
    /// Whether it is ground that these rules take no heed of.
    pub has_no_effect: bool,
    /// Who holds it at the start.
    pub holder: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ground {
    Town,
    Wood,
    Walls,
    Marsh,
    Hill,
    Open,
}

impl Feature {
    /// What a map calls it.
    pub fn label(&self) -> String {
        format!("{}{}", self.name, if self.has_no_effect { " (no effect)" } else { "" })
    }
}

impl Ground {
    pub fn key(self) -> &'static str {
        match self {
            Self::Town => "town",
            Self::Wood => "wood",
            Self::Walls => "walls",
            Self::Marsh => "marsh",
            Self::Hill => "hill",
            Self::Open => "open",
        }
    }
}

/// A unit as it is deployed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stand {
    /// The key of its row of the army.
    pub row: String,
    pub name: String,
    pub side: Side,
    pub symbol: Symbol,
    pub frontage: f32,
    pub depth: f32,
    pub pose: Pose,
    /// Where its row puts it, which is not its pose if there was no room there.
    pub wanted: (f32, f32),
    /// The damage that it takes to destroy it.
    pub strength: u32,
    /// The turn in which it comes on.
    pub arrives: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Symbol {
    Foot,
    Skirmishers,
    Horse,
    Guns,
    Rockets,
    General,
}
