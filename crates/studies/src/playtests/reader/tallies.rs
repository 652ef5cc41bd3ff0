//! Adds up trials as they are read.

use std::collections::BTreeMap;

use sandtable_import::{Logged, Skipped};
use sandtable_scenario::{MAX_RUNS, Setup, Value};
use sandtable_words::{Problem, grouped};

use crate::{Group, Results};

/// Each needs a solve of its own.
const MOST_GROUPS: usize = 1000;
const MOST_VALUES: usize = 100_000;

#[derive(Clone)]
pub(super) struct Trial {
    pub(super) line: u32,
    pub(super) times: u32,
    pub(super) outcome: Option<usize>,
    pub(super) measures: Vec<Option<i64>>,
    pub(super) values: Vec<(String, Value)>,
}

impl From<Logged> for Trial {
    fn from(Logged { outcome, measures }: Logged) -> Self {
        Self { line: 0, times: 1, outcome: Some(outcome), measures, values: vec![] }
    }
}

type Seen = Vec<BTreeMap<i64, u32>>;

pub(super) struct Tallies {
    outcomes: usize,
    most_listed: usize,
    trials: u32,
    /// By their values as text.
    groups: BTreeMap<Vec<String>, (Group, Seen)>,
    results: Results,
}

impl Tallies {
    pub(super) fn new(setup: &Setup, most_listed: usize) -> Self {
        let (groups, results) = Default::default();
        Self { outcomes: setup.outcomes.len(), most_listed, trials: 0, groups, results }
    }

    pub(super) fn add(
        &mut self,
        Trial { line, times, outcome, measures, values }: Trial,
    ) -> Result<(), Problem> {
        let too_many = |limit: usize, what: &str| {
            Problem::new(format!("It is over the limit of {} {what}.", grouped(limit as i64)))
        };
        if times == 0 {
            return Ok(());
        }
        let total = self.trials.checked_add(times).filter(|total| *total <= MAX_RUNS);
        self.trials = total.ok_or_else(|| too_many(MAX_RUNS as usize, "results"))?;
        let key = values.iter().map(|(_, value)| value.to_string()).collect();
        let (group, seen) = self.groups.entry(key).or_insert_with(|| {
            let (values, outcomes) = (values.into_iter().collect(), vec![0; self.outcomes]);
            (Group { values, outcomes, ..Group::default() }, vec![BTreeMap::new(); measures.len()])
        });
        group.trials += times;
        if !group.values.is_empty() && group.lines.len() < self.most_listed {
            group.lines.push(line);
        } else {
            group.unlisted += 1;
        }
        outcome.into_iter().for_each(|outcome| group.outcomes[outcome] += times);
        for (seen, value) in seen.iter_mut().zip(measures) {
            value.into_iter().for_each(|value| *seen.entry(value).or_default() += times);
            if seen.len() > MOST_VALUES {
                return Err(too_many(MOST_VALUES, "different numbers in a column"));
            }
        }
        if self.groups.len() > MOST_GROUPS {
            Err(too_many(MOST_GROUPS, "different sets of values"))
        } else {
            Ok(())
        }
    }

    pub(super) fn skip(&mut self, skipped: Skipped) {
        if self.results.skipped.len() < self.most_listed {
            self.results.skipped.push(skipped);
        } else {
            self.results.unlisted += 1;
        }
    }

    pub(super) fn finish(self) -> Results {
        let group = |(group, seen): (Group, Seen)| Group {
            measures: seen.into_iter().map(Vec::from_iter).collect(),
            ..group
        };
        Results { groups: self.groups.into_values().map(group).collect(), ..self.results }
    }
}
