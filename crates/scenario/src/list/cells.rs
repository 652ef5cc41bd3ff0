//! Reads a list's cells in the words that wargamers use.

use sandtable_words::{Problem, plain};

use super::stats;
use crate::{Choice, Field, Kind, Listed, Value};

pub(crate) const TYPE: &str = "type";

/// Words for the same troops, in plain form and with no last s. In "horse artillery", the earlier wins.
const ARMS: [&[&str]; 3] = [
    &["artillery", "gun", "cannon", "battery", "batterie"],
    &["cavalry", "horse", "cav"],
    &["infantry", "foot", "line", "lineinfantry", "battalion", "closeorder", "inf"],
];
/// Words that say which kind of an arm is meant, or that add nothing to it.
const KINDS: [&str; 3] = ["light", "heavy", "close"];
const FILLERS: [&str; 5] = ["order", "regular", "field", "unit", "regiment"];

fn singular(text: &str) -> String {
    plain(text).trim_end_matches('s').to_owned()
}

/// The arm and the kind that some words name, if we know every one of them.
fn troops(text: &str) -> Option<(usize, Option<&'static str>)> {
    let words = Vec::from_iter(
        text.split(|c: char| !c.is_alphanumeric()).map(singular).filter(|word| !word.is_empty()),
    );
    let arm_of = |word: &String| ARMS.iter().position(|arm| arm.contains(&word.as_str()));
    let is_known = |word: &String| {
        arm_of(word).is_some() || [&KINDS[..], &FILLERS].concat().contains(&word.as_str())
    };
    let arm = words.iter().filter_map(arm_of).min().filter(|_| words.iter().all(is_known))?;
    let has = |wanted: &str| words.iter().any(|word| word == wanted);
    Some((arm, KINDS.into_iter().find(|kind| has(kind)).or(has("line").then_some("close"))))
}

/// The only choice of that arm, or the only one of that arm and kind.
fn by_arm<'a>(choices: &'a [Choice], text: &str) -> Option<&'a Choice> {
    let (arm, kind) = troops(text)?;
    let mut fitting = Vec::from_iter(
        choices.iter().filter_map(|it| Some((it, troops(&it.label).filter(|it| it.0 == arm)?.1))),
    );
    if fitting.len() > 1 {
        fitting.retain(|(_, theirs)| *theirs == kind);
    }
    if let [(only, _)] = fitting[..] { Some(only) } else { None }
}

/// A blank is the column's default, but a row must say its type. A choice may be given by its
/// label, a synonym or its first letters, if only one fits.
pub(crate) fn read_cell(column: &Field, text: &str) -> Result<Value, Problem> {
    if column.listed == Some(Listed::Stat) {
        return stats::read(column, text);
    }
    if (text.is_empty() || stats::DASHES.contains(&text))
        && column.key != TYPE
        && column.kind != Kind::Name
    {
        return Ok(column.default.clone());
    }
    let Kind::Choice(choices) = &column.kind else {
        return column.read(&text.into()).map_err(|problem| match text.parse::<f64>() {
            Ok(_) if ["x", "y"].contains(&&*column.key) => {
                Problem { message: format!("It is off the table. {}", problem.message), ..problem }
            }
            _ => problem,
        });
    };
    let given = singular(text);
    let only = |fits: &dyn Fn(&str) -> bool| {
        let is_it =
            |it: &&Choice| fits(&singular(&it.label)) || fits(&singular(&it.value.to_string()));
        if let [only] = Vec::from_iter(choices.iter().filter(is_it))[..] {
            Some(only)
        } else {
            None
        }
    };
    let found = only(&|word| word == given)
        .or_else(|| {
            only(&|word| ARMS.iter().any(|same| same.contains(&word) && same.contains(&&*given)))
        })
        .or_else(|| only(&|word| given.len() >= 3 && word.starts_with(&given)))
        .or_else(|| by_arm(choices, text));
    found.map_or_else(|| column.read(&text.into()), |choice| Ok(choice.value.clone()))
}
