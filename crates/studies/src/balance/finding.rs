//! What a balance found, and how to say it.

use sandtable_report::Figure;
use sandtable_scenario::{Field, Value};
use sandtable_words::{decimal, grouped, listed};

use super::{Balance, Goal};
use crate::metric::SAME;
use crate::{Basis, Estimate, StudyRun};

pub struct Balanced {
    pub field: Field,
    /// "Russian line’s Firing (CE)".
    pub name: String,
    pub goal: Goal,
    /// In the order of the values.
    pub tried: Vec<Tried>,
    /// How many values there are to try.
    pub(crate) legal: usize,
    /// The rest are indices of `tried`. This is `None` until the search is over.
    pub best: Option<usize>,
    /// Whether the goal lies within what the value can give.
    pub is_reachable: bool,
    /// The best value at each other place where an exact curve crosses the goal.
    pub also: Vec<usize>,
    /// The lowest and the highest value that luck leaves in doubt, if it was sampled.
    pub doubt: Option<(usize, usize)>,
    pub(crate) is_done: bool,
    pub method: Basis,
}

pub struct Tried {
    pub value: Value,
    pub estimate: Result<Estimate, String>,
}

impl Balance {
    pub fn finding(&self, study_run: &StudyRun) -> Balanced {
        let (readings, is_done) = (self.readings(study_run), study_run.is_done());
        let index = |place: usize| readings.range(..place).count();
        let ranked = self.ranked(&readings);
        let best = ranked.first().copied().filter(|_| is_done);
        let crossings = self.crossings(&readings);

        let is_curve =
            self.field.kind.bounds().is_some() && ranked.iter().all(|(_, e)| e.runs.is_none());
        let elsewhere = crossings.iter().filter(|pair| {
            is_curve
                && best.is_some_and(|(_, best)| {
                    pair.iter().all(|(_, e)| (e.value - best.value).abs() > SAME)
                })
        });
        let mut also: Vec<_> = elsewhere
            .map(|[low, high]| {
                index(if self.miss(&low.1) <= self.miss(&high.1) { low.0 } else { high.0 })
            })
            .collect();
        also.dedup();
        let doubt = best.filter(|(_, best)| best.runs.is_some()).and_then(|(_, best)| {
            let could_be = |e: &Estimate| self.miss(e) - self.miss(&best) <= e.less(best).margin();
            let steps =
                || ranked.iter().filter(|(_, e)| could_be(e)).map(|(place, _)| index(*place));
            steps().min().zip(steps().max())
        });
        let tried = readings.iter().map(|(place, reading)| Tried {
            value: self.grid().value(*place),
            estimate: reading.estimate.clone(),
        });
        Balanced {
            field: self.field.clone(),
            name: self.name.clone(),
            goal: self.goal.clone(),
            tried: tried.collect(),
            legal: self.grid().len(),
            best: best.map(|(place, _)| index(place)),
            is_reachable: !crossings.is_empty()
                || best.is_some_and(|(_, best)| self.miss(&best) <= SAME),
            also,
            doubt,
            is_done,
            method: study_run.method(),
        }
    }
}

impl Balanced {
    /// Those tried, without long level stretches at the ends, which would squeeze the rest of a chart.
    pub fn worth_drawing(&self) -> std::ops::Range<usize> {
        let all = 0..self.tried.len();
        let point = |at: usize| {
            Some((self.tried[at].value.number()?, self.tried[at].estimate.as_ref().ok()?.value))
        };
        let points = all.clone().map(point).collect::<Option<Vec<_>>>().unwrap_or_default();
        let ([first, .., last], Some(best)) = (&points[..], self.best) else { return all };
        let rise = points.iter().map(|(_, y)| (y - first.1).abs()).fold(0.0, f64::max);
        let differs =
            |at: &usize, end: f64| *at == best || (points[*at].1 - end).abs() > rise / 200.0;
        let from = all.clone().find(|at| differs(at, first.1)).unwrap_or(0).saturating_sub(1);
        let to =
            (all.clone().rfind(|at| differs(at, last.1)).unwrap_or(best) + 1).min(points.len() - 1);
        if points[to].0 - points[from].0 < (last.0 - first.0) / 2.0 { from..to + 1 } else { all }
    }

    pub fn value_in_words(&self, at: usize) -> String {
        self.field.in_words(&self.tried[at].value)
    }

    /// An exact chance gets a second decimal, which is what tells neighbours apart.
    pub fn figure(&self, estimate: Estimate) -> Figure {
        let is_plain = self.goal.metric.unit.is_none()
            && estimate.runs.is_none()
            && (0.001..0.999).contains(&estimate.value);
        if is_plain {
            Figure::plain(format!("{}%", decimal(estimate.value * 100.0, 2)))
        } else {
            estimate.figure()
        }
    }

    /// The best value, with up to two on each side.
    pub fn neighbours(&self) -> std::ops::Range<usize> {
        self.best.map_or(0..0, |best| best.saturating_sub(2)..self.tried.len().min(best + 3))
    }

    /// Those values with their figures.
    pub fn rows(&self) -> Vec<String> {
        let row = |at: usize| {
            let figure = self.figure(self.tried[at].estimate.clone().ok()?);
            Some(format!("At {}: {figure}", self.value_in_words(at)))
        };
        self.neighbours().filter_map(row).collect()
    }

    /// The answer, and then what to know about it.
    pub fn sentences(&self) -> Vec<String> {
        let Self { name, goal, .. } = self;
        let Some((best, Ok(estimate))) = self.best.map(|best| (best, &self.tried[best].estimate))
        else {
            let why = self
                .tried
                .iter()
                .find_map(|tried| tried.estimate.as_ref().err())
                .filter(|_| self.is_done);
            return Vec::from_iter(
                why.map(|why| format!("No value of {name} has an answer. {why}")),
            );
        };
        let (value, aim) = (self.value_in_words(best), goal.in_words());
        let result = format!("{}: {}", goal.metric.label, self.figure(*estimate));
        let mut sentences = vec![if self.is_reachable {
            format!("Setting {name} to {value} comes nearest to {aim}. {result}.")
        } else {
            format!("No value of {name} gives {aim}. The closest is {value}. {result}.")
        }];
        if !self.also.is_empty() {
            let values =
                Vec::from_iter(self.also.iter().take(5).map(|at| self.value_in_words(*at)));
            sentences.push(format!("The goal is also passed near {}.", listed(&values)));
        }
        sentences.extend(self.doubt.map(|(low, high)| match low == high {
            true => "It was sampled, but luck leaves no other value in doubt.".to_owned(),
            false => format!(
                "It was sampled, so the best could be any from {} to {}.",
                self.value_in_words(low),
                self.value_in_words(high)
            ),
        }));
        if self.tried.len() < self.legal {
            let (tried, legal) = (grouped(self.tried.len() as i64), grouped(self.legal as i64));
            sentences.push(format!(
                "Of {legal} values, {tried} were tried, most closely near the goal."
            ));
        }
        sentences
    }
}
