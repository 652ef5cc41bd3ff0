//! The figures that a source prints.

use serde::{Deserialize, Serialize};

use crate::Quantity;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Published {
    pub label: String,
    pub of: Quantity,
    /// As the source has it.
    pub printed: String,
    /// The least and the most that it could stand for. A chance runs from 0 to 1.
    pub means: (f64, f64),
}
