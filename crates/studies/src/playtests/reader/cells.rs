//! Reads an outcome, a number or a yes-or-no as a tester wrote it.

use std::collections::BTreeMap;

use sandtable_import::reading::Answer;
use sandtable_scenario::{Setup, Side};
use sandtable_words::{plain, read_number};

use super::names::{DRAWS, WINS, owners};

/// Beyond this a number is a slip, and its sums would lose digits.
const LARGEST: f64 = 1e12;
/// What is said of the side that did not win.
const LOSSES: [&str; 11] = [
    "lost", "lose", "loses", "broke", "break", "breaks", "routed", "rout", "routs", "ran",
    "removed",
];
const NOT_RECORDED: [&str; 14] = [
    "",
    "-",
    "–",
    "—",
    "--",
    "?",
    "na",
    "n/a",
    "n.a.",
    "#n/a",
    "nan",
    "null",
    "unknown",
    "not recorded",
];

/// Every way of writing an outcome, in plain form, with the outcome's index.
pub(super) struct Outcomes {
    /// Each key and label as it is, since a script's may differ only in their signs.
    exact: BTreeMap<String, usize>,
    /// `None` for a name that fits several.
    ends: BTreeMap<String, Option<usize>>,
    losers: BTreeMap<String, Option<usize>>,
}

impl Outcomes {
    pub(super) fn new(setup: &Setup) -> Self {
        let mut all =
            Self { exact: BTreeMap::new(), ends: BTreeMap::new(), losers: BTreeMap::new() };
        let add = |known: &mut BTreeMap<String, Option<usize>>, names: &[String], at: usize| {
            for name in names.iter().filter(|name| !name.is_empty()) {
                known
                    .entry(name.clone())
                    .and_modify(|other| *other = other.filter(|other| *other == at))
                    .or_insert(Some(at));
            }
        };
        for (at, outcome) in setup.outcomes.iter().enumerate() {
            all.exact.entry(outcome.label.clone()).or_insert(at);
            all.exact.insert(outcome.key.clone(), at);
            let mut names = vec![plain(&outcome.key), plain(&outcome.label)];
            if DRAWS.contains(&names[0].as_str()) {
                names.extend(DRAWS.map(str::to_owned));
            }
            let enemies = owners(setup, outcome.winner().map(Side::other));
            add(&mut all.losers, if outcome.winner().is_none() { &names } else { &enemies }, at);
            let mut winners = owners(setup, outcome.winner());
            winners.push(
                WINS.iter()
                    .find_map(|verb| names[1].strip_suffix(verb))
                    .unwrap_or(&names[1])
                    .to_owned(),
            );
            winners.retain(|winner| !winner.is_empty());
            names.extend(
                winners.iter().flat_map(|winner| WINS.map(|verb| format!("{winner}{verb}"))),
            );
            names.extend(
                enemies.iter().flat_map(|enemy| LOSSES.map(|verb| format!("{enemy}{verb}"))),
            );
            add(&mut all.ends, &[names, winners].concat(), at);
        }
        all
    }

    /// Learns the visitor's own words for the outcomes. A number stands for one only in its own column.
    pub(super) fn with(mut self, answers: &[Answer]) -> Self {
        for answer in answers {
            if let Answer::Means(cell, meaning) = answer
                && cell.contains(char::is_alphabetic)
                && let Some(outcome) = self.read(meaning)
            {
                self.ends.extend(
                    [""].into_iter().chain(WINS).map(|verb| (plain(cell) + verb, Some(outcome))),
                );
            }
        }
        self
    }

    pub(super) fn read(&self, cell: &str) -> Option<usize> {
        self.exact.get(cell).copied().or_else(|| Self::loosely(&self.ends, cell))
    }

    /// The outcome in which the side that is named lost.
    pub(super) fn read_loser(&self, cell: &str) -> Option<usize> {
        Self::loosely(&self.losers, cell)
    }

    /// A question mark is the tester's own doubt.
    fn loosely(known: &BTreeMap<String, Option<usize>>, cell: &str) -> Option<usize> {
        (*known.get(&plain(cell))?).filter(|_| !cell.contains('?'))
    }

    /// Whether any word of a sentence names an outcome.
    pub(super) fn is_named_in(&self, text: &str) -> bool {
        text.split(|c: char| !c.is_alphanumeric())
            .any(|word| word.len() > 1 && self.read(word).is_some())
    }

    /// The outcome with a name that begins most like the cell, as "French" does like "France".
    pub(super) fn nearest(&self, cell: &str) -> Option<usize> {
        let cell = plain(cell);
        let shared =
            |name: &str| name.chars().zip(cell.chars()).take_while(|(a, b)| a == b).count();
        let names =
            self.ends.iter().filter(|(name, _)| shared(name) >= cell.chars().count().clamp(1, 2));
        *names.max_by_key(|(name, _)| shared(name))?.1
    }
}

pub(super) fn is_not_recorded(cell: &str) -> bool {
    NOT_RECORDED.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

pub(super) fn yes_or_no(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "1" | "yes" | "y" | "true" | "x" | "✓" | "✔" | "w" | "win" | "won" => Some(true),
        "0" | "no" | "n" | "false" | "l" | "loss" | "lost" | "lose" => Some(false),
        _ => None,
    }
}

/// "7+" is a roll to a form, but here it would mean "7 or more".
pub(super) fn whole(cell: &str) -> Option<i64> {
    let number = read_number(cell, true)
        .filter(|number| number.abs() < LARGEST && !cell.trim().ends_with('+'))?;
    Some(number as i64)
}

/// The number before the mark and the mark itself, in a cell such as `5,000` or `5.250`.
pub(super) fn three_places(cell: &str) -> Option<(i64, char, i64)> {
    let mark = cell.chars().find(|c| matches!(c, ',' | '.'))?;
    let (before, after) = cell.split_once(mark)?;
    let fits = (1..=3).contains(&before.len()) && after.len() == 3 && !before.starts_with('0');
    let [before, after] = [before, after].map(|digits| digits.parse::<u32>().ok().filter(|_| fits));
    Some((before?.into(), mark, after?.into()))
}
