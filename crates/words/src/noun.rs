//! A word for one thing and for several.

use serde::{Deserialize, Serialize};

use crate::grammar::singular;
use crate::grouped;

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

/// "5 to 9 turns", or "1 turn".
pub fn range(low: i64, high: i64, unit: &Noun) -> String {
    if low == high { unit.count(low) } else { format!("{} to {}", grouped(low), unit.count(high)) }
}

/// "3 fights in 5": the simplest fraction near a chance, if it is not too extreme to picture.
pub fn odds(p: f64, trial: &Noun) -> Option<String> {
    let room = p.min(1.0 - p);
    if room < 1e-9 {
        return None;
    }
    let near = |of: &f64| ((p * of).round() / of - p).abs() <= (room * 0.06).min(0.015);
    let of = [2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0].into_iter().find(near);
    let of = of.unwrap_or(if room < 0.1 { two_digits(1.0 / room) } else { 20.0 });
    let (times, of) = ((p * of).round() as i64, of as i64);
    let common =
        (1..=times.min(20)).rfind(|factor| times % factor == 0 && of % factor == 0).unwrap_or(1);
    Some(format!("{} in {}", trial.count(times / common), grouped(of / common)))
}

fn two_digits(number: f64) -> f64 {
    let mut unit = 1.0;
    while number / unit >= 100.0 {
        unit *= 10.0;
    }
    (number / unit).round() * unit
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_read_plainly() {
        let fight = Noun::new("fight", "fights");
        assert_eq!(
            [0.612, 0.33, 0.0044, 0.928, 0.477].map(|p| odds(p, &fight).unwrap()),
            ["3 fights in 5", "1 fight in 3", "1 fight in 230", "13 fights in 14", "1 fight in 2"]
        );
    }
}
