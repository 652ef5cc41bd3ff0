//! Finds the legal value that comes nearest to a goal.
//!
//! The curve may have steps and turns, so every value is tried where there are few enough.
//! Otherwise an even scan is refined around each crossing and each nearest miss.

mod finding;
mod goal;

use std::collections::{BTreeMap, BTreeSet};

use sandtable_scenario::{Field, RUNS, Scenario, Setup, Side, Study};
use sandtable_words::Problem;

pub use finding::{Balanced, Tried};
pub use goal::{Goal, read_chance};

use crate::value_grid::ValueGrid;
use crate::{Estimate, StudyPlan, StudyRun};

const TRY_ALL_UP_TO: usize = 1001;
const SCAN: usize = 200;
/// How many gaps are searched at once, and how many parts each is cut into.
const GAPS_A_ROUND: usize = 8;
const CUTS: usize = 8;
/// Sampled values start with this fraction of the runs, which grows for those still in the race.
const FIRST_SHARE: u32 = 16;
const FEWEST_RUNS: u32 = 200;
const GROWTH: u32 = 4;
const CONTENDERS: usize = 12;

pub struct Balance {
    base: Scenario,
    runs: u32,
    name: String,
    field: Field,
    goal: Goal,
}

/// The latest answer for each value of the grid that was tried.
type Readings = BTreeMap<usize, Reading>;

#[derive(Clone)]
struct Reading {
    estimate: Result<Estimate, String>,
    /// The size of its batch, if it was rolled.
    runs: Option<u32>,
}

impl Balance {
    pub fn new(setup: &Setup, study: &Study) -> Result<Self, Problem> {
        let key = study.vary.clone().or_else(|| Self::default_key(setup));
        let field = setup
            .to_tune(&key.ok_or_else(|| Problem::new("These rules have no value to vary."))?)?
            .clone();
        let goal =
            Goal::read(setup, &study.goal.clone().unwrap_or_else(|| Goal::default_text(setup)))?;
        Ok(Self {
            base: setup.scenario(),
            runs: setup.runs(),
            name: setup.name_in_a_sentence(&field),
            field,
            goal,
        })
    }

    /// Side B's first number, or the nearest thing to it.
    pub fn default_key(setup: &Setup) -> Option<String> {
        let order = |field: &&Field| {
            (field.fold.is_some(), field.kind.bounds().is_none(), field.side != Some(Side::B))
        };
        setup.tunable().min_by_key(order).map(|field| field.key.clone())
    }

