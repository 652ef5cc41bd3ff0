//! One figure against one value or two.

mod finding;

pub use finding::Swept;
use sandtable_scenario::{Listed, Scenario, Setup, Side, Study, Tone, Values};
use sandtable_words::{Problem, bail};

use crate::axis::check_size;
use crate::{Axis, AxisKind, Metric, StudyPlan, StudyRun};

/// More lines than this cannot be told apart.
const MOST_LINES: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    base: Scenario,
    pub metric: Metric,
    /// What says whether the odds are even, where the metric is a side's chance.
    even: Option<Metric>,
    pub over: Axis,
    pub by: Option<Axis>,
    /// The point that the scenario itself is at.
    pub here: Option<usize>,
}

impl Sweep {
    pub fn new(setup: &Setup, study: &Study) -> Result<Self, Problem> {
        let mut metric = Metric::or_default(setup, study.of.as_deref())?;
        let over = study.over.clone().or_else(|| Self::default_axis(setup));
        let over = over.ok_or_else(|| Problem::new("These rules have no value to sweep."))?;
        let by = study.by.as_ref().map(|by| Axis::read(setup, study, by, 26)).transpose()?;
        let has_many_rows = by.as_ref().is_some_and(|by| by.stops.len() > MOST_LINES);
        let over = Axis::read(setup, study, &over, if has_many_rows { 26 } else { 101 })?;
        if let Some(by) = &by {
            check_size(over.stops.len() as f64 * by.stops.len() as f64)?;
            let sets = |axis: &Axis, key: &String| {
                axis.stops.iter().any(|stop| stop.values.contains_key(key))
            };
            let clashes = |a: &Axis, b: &Axis| a.kind != AxisKind::Variants && sets(a, &b.key);
            if over.key == by.key || clashes(&over, by) || clashes(by, &over) {
                bail!("Both axes set the same value."; hint: "Choose another for one of them.");
            }
        }
        // A list of units replaces a side's own, so the figure must not bear its name.
        for side in Side::BOTH {
            let is_replaced =
                by.iter().chain([&over]).any(|axis| axis.key == side.key(Axis::PROFILES));
            if let Some(name) = setup.sides[side].as_ref().filter(|_| {
                is_replaced && [Tone::Won(side), Tone::Favours(side.other())].contains(&metric.tone)
            }) {
                metric.label = metric.label.replacen(name, &format!("Side {}", side.capital()), 1);
            }
        }
        let is_a_sides = metric.unit.is_none()
            && matches!(metric.tone, Tone::Won(_))
            && !metric.key.contains('+');
        let even = Metric::share(setup).filter(|_| is_a_sides);
        let is_here = |axis: &Axis| {
            axis.stops.iter().position(|stop| {
                let now = |(key, value)| {
                    setup.field(key).is_some_and(|field| field.reads_as(value, &field.value))
                };
                axis.kind != AxisKind::Variants
                    && stop.values.iter().map(|(key, value)| (key.as_str(), value)).all(now)
            })
        };
        let row = by.as_ref().map_or(Some(0), is_here);
        let here = is_here(&over).zip(row).map(|(column, row)| row * over.stops.len() + column);
        Ok(Self { base: setup.scenario(), metric, even, over, by, here })
    }

    /// The key of the first value in the form that is a number, or else of the first of all.
    pub fn default_axis(setup: &Setup) -> Option<String> {
        let first = setup.tunable().min_by_key(|field| {
            (
                field.listed == Some(Listed::Stat),
                field.fold.is_some(),
                field.kind.bounds().is_none(),
            )
        });
        first.map(|field| field.key.clone())
    }

    pub fn keys(&self) -> Vec<String> {
        self.stops(0).map(|(axis, _)| axis.key.clone()).collect()
    }

    pub fn rows(&self) -> usize {
        self.by.as_ref().map_or(1, |by| by.stops.len())
    }

    /// Whether it is drawn as a heat map rather than as lines.
    pub fn is_map(&self) -> bool {
        self.by.as_ref().is_some_and(|by| {
            by.stops.len() > MOST_LINES
                || (self.over.kind != AxisKind::Numbers && by.kind != AxisKind::Variants)
        })
    }

    /// Each axis with the index of its stop at a point.
    pub fn stops(&self, point: usize) -> impl Iterator<Item = (&Axis, usize)> {
        let columns = self.over.stops.len();
        [(&self.over, point % columns)]
            .into_iter()
            .chain(self.by.as_ref().map(|by| (by, point / columns)))
    }

    /// "Cohesion = 4 and Range = 100 yards".
    pub fn describe(&self, point: usize) -> String {
        Vec::from_iter(self.stops(point).map(|(axis, stop)| axis.describe(stop))).join(" and ")
    }

    /// All the values of a point. A variant replaces the scenario's, and the other axis goes over it.
    pub fn values(&self, point: usize) -> Values {
        let (variants, others): (Vec<_>, Vec<_>) =
            self.stops(point).partition(|(axis, _)| axis.kind == AxisKind::Variants);
        let mut values = variants
            .first()
            .map_or(&self.base.values, |(axis, stop)| &axis.stops[*stop].values)
            .clone();
        others.into_iter().for_each(|(axis, stop)| values.extend(axis.stops[stop].values.clone()));
        values
    }

    pub fn finding(&self, study_run: &StudyRun) -> Swept {
        let read = |metric: &Metric, at: usize| study_run.estimate(metric, at);
        let all = || 0..self.over.stops.len() * self.rows();
        let even = self.even.as_ref().or(Some(&self.metric).filter(|metric| metric.unit.is_none()));
        let is_stalemate = |at: usize| {
            let point = study_run.found(at).and_then(|found| found.as_ref().ok());
            self.even
                .as_ref()
                .zip(point)
                .is_some_and(|(even, point)| even.is_stalemate(&point.report))
        };
        Swept {
            is_stalemate: all().map(is_stalemate).collect(),
            sweep: self.clone(),
            points: all().map(|at| read(&self.metric, at)).collect(),
            is_above_even: all()
                .map(|at| {
                    Some(read(even?, at)?.ok()?.value >= 0.5 - 1e-9).filter(|_| !is_stalemate(at))
                })
                .collect(),
            method: study_run.method(),
        }
    }
}

impl StudyPlan for Sweep {
    fn scenarios(&self) -> Vec<Scenario> {
        (0..self.over.stops.len() * self.rows())
            .map(|point| self.base.with(self.values(point)))
            .collect()
    }
}
