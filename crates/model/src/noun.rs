//! A word for one thing and for several.

use serde::{Deserialize, Serialize};

use crate::words::grouped;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Noun {
    pub one: String,
    pub many: String,
}

impl Noun {
    pub fn new(one: &str, many: &str) -> Self {
        Self { one: one.to_owned(), many: many.to_owned() }
    }

    /// "a fight", "an ordeal".
    pub fn with_article(&self) -> String {
        let article = if self.one.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
        format!("{article} {}", self.one)
    }

    /// "1 fight", "2,000 fights".
    pub fn count(&self, count: impl Into<i64>) -> String {
        let count = count.into();
        format!(
            "{} {}",
            grouped(count),
            if count.unsigned_abs() == 1 { &self.one } else { &self.many }
        )
    }
}
