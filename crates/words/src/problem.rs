//! Bad input, as data: the message states the fault and the hint the remedy.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::quoted;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    /// The key of the value at fault, if one is.
    pub key: Option<String>,
    pub message: String,
    pub hint: Option<String>,
    /// The place at fault, in a script.
    pub excerpt: Option<Box<Excerpt>>,
}

/// Part of a line. Lines and columns count from 1, in characters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub line: u32,
    pub column: u32,
    pub width: u32,
    /// The whole line.
    pub text: String,
    /// One for each thing that the line may mean.
    pub fixes: Vec<Fix>,
    /// The script's other mistakes, which come further down.
    pub later: Vec<Problem>,
}

/// A mended script that can be had with one click.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// "To roll that many dice".
    pub reading: String,
    /// What it writes in place of the mistake.
    pub written: String,
    /// The whole script afterwards.
    pub rules: String,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { key: None, message: message.into(), hint: None, excerpt: None }
    }

    pub fn within(self, excerpt: Excerpt) -> Self {
        Self { excerpt: Some(excerpt.into()), ..self }
    }

    /// Itself, and then the other mistakes of the same script.
    pub fn with_the_rest(mut self) -> Vec<Self> {
        let mut all =
            self.excerpt.as_mut().map(|it| std::mem::take(&mut it.later)).unwrap_or_default();
        all.insert(0, self);
        all
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// With the name of the file, or the like, that it was found in.
    pub fn found_in(self, place: &str) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    pub fn at(self, key: &str) -> Self {
        Self { key: Some(key.to_owned()), ..self }
    }

    /// `given` is no `kind` that we know. The hint is the nearest known one, or else a list of them.
    pub fn unknown(kind: &str, given: &str, known: &[&str]) -> Self {
        let near: Vec<_> = nearest(given, known).into_iter().map(quoted).collect();
        let hint = match near[..] {
            [] if known.is_empty() => "There are none to choose from.".to_owned(),
            [] => format!("Choose from: {}.", some_of(known)),
            _ => format!("Did you mean {}?", near.join(" or ")),
        };
        Self::new(format!("There is no {kind} called {}.", quoted(given))).hint(hint)
    }
}

/// A battle has hundreds of keys. Those with fewest dots are the ones that a reader could not guess.
fn some_of(known: &[&str]) -> String {
    const MOST: usize = 80;
    let up_to =
        |dots| Vec::from_iter(known.iter().copied().filter(|it| it.matches('.').count() <= dots));
    let short = [usize::MAX, 1, 0].into_iter().map(up_to).find(|it| (1..=MOST).contains(&it.len()));
    let shown = short.as_deref().unwrap_or_else(|| &known[..known.len().min(MOST)]);
    match known.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// Returns early with a [`Problem`]. The message and the hint each take the arguments of `format!`.
#[macro_export]
macro_rules! bail {
    ($($message:expr),+ $(; hint: $($hint:expr),+)?) => {
        return Err($crate::Problem::new(format!($($message),+))$(.hint(format!($($hint),+)))?.into())
    };
}

/// Those that have `given` as a part, or else the one with the fewest slips.
pub fn nearest<'a>(given: &str, known: &[&'a str]) -> Vec<&'a str> {
    let given: String = given.to_lowercase().chars().take(80).collect();
    let has_it = |name: &&str| name.split(['.', '/']).any(|part| part == given);
    if known.iter().any(has_it) {
        return known.iter().copied().filter(has_it).take(4).collect();
    }
    let slips = |name: &&str| strsim::osa_distance(&given, &name.to_lowercase());
    let near = known.iter().copied().filter(|name| slips(name) <= (name.len() / 3).max(1));
    near.min_by_key(slips).into_iter().collect()
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.excerpt.iter().try_for_each(|excerpt| write!(f, "Line {}: ", excerpt.line))?;
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " {hint}"))?;
        self.excerpt.iter().flat_map(|it| &it.later).try_for_each(|later| write!(f, "\n{later}"))
    }
}

impl std::error::Error for Problem {}

impl From<std::io::Error> for Problem {
    fn from(error: std::io::Error) -> Self {
        Self::new(format!("It cannot be read: {error}."))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_of_keys_is_cut_to_the_short_ones() {
        let keys = Vec::from_iter((0..200).map(|n| format!("a.army.row-{n}.x")));
        let mut known = Vec::from_iter(keys.iter().map(String::as_str));
        let hint = |known: &[&str]| Problem::unknown("value", "weather", known).hint.unwrap();
        assert!(hint(&known).ends_with("a.army.row-79.x and 120 more."));
        known.extend(["a.name", "scatter"]);
        assert_eq!(hint(&known), "Choose from: a.name, scatter and 200 more.");
    }

    #[test]
    fn suggests_the_nearest_name_or_lists_them_all() {
        let hint = |given| Problem::unknown("value", given, &["a.ce", "b.ce", "range"]).hint;
        assert_eq!(hint("B.CE").unwrap(), "Did you mean “b.ce”?");
        assert_eq!(hint("rnage").unwrap(), "Did you mean “range”?");
        assert_eq!(hint("ce").unwrap(), "Did you mean “a.ce” or “b.ce”?");
        assert_eq!(hint("weather").unwrap(), "Choose from: a.ce, b.ce, range.");
    }
}