    fn grid(&self) -> ValueGrid<'_> {
        ValueGrid(&self.field)
    }

    fn scenario(&self, place: usize, runs: u32) -> Scenario {
        let mut scenario = self.base.clone();
        scenario.set(&self.field.key, self.grid().value(place));
        scenario.set(RUNS, runs.min(self.runs).into());
        scenario
    }

    fn first_runs(&self) -> u32 {
        self.runs.div_ceil(FIRST_SHARE).max(FEWEST_RUNS)
    }

    fn readings(&self, study_run: &StudyRun) -> Readings {
        let reading = |(at, scenario): (usize, &Scenario)| {
            let runs = study_run.found(at)?.as_ref().ok().and_then(|point| point.report.runs);
            let estimate = study_run.estimate(&self.goal.metric, at)?;
            Some((self.grid().place(scenario.get(&self.field.key)?), Reading { estimate, runs }))
        };
        study_run.scenarios.iter().enumerate().filter_map(reading).collect()
    }

    fn miss(&self, estimate: &Estimate) -> f64 {
        (estimate.value - self.goal.target).abs()
    }

    /// The legal steps, nearest to the goal first. Of equals, the least change from now wins.
    fn ranked(&self, readings: &Readings) -> Vec<(usize, Estimate)> {
        let mut ranked = legal(readings);
        let now = self.grid().place(&self.field.value);
        ranked.sort_by_key(|(place, estimate)| {
            ((self.miss(estimate) * 1e11).round() as u128, place.abs_diff(now))
        });
        ranked
    }

    /// Pairs of neighbouring steps that lie on either side of the goal.
    fn crossings(&self, readings: &Readings) -> Vec<[(usize, Estimate); 2]> {
        let is_under = |(_, estimate): &(usize, Estimate)| estimate.value < self.goal.target;
        let legal = legal(readings);
        legal
            .windows(2)
            .filter(|pair| is_under(&pair[0]) != is_under(&pair[1]))
            .map(|pair| [pair[0], pair[1]])
            .collect()
    }

    /// The places in the grid that are not yet tried, around the nearest values and the crossings.
    fn to_refine(&self, readings: &Readings) -> BTreeSet<usize> {
        let nearest = self.ranked(readings).into_iter().take(3).flat_map(|(place, _)| {
            let (below, above) =
                (readings.range(..place).next_back(), readings.range(place + 1..).next());
            [below.map(|(low, _)| (*low, place)), above.map(|(high, _)| (place, *high))]
        });
        let crossings = self
            .crossings(readings)
            .into_iter()
            .take(GAPS_A_ROUND)
            .map(|[low, high]| (low.0, high.0));
        let cuts =
            |(low, high): (usize, usize)| (1..CUTS).map(move |nth| low + (high - low) * nth / CUTS);
        nearest
            .flatten()
            .chain(crossings)
            .flat_map(cuts)
            .filter(|place| !readings.contains_key(place))
            .collect()
    }

    /// Sampled steps that luck may have put behind the leader, and the leader's neighbours.
    fn to_roll_again(&self, readings: &Readings) -> Vec<Scenario> {
        let ranked = self.ranked(readings);
        let Some((leader, best)) = ranked.first() else { return vec![] };
        let could_lead = |estimate: &Estimate| {
            self.miss(estimate) - 3.0 * estimate.error <= self.miss(best) + 3.0 * best.error
        };
        let contenders = ranked
            .iter()
            .filter(|(_, estimate)| could_lead(estimate))
            .take(CONTENDERS)
            .map(|(place, _)| *place);
        let steps: BTreeSet<_> = contenders.chain([leader.saturating_sub(1), leader + 1]).collect();
        let again = |place| {
            let runs = readings.get(&place)?.runs.filter(|runs| *runs < self.runs)?;
            Some(self.scenario(place, runs.saturating_mul(GROWTH)))
        };
        steps.into_iter().filter_map(again).collect()
    }
}

fn legal(readings: &Readings) -> Vec<(usize, Estimate)> {
    readings
        .iter()
        .filter_map(|(place, reading)| Some((*place, *reading.estimate.as_ref().ok()?)))
        .collect()
}

impl StudyPlan for Balance {
    fn scenarios(&self) -> Vec<Scenario> {
        let count = self.grid().len();
        let steps = if count <= TRY_ALL_UP_TO {
            Vec::from_iter(0..count)
        } else {
            (0..=SCAN).map(|nth| ((count as u64 - 1) * nth as u64 / SCAN as u64) as usize).collect()
        };
        steps.into_iter().map(|place| self.scenario(place, self.first_runs())).collect()
    }

    fn more(&self, study_run: &StudyRun) -> Vec<Scenario> {
        let readings = self.readings(study_run);
        let again = self.to_roll_again(&readings);
        let ranked = self.ranked(&readings);
        // Where luck already hides the difference from both neighbours, a finer search finds only noise.
        let is_blurred = ranked.first().is_some_and(|(leader, best)| {
            let legal = legal(&readings);
            let at = legal.partition_point(|(place, _)| place < leader);
            let near = &legal[at.saturating_sub(1)..legal.len().min(at + 2)];
            best.runs.is_some() && near.iter().all(|(_, other)| !other.less(*best).is_real(1))
        });
        if !again.is_empty() || is_blurred {
            return again;
        }
        self.to_refine(&readings)
            .into_iter()
            .map(|place| self.scenario(place, self.first_runs()))
            .collect()
    }
}
