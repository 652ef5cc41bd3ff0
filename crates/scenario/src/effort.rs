//! The limits on the solver's work.

use serde::{Deserialize, Serialize};

/// How hard to try to solve a scenario before it is rolled instead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effort {
    None,
    /// For a study in which a larger effort has failed.
    Quick,
    /// As much as many workers can make at once. If that is not enough, the scenario waits to be tried alone.
    Modest,
    /// As much as a study of many scenarios may make, on one at a time.
    Large,
    /// The solver's own limits.
    Full,
}

impl Effort {
    pub fn is_large(self) -> bool {
        matches!(self, Self::Large | Self::Full)
    }

    /// The solver's steps, and its megabytes.
    pub fn limits(self) -> (u64, usize) {
        match self {
            Self::None | Self::Quick => (4_000_000, 4),
            Self::Modest => (150_000_000, 16),
            Self::Large => (600_000_000, 128),
            Self::Full => (600_000_000, 256),
        }
    }
}
