//! What came of reading a visitor's file as a list.

use sandtable_import::reading::Reading;
use serde::{Deserialize, Serialize};

use crate::Scenario;

/// A visitor's file, with every cell checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Imported {
    /// The list's new value. It is not to be used while the reading has questions.
    pub text: String,
    /// How many things it holds.
    pub count: u32,
    /// What was left out, in sentences.
    pub notes: Vec<String>,
    pub reading: Reading,
    /// The rest is for a roster.
    pub ids: Vec<String>,
    pub columns: Vec<Matched>,
    /// The key and the label of each column that the rules can take.
    pub roles: Vec<(String, String)>,
    pub rows: Vec<Candidate>,
    /// The keys of the columns whose cells are written as rolls, such as 4+.
    pub rolls: Vec<String>,
    /// The script that the sheet starts, where there was none.
    pub script: Option<Scenario>,
}

/// One of a sheet's columns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matched {
    pub heading: String,
    /// A column's key, `Answer::IGNORE` or `Answer::DROP`.
    pub role: String,
}

/// A row that seems to be a unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub number: u32,
    pub name: String,
    pub is_used: bool,
}
