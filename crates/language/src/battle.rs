//! What a script says of its battle.
//!
//! Its functions are checked as the branches of one endless loop. Whoever plays it sets the ports, and runs to
//! the next `Yield`. That gives the function's value, or else a unit and then how far that unit retreats.

use sandtable_scenario::Symbol;

pub struct Battle {
    pub roster: usize,
    pub line: u32,
    pub sequence: Sequence,
    pub table: [u32; 2],
    pub scale: String,
    /// By row of the roster.
    pub types: Vec<TroopType>,
    pub armies: Vec<Army>,
    /// The variable of each [`Port`].
    pub ports: Vec<usize>,
    /// The line of each [`Call`] that the script has.
    pub lines: [Option<u32>; Call::ALL.len()],
    /// Whether the rules look at an army's list, and so may tell the sides apart or change any unit.
    pub reads_armies: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sequence {
    Turns,
    Units,
    Cards,
}

pub struct TroopType {
    pub arm: Symbol,
    pub stride: f32,
    pub range: f32,
    pub width: Option<f32>,
    pub depth: Option<f32>,
    pub points: Option<f64>,
}

pub struct Army {
    pub label: String,
    /// Each a row of the roster, and its copies.
    pub lines: Vec<(usize, u32)>,
    pub limit: Option<u32>,
}

/// A value that comes from the table.
#[derive(Clone, Copy)]
pub enum Port {
    ArmyA,
    ArmyB,
    Call,
    First,
    Second,
    Range,
    Cover,
    Flank,
    Moved,
    Supports,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Call {
    Strength,
    Shoot,
    Melee,
    Obeys,
    Rally,
}

impl Call {
    pub const ALL: [Self; 5] = [Self::Strength, Self::Shoot, Self::Melee, Self::Obeys, Self::Rally];

    /// Its name and its parameters.
    pub fn signature(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Strength => ("strength", &["unit"]),
            Self::Shoot => ("shoot", &["firer", "target", "shot"]),
            Self::Melee => ("melee", &["attacker", "defender", "clash"]),
            Self::Obeys => ("obeys", &["unit"]),
            Self::Rally => ("rally", &["unit"]),
        }
    }
}
