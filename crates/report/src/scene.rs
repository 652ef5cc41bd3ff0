//! What the events of a battle's replay change on the map.

use sandtable_scenario::{Pose, Side};
use serde::{Deserialize, Serialize};

/// What an event does on the map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// Whether a new step of the replay begins with it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub begins: bool,
    /// The units that it changes, as they are afterwards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pieces: Vec<Piece>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stroke: Option<Stroke>,
    /// The features that change hands, by their place on the map.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holders: Vec<(usize, Option<Side>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub unit: usize,
    pub pose: Pose,
    pub damage: u32,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Waiting,
    Fighting,
    Broken,
}

/// A line through points of the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stroke {
    Fire(Vec<(f32, f32)>),
    Clash(Vec<(f32, f32)>),
}
