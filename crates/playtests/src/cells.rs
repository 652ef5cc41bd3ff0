//! Reads an outcome or a measure as a tester wrote it.

use sandtable_model::words::{listed, plain, quoted};
use sandtable_model::{Measure, Scale, Setup, Side, read_number};

use crate::headings::{WINS, owners};

/// Beyond this a number is a slip, and its sums would lose digits.
const LARGEST: f64 = 1e12;

/// Words for one and the same outcome.
const DRAWS: [&str; 4] = ["draw", "drawn", "tie", "tied"];

/// What is said of the side that did not win.
const LOSSES: [&str; 11] = [
    "lost", "lose", "loses", "broke", "break", "breaks", "routed", "rout", "routs", "ran",
    "removed",
];

/// Every way of writing an outcome, in plain form, with the outcome's index.
pub(crate) struct Outcomes {
    /// Each key and label as it is, since a script's may differ only in their signs.
    exact: Vec<(String, usize)>,
    ends: Vec<(String, usize)>,
    losers: Vec<(String, usize)>,
    keys: String,
}

impl Outcomes {
    pub(crate) fn new(setup: &Setup) -> Self {
        let (mut ends, mut losers) = (vec![], vec![]);
        for (at, outcome) in setup.outcomes.iter().enumerate() {
            let mut names = vec![plain(&outcome.key), plain(&outcome.label)];
            if DRAWS.contains(&outcome.key.as_str()) {
                names.extend(DRAWS.map(str::to_owned));
            }
            if outcome.winner().is_none() {
                losers.extend(names.iter().map(|name| (name.clone(), at)));
            }
            for owner in owners(setup, outcome.winner()) {
                names.extend(WINS.map(|verb| format!("{owner}{verb}")));
                names.push(owner);
            }
            for enemy in owners(setup, outcome.winner().map(Side::other)) {
                names.extend(LOSSES.map(|verb| format!("{enemy}{verb}")));
            }
            ends.extend(names.into_iter().map(|name| (name, at)));
            losers.extend(
                owners(setup, outcome.winner().map(Side::other)).into_iter().map(|name| (name, at)),
            );
        }
        let keys: Vec<_> = setup
            .outcomes
            .iter()
            .map(|outcome| format!("{} ({})", outcome.key, outcome.label))
            .collect();
        let exact = setup
            .outcomes
            .iter()
            .zip(0..)
            .flat_map(|(outcome, at)| [(outcome.key.clone(), at), (outcome.label.clone(), at)]);
        let exact = Vec::from_iter(exact);
        let is_unclear = |name: &String, at: usize| {
            name.is_empty()
                || exact.iter().any(|(text, other)| *other != at && plain(text) == *name)
        };
        ends.retain(|(name, at)| !is_unclear(name, *at));
        losers.retain(|(name, _)| !name.is_empty());
        Self { exact, ends, losers, keys: listed(&keys) }
    }

    pub(crate) fn read(&self, cell: &str, is_loser: bool) -> Result<usize, String> {
        let (known, written) = (if is_loser { &self.losers } else { &self.ends }, plain(cell));
        // A question mark is the tester's own doubt.
        let loosely = || known.iter().find(|(name, _)| *name == written && !cell.contains('?'));
        // A spreadsheet keeps the apostrophe that guards a cell such as +1.
        let is_exact = |text: &str| !is_loser && text == cell.trim().trim_start_matches('\'');
        match self.exact.iter().find(|(text, _)| is_exact(text)).or_else(loosely) {
            Some((_, outcome)) => Ok(*outcome),
            None if cell.is_empty() => Err("It has no outcome.".to_owned()),
            None => Err(format!("{} is not an outcome. They are {}.", quoted(cell), self.keys)),
        }
    }
}

/// A blank cell or a dash is a measure that was not recorded.
pub(crate) fn measure(measure: &Measure, heading: &str, cell: &str) -> Result<Option<i64>, String> {
    let lower = cell.to_lowercase();
    if ["", "-", "–", "n/a"].contains(&lower.as_str()) {
        return Ok(None);
    }
    if measure.scale == Scale::YesNo {
        return match lower.as_str() {
            "1" | "yes" | "y" | "true" => Ok(Some(1)),
            "0" | "no" | "n" | "false" => Ok(Some(0)),
            _ => Err(format!("{} under {} is not yes or no.", quoted(cell), quoted(heading))),
        };
    }
    let units = [&measure.unit.many, &measure.unit.one];
    let bare =
        units.iter().find_map(|unit| lower.strip_suffix(&unit.to_lowercase())).unwrap_or(&lower);
    whole(bare)
        .map(Some)
        .ok_or_else(|| format!("{} under {} is not a whole number.", quoted(cell), quoted(heading)))
}

/// A blank is none, and a tick is one.
pub(crate) fn tally(cell: &str) -> Option<u32> {
    match cell.to_lowercase().as_str() {
        "" | "-" | "–" | "no" | "n" | "false" => Some(0),
        "x" | "✓" | "✔" | "yes" | "y" | "true" => Some(1),
        _ => whole(cell)?.try_into().ok(),
    }
}

/// "7+" is a roll to a form, but here it would mean "7 or more".
pub(crate) fn whole(cell: &str) -> Option<i64> {
    let number = read_number(cell, true)
        .filter(|number| number.abs() < LARGEST && !cell.trim().ends_with('+'))?;
    Some(number as i64)
}
