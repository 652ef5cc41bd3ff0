//! A word for one thing and for several.

use serde::{Deserialize, Serialize};

use crate::grammar::singular;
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

    /// What a label counts: "Hits on the French" gives "4 hits on the French". A label that names
    /// no things, such as "3d6" or "Score", gives the empty noun, so its numbers stand alone.
    pub fn of_label(label: &str) -> Self {
        let words = Vec::from_iter(label.split(' '));
        let joints = [
            "of", "on", "in", "by", "for", "to", "from", "with", "at", "after", "before", "until",
            "that", "if", "when",
        ];
        let head = words
            .iter()
            .take(3)
            .take_while(|word| !joints.contains(word) && word.chars().all(char::is_alphabetic));
        let Some((at, one)) =
            head.enumerate().find_map(|(at, word)| Some((at, singular(&word.to_lowercase())?)))
        else {
            return Self::new("", "");
        };
        // "CE lost" keeps its capitals.
        let lowered = |text: String| match text.chars().nth(1) {
            Some(second) if second.is_lowercase() => text
                .chars()
                .take(1)
                .flat_map(char::to_lowercase)
                .chain(text.chars().skip(1))
                .collect(),
            _ => text,
        };
        Self {
            one: lowered([&words[..at], &[&one], &words[at + 1..]].concat().join(" ")),
            many: lowered(label.to_owned()),
        }
    }

    /// "`figure` fights", in the singular after "1".
    pub fn after(&self, figure: &str) -> String {
        let word = if ["1", "-1"].contains(&figure) { &self.one } else { &self.many };
        format!("{figure} {word}").trim_end().to_owned()
    }

    /// "a fight", "an ordeal".
    pub fn with_article(&self) -> String {
        let article = if self.one.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
        format!("{article} {}", self.one)
    }

    /// "1 fight", "2,000 fights".
    pub fn count(&self, count: impl Into<i64>) -> String {
        self.after(&grouped(count))
    }
}
