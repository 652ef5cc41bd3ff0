//! How the variants differ, in their values and their answers.

use sandtable_report::Report;
use sandtable_scenario::{Scenario, Setup};

use crate::metric::SAME;
use crate::{Basis, Change, Estimate, Found, Metric};

pub struct Comparison {
    pub metric: Metric,
    /// Each name, with its answer once there is one.
    pub variants: Vec<(String, Option<Found>)>,
    pub method: Basis,
}

/// A value that is not the same in all the variants.
pub struct Difference {
    pub key: String,
    pub label: String,
    /// For each variant, in words.
    pub values: Vec<String>,
}

impl Comparison {
    pub fn answer(&self, variant: usize) -> Option<(&Setup, &Report)> {
        let point = self.variants.get(variant)?.1.as_ref()?.as_ref().ok()?;
        Some((point.setup.as_deref()?, &point.report))
    }

    pub fn estimate(&self, metric: &Metric, variant: usize) -> Option<Estimate> {
        metric.estimate(self.answer(variant)?.1).ok()
    }

    /// How far a variant is from the first, and whether that is more than luck.
    pub fn change(&self, metric: &Metric, variant: usize) -> Option<(Change, bool)> {
        let change = self.estimate(metric, variant)?.less(self.estimate(metric, 0)?);
        Some((change, change.is_real(self.variants.len() - 1)))
    }

    /// The figures that are worth a row: those of the first answer that are not always nothing.
    pub fn metrics(&self) -> Vec<Metric> {
        let all = || 0..self.variants.len();
        let mut metrics = all()
            .find_map(|at| self.answer(at))
            .map(|(setup, _)| Metric::all(setup))
            .unwrap_or_default();
        let shows = |metric: &Metric| {
            all().filter_map(|at| self.estimate(metric, at)).any(|e| e.value.abs() >= SAME)
        };
        let only = all()
            .find_map(|at| self.answer(at))
            .and_then(|(setup, _)| setup.outcomes.first().filter(|_| setup.outcomes.len() == 1));
        metrics.retain(|metric| {
            metric.key == self.metric.key || only.is_none_or(|only| only.key != metric.key)
        });
        metrics.retain(|metric| {
            metric.key == self.metric.key || (metric.key != Metric::SHARE && shows(metric))
        });
        metrics
    }

    pub fn differences(&self) -> Vec<Difference> {
        let setups: Vec<_> = (0..self.variants.len()).map(|at| Some(self.answer(at)?.0)).collect();
        let mut differences = Vec::from_iter(scripts(&setups));
        for (setup, field) in setups
            .iter()
            .flatten()
            .flat_map(|setup| setup.fields.iter().map(move |field| (setup, field)))
        {
            let own = || setups.iter().map(|setup| setup.and_then(|setup| setup.field(&field.key)));
            let differs = own().zip(&setups).any(|(other, setup)| {
                setup.is_some() && other.map(|f| &f.value) != Some(&field.value)
            });
            if differs && differences.iter().all(|known| known.key != field.key) {
                let values = own().map(|field| {
                    field.map_or("–".to_owned(), |field| field.in_words(&field.value))
                });
                differences.push(Difference {
                    key: field.key.clone(),
                    label: setup.name_of(field),
                    values: values.collect(),
                });
            }
        }
        differences
    }

    /// "Range: 150 yards in “Line”, 50 yards in “Now”." for each value that differs.
    pub fn differences_in_words(&self) -> Vec<String> {
        let words = |Difference { label, values, .. }: Difference| {
            let each = values
                .iter()
                .zip(&self.variants)
                .map(|(value, (name, _))| format!("{value} in “{name}”"));
            format!("{label}: {}.", Vec::from_iter(each).join(", "))
        };
        self.differences().into_iter().map(words).collect()
    }

    /// One for each variant after the first, and one for any that has no answer.
    pub fn sentences(&self) -> Vec<String> {
        let sentence = |(at, (name, found)): (usize, &(String, Option<Found>))| match found
            .as_ref()?
            .clone()
            .and_then(|point| self.metric.estimate(&point.report))
        {
            Err(why) => Some(format!("“{name}” has no answer. {why}")),
            Ok(_) if at == 0 => None,
            Ok(_) => self.against_the_first(at),
        };
        self.variants.iter().enumerate().filter_map(sentence).collect()
    }

    /// Each variant with its figure.
    pub fn rows(&self) -> Vec<String> {
        let row = |(at, (name, _)): (usize, &(String, _))| {
            Some(format!("{name}: {}", self.estimate(&self.metric, at)?.figure()))
        };
        self.variants.iter().enumerate().filter_map(row).collect()
    }

    fn against_the_first(&self, at: usize) -> Option<String> {
        let (metric, name, first) = (&self.metric, &self.variants[at].0, &self.variants[0].0);
        let (ours, theirs, (change, is_real)) =
            (self.estimate(metric, at)?, self.estimate(metric, 0)?, self.change(metric, at)?);
        let luck = match (ours.runs.or(theirs.runs), is_real) {
            (None, false) => {
                return Some(format!(
                    "{}: {} in both “{name}” and “{first}”.",
                    metric.label,
                    ours.figure()
                ));
            }
            (None, true) => "",
            (_, true) => " That is more than luck.",
            (_, false) => " Luck alone could make that difference.",
        };
        let (size, way) =
            (metric.size_in_words(change), if change.size < 0.0 { "less" } else { "more" });
        let [ours, theirs] = [ours, theirs].map(|estimate| estimate.figure());
        Some(format!(
            "{}: {ours} in “{name}”, which is {size} {way} than the {theirs} in “{first}”.{luck}",
            metric.label
        ))
    }
}

/// Numbers the different scripts, if there are several.
fn scripts(setups: &[Option<&Setup>]) -> Option<Difference> {
    let mut seen = vec![];
    let values = Vec::from_iter(setups.iter().map(|setup| {
        let Some(rules) = setup.and_then(|setup| setup.rules.clone()) else {
            return "–".to_owned();
        };
        let nth = seen.iter().position(|known| *known == rules).unwrap_or(seen.len());
        seen.extend((nth == seen.len()).then_some(rules));
        format!("version {}", nth + 1)
    }));
    (seen.len() > 1).then(|| Difference {
        key: Scenario::SCRIPT.to_owned(),
        label: "The script".to_owned(),
        values,
    })
}
