//! Several scenarios side by side.

use sandtable_model::{
    Field, Keep, MAX_VARIANTS, Named, Problem, Report, Scenario, Setup, Study, Values,
};

use crate::gauge::SAME;
use crate::survey::with_seed;
use crate::{Change, Estimate, Found, Gauge, Inquiry, Survey};

pub struct Compare {
    gauge: Gauge,
    variants: Vec<(String, Scenario)>,
}

pub struct Comparison {
    pub gauge: Gauge,
    /// Each name, with its answer once there is one.
    pub variants: Vec<(String, Option<Found>)>,
    pub method: &'static str,
}

/// A value that is not the same in all the variants.
pub struct Difference {
    pub key: String,
    pub label: String,
    /// For each variant, in words.
    pub values: Vec<String>,
}

impl Compare {
    /// What the scenario on the page is called beside the pinned ones.
    pub const NOW: &str = "Now";

    /// The first is what the others are measured against.
    pub fn new(
        setup: &Setup,
        of: Option<&str>,
        variants: Vec<(String, Scenario)>,
    ) -> Result<Self, Problem> {
        if variants.len() > MAX_VARIANTS {
            return Err(Problem::new(format!(
                "At most {MAX_VARIANTS} can be compared, not {}.",
                variants.len()
            )));
        }
        let seeded = |(nth, (name, scenario))| (name, with_seed(scenario, setup.seed(), nth));
        Ok(Self {
            gauge: Gauge::or_default(setup, of)?,
            variants: variants.into_iter().enumerate().map(seeded).collect(),
        })
    }

    /// The pinned variants, and then the scenario itself if it is another and there is room.
    pub fn of_pinned(setup: &Setup, study: &Study) -> Result<Self, Problem> {
        let base = setup.scenario();
        let is_new = Self::pinned_as(setup, study).is_none() && study.variants.len() < MAX_VARIANTS;
        let now = is_new.then(|| Named { name: Self::NOW.to_owned(), values: base.values.clone() });
        let scenario = |Named { name, values }| (name, base.with(values));
        Self::new(
            setup,
            study.of.as_deref(),
            study.variants.iter().cloned().chain(now).map(scenario).collect(),
        )
    }

    /// The pinned variant that has the scenario's own values.
    pub fn pinned_as(setup: &Setup, study: &Study) -> Option<usize> {
        let is_same = |values: &Values| {
            let Scenario { rules, values, .. } = setup.scenario().with(values.clone());
            rules == setup.rules
                && values.keys().all(|key| setup.field(key).is_some())
                && setup.fields.iter().all(|field| {
                    field.read(values.get(&field.key).unwrap_or(&field.default)).as_ref()
                        == Ok(&field.value)
                })
        };
        study.variants.iter().position(|variant| is_same(&variant.values))
    }

    /// "Range 50 yards", if that is all that sets the scenario apart from the first variant.
    pub fn one_change(setup: &Setup, study: &Study) -> Option<String> {
        let given = |field: &Field| {
            study.variants.first().and_then(|first| first.values.get(&field.key)).cloned()
        };
        let is_changed = |field: &&Field| {
            field.read(&given(field).unwrap_or(field.default.clone())).as_ref() != Ok(&field.value)
        };
        let has_same_rules = study
            .variants
            .first()
            .is_none_or(|first| setup.scenario().with(first.values.clone()).rules == setup.rules);
        match Vec::from_iter(setup.tunable().filter(is_changed))[..] {
            [field] if has_same_rules => Some(format!(
                "{} {}",
                setup.name_in_a_sentence(field),
                field.in_words(&field.value)
            )),
            _ => None,
        }
    }

    pub fn finding(&self, survey: &Survey) -> Comparison {
        let variant = |(at, (name, _)): (usize, &(String, Scenario))| {
            (name.clone(), survey.found(at).cloned())
        };
        Comparison {
            gauge: self.gauge.clone(),
            variants: self.variants.iter().enumerate().map(variant).collect(),
            method: survey.method(),
        }
    }
}

impl Inquiry for Compare {
    fn keep(&self) -> Keep {
        Keep::Everything
    }

    fn scenarios(&self) -> Vec<Scenario> {
        self.variants.iter().map(|(_, scenario)| scenario.clone()).collect()
    }
}

impl Comparison {
    pub fn answer(&self, variant: usize) -> Option<(&Setup, &Report)> {
        let point = self.variants.get(variant)?.1.as_ref()?.as_ref().ok()?;
        Some((point.setup.as_deref()?, &point.report))
    }

    pub fn estimate(&self, gauge: &Gauge, variant: usize) -> Option<Estimate> {
        gauge.estimate(self.answer(variant)?.1).ok()
    }

    /// How far a variant is from the first, and whether that is more than luck.
    pub fn change(&self, gauge: &Gauge, variant: usize) -> Option<(Change, bool)> {
        let change = self.estimate(gauge, variant)?.less(self.estimate(gauge, 0)?);
        Some((change, change.is_real(self.variants.len() - 1)))
    }

    /// The figures that are worth a row: those of the first answer that are not always nothing.
    pub fn gauges(&self) -> Vec<Gauge> {
        let all = || 0..self.variants.len();
        let mut gauges = all()
            .find_map(|at| self.answer(at))
            .map(|(setup, _)| Gauge::all(setup))
            .unwrap_or_default();
        let shows = |gauge: &Gauge| {
            all().filter_map(|at| self.estimate(gauge, at)).any(|e| e.value.abs() >= SAME)
        };
        let only = all()
            .find_map(|at| self.answer(at))
            .and_then(|(setup, _)| setup.outcomes.first().filter(|_| setup.outcomes.len() == 1));
        gauges.retain(|gauge| {
            gauge.key == self.gauge.key || only.is_none_or(|only| only.key != gauge.key)
        });
        gauges.retain(|gauge| {
            gauge.key == self.gauge.key || (gauge.key != Gauge::SHARE && shows(gauge))
        });
        gauges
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
            .and_then(|point| self.gauge.estimate(&point.report))
        {
            Err(why) => Some(format!("“{name}” has no answer. {why}")),
            Ok(_) if at == 0 => None,
            Ok(_) => self.against_the_first(at),
        };
        self.variants.iter().enumerate().filter_map(sentence).collect()
    }

    fn against_the_first(&self, at: usize) -> Option<String> {
        let (gauge, name, first) = (&self.gauge, &self.variants[at].0, &self.variants[0].0);
        let (ours, theirs, (change, is_real)) =
            (self.estimate(gauge, at)?, self.estimate(gauge, 0)?, self.change(gauge, at)?);
        let luck = match (ours.runs.or(theirs.runs), is_real) {
            (None, false) => {
                return Some(format!(
                    "{}: {} in both “{name}” and “{first}”.",
                    gauge.label,
                    ours.figure()
                ));
            }
            (None, true) => "",
            (_, true) => " That is more than luck.",
            (_, false) => " Luck alone could make that difference.",
        };
        let (size, way) =
            (gauge.size_in_words(change), if change.size < 0.0 { "less" } else { "more" });
        let [ours, theirs] = [ours, theirs].map(|estimate| estimate.figure());
        Some(format!(
            "{}: {ours} in “{name}”, which is {size} {way} than the {theirs} in “{first}”.{luck}",
            gauge.label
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
