//! Several scenarios side by side.

mod finding;

pub use finding::{Comparison, Difference};
use sandtable_scenario::{Field, MAX_VARIANTS, Named, SEED, Scenario, Setup, Study, Value};
use sandtable_words::{Problem, bail};

use crate::{Keep, Metric, StudyPlan, StudyRun};

pub struct Compare {
    metric: Metric,
    variants: Vec<(String, Scenario)>,
}

impl Compare {
    /// What the scenario on the page is called beside the pinned ones.
    pub const NOW: &str = "Now";

    /// The first is what the others are measured against.
    pub fn new(
        setup: &Setup,
        of: Option<&str>,
        mut variants: Vec<(String, Scenario)>,
    ) -> Result<Self, Problem> {
        if variants.len() > MAX_VARIANTS {
            bail!("At most {MAX_VARIANTS} can be compared, not {}.", variants.len());
        }
        for (nth, (name, _)) in
            (1..).zip(&mut variants).filter(|(_, (name, _))| name.trim().is_empty())
        {
            *name = format!("Variant {nth}");
        }
        // Each keeps its seed unless another has taken it, so that their errors are independent.
        // The scenario itself goes first, so that it has the dice of the answer above it.
        let (mut taken, mut in_order) =
            (vec![], Vec::from_iter(variants.iter_mut().map(|(_, scenario)| scenario)));
        in_order.sort_by_key(|scenario| !has_values_of(setup, scenario));
        for scenario in in_order {
            let given = scenario.get(SEED).and_then(Value::number);
            let mut seed = given.map_or(Scenario::FIRST_SEED, |seed| seed as u32);
            while taken.contains(&seed) {
                seed = seed.wrapping_add(1);
            }
            taken.push(seed);
            scenario.set(SEED, seed.into());
        }
        Ok(Self { metric: Metric::or_default(setup, of)?, variants })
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
        study.variants.iter().position(|variant| {
            has_values_of(setup, &setup.scenario().with(variant.values.clone()))
        })
    }

    /// "Range 50 yards", if that is all that sets the scenario apart from the first variant.
    pub fn one_change(setup: &Setup, study: &Study) -> Option<String> {
        let given = |field: &Field| {
            study.variants.first().and_then(|first| first.values.get(&field.key)).cloned()
        };
        let is_changed = |field: &&Field| {
            !field.reads_as(&given(field).unwrap_or(field.default.clone()), &field.value)
        };
        let has_same_rules = study
            .variants
            .first()
            .is_none_or(|first| setup.scenario().with(first.values.clone()).rules == setup.rules);
        match Vec::from_iter(setup.tunable().filter(is_changed))[..] {
            [field] if has_same_rules => Some(format!(
                "{} {}",
                if field.listed.is_some() {
                    field.label.clone()
                } else {
                    setup.name_in_a_sentence(field)
                },
                field.in_words(&field.value)
            )),
            _ => None,
        }
    }

    pub fn finding(&self, study_run: &StudyRun) -> Comparison {
        let variant = |(at, (name, _)): (usize, &(String, Scenario))| {
            (name.clone(), study_run.found(at).cloned())
        };
        Comparison {
            metric: self.metric.clone(),
            variants: self.variants.iter().enumerate().map(variant).collect(),
            method: study_run.method(),
        }
    }
}

fn has_values_of(setup: &Setup, Scenario { experiment, rules, values, .. }: &Scenario) -> bool {
    (experiment, rules) == (&setup.experiment, &setup.rules)
        && values.keys().all(|key| setup.field(key).is_some())
        && setup.fields.iter().all(|field| {
            field.reads_as(values.get(&field.key).unwrap_or(&field.default), &field.value)
        })
}

impl StudyPlan for Compare {
    fn keep(&self) -> Keep {
        Keep::Everything
    }

    fn scenarios(&self) -> Vec<Scenario> {
        self.variants.iter().map(|(_, scenario)| scenario.clone()).collect()
    }
}
