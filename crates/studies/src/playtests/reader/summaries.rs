//! Knows the rows that sum up other rows, and would count their trials twice.

use sandtable_import::{Row, is_a_total};
use sandtable_words::plain;

use super::cells::{Outcomes, whole};

const AVERAGES: [&str; 9] =
    ["average", "averages", "avg", "mean", "median", "min", "max", "percent", "percentage"];
const SUMMARIES: [&str; 7] =
    ["summary", "totals", "overall", "statistics", "stats", "tally", "finalscore"];

#[derive(PartialEq)]
pub(super) enum Sum {
    Total,
    /// An average or the like, which no count can be checked against.
    Other,
}

/// Goes by a row's first cell, or by a plain "Total" after its numbers.
pub(super) fn sums_up(row: &Row, outcomes: &Outcomes) -> Option<Sum> {
    let first_words = row.filled().find(|(_, cell)| whole(cell).is_none());
    if first_words.is_some_and(|(_, cell)| {
        ["total", "totals", "grandtotal"].contains(&&*plain(cell)) && outcomes.read(cell).is_none()
    }) {
        return Some(Sum::Total);
    }
    let (_, label) = row
        .filled()
        .next()
        .filter(|(_, label)| label.len() > 2 && outcomes.read(label).is_none())?;
    let words = Vec::from_iter(
        label.split(|c: char| !c.is_alphabetic()).map(plain).filter(|word| !word.is_empty()),
    );
    let first_word = words.first()?;
    // "Total rout" beside a number of turns is somebody's word for an outcome.
    let counts_things = !first_word.starts_with("total")
        || words
            .get(1)
            .is_none_or(|word| word.ends_with('s') || word.len() < 4 || word == "played");
    match () {
        () if is_a_total(label) && counts_things => Some(Sum::Total),
        () => AVERAGES.contains(&first_word.as_str()).then_some(Sum::Other),
    }
}

/// Whether a row is only a heading, such as "Summary".
pub(super) fn begins_a_summary(row: &Row) -> bool {
    row.lone_cell().is_some_and(|(_, cell)| {
        let words = Vec::from_iter(cell.split(' ').map(plain));
        words.len() <= 3
            && (words.iter().any(|word| SUMMARIES.contains(&word.as_str()))
                || ["finalscore", "total"].contains(&&*words.concat()))
    })
}

/// How often each outcome has come up.
pub(super) struct Counts {
    in_all: Vec<i64>,
    /// Since the last total or summary.
    lately: Vec<i64>,
}

impl Counts {
    pub(super) fn new(outcomes: usize) -> Self {
        Self { in_all: vec![0; outcomes], lately: vec![0; outcomes] }
    }

    pub(super) fn add(&mut self, outcome: usize, times: u32) {
        self.in_all[outcome] += i64::from(times);
        self.lately[outcome] += i64::from(times);
    }

    pub(super) fn start_again(&mut self) {
        self.lately.fill(0);
    }

    pub(super) fn total(&self) -> i64 {
        self.in_all.iter().sum()
    }

    /// How many different outcomes have come up lately.
    pub(super) fn kinds(&self) -> usize {
        self.lately.iter().filter(|count| **count > 0).count()
    }

    /// Whether these are the counts so far, each of an outcome or of them all.
    pub(super) fn are(&self, claims: &[(Option<usize>, i64)]) -> bool {
        [&self.in_all, &self.lately].into_iter().any(|counts| {
            claims.iter().all(|(outcome, count)| {
                outcome.map_or_else(|| counts.iter().sum(), |at| counts[at]) == *count
            })
        })
    }

    /// The outcome that a row names, if the number after it is its count so far.
    pub(super) fn repeated_by(&self, row: &Row, outcomes: &Outcomes) -> Option<usize> {
        let named = |cell: &str| {
            outcomes.read(cell).or_else(|| outcomes.read(&plain(cell).replace("total", "")))
        };
        let [(at, outcome)] =
            Vec::from_iter(row.filled().filter_map(|(at, cell)| Some((at, named(cell)?))))[..]
        else {
            return None;
        };
        let mut numbers =
            row.filled().filter(|(other, _)| *other > at).filter_map(|(_, cell)| whole(cell));
        numbers.any(|count| self.are(&[(Some(outcome), count)])).then_some(outcome)
    }
}
