//! What matters: the effect of one step in each value.

use sandtable_scenario::{Field, Listed, SEED, Scenario, Setup, Side, Value};
use sandtable_words::{Problem, capitalised, decimal, number};

use crate::value_grid::ValueGrid;
use crate::{Basis, Change, Estimate, Metric, StudyPlan, StudyRun};

pub struct Sensitivity {
    setup: Setup,
    metric: Metric,
    /// Each value's step up and then its step down, where it has them.
    steps: Vec<(Field, Value)>,
}

pub struct Sensitivities {
    pub metric: Metric,
    pub now: Option<Estimate>,
    /// Largest first.
    pub effects: Vec<Effect>,
    pub gaps: Vec<Gap>,
    pub method: Basis,
}

/// A value in which no step is legal.
pub struct Gap {
    pub key: String,
    pub name: String,
    pub why: String,
}

pub struct Effect {
    pub field: Field,
    /// "French line’s Cohesion (CL)".
    pub name: String,
    pub to: Value,
    pub change: Change,
    /// False if it is nothing, or if luck could explain it.
    pub is_real: bool,
    /// How many of a yardstick the step is worth.
    pub worth: Option<(f64, Field)>,
}

impl Sensitivity {
    pub fn new(setup: &Setup, of: Option<&str>) -> Result<Self, Problem> {
        let steps = setup
            .in_play()
            // One step on the map is too short to tell from luck.
            .filter(|field| field.listed != Some(Listed::Position))
            .flat_map(|field| {
                [1, -1].map(|way| Some((field.clone(), ValueGrid(field).step(way)?)))
            });
        Ok(Self {
            setup: setup.clone(),
            metric: Metric::or_default(setup, of)?,
            steps: steps.flatten().collect(),
        })
    }

    pub fn finding(&self, study_run: &StudyRun) -> Sensitivities {
        let read = |at: usize| study_run.estimate(&self.metric, at);
        let (now, mut effects, mut gaps) = (read(0), vec![], vec![]);
        let numbered: Vec<_> = self.steps.iter().zip(1..).collect();
        for steps in numbered.chunk_by(|((a, _), _), ((b, _), _)| a.key == b.key) {
            let effect = |&((field, to), at): &(&(Field, Value), usize)| {
                let (then, now) = (read(at)?, now.clone()?);
                Some(then.and_then(|then| {
                    let change = then.less(now?);
                    let (name, to) = (self.setup.name_in_a_sentence(field), to.clone());
                    let is_real = change.is_real(self.steps.len());
                    Ok(Effect { field: field.clone(), name, to, change, is_real, worth: None })
                }))
            };
            let Some(tried) = steps.iter().map(effect).collect::<Option<Vec<_>>>() else {
                continue;
            };
            // The step up, unless only the step down is legal or does anything.
            match tried
                .into_iter()
                .min_by_key(|effect| effect.as_ref().map_or(2, |effect| u8::from(!effect.is_real)))
            {
                Some(Ok(effect)) => effects.push(effect),
                Some(Err(why)) => {
                    let (field, _) = steps[0].0;
                    let name = self.setup.name_in_a_sentence(field);
                    gaps.push(Gap { key: field.key.clone(), name, why });
                }
                None => {}
            }
        }
        price(&mut effects);
        // Rounding must not choose between equal effects.
        effects.sort_by_key(|effect| -((effect.change.size.abs() * 1e10).round() as i128));
        let (metric, now) = (self.metric.clone(), now.and_then(Result::ok));
        Sensitivities { metric, now, effects, gaps, method: study_run.method() }
    }
}

/// A side's numbers are priced in the first of them that has an effect, and the rest in the first of all.
fn price(effects: &mut [Effect]) {
    let slopes: Vec<_> =
        effects.iter().filter_map(|effect| Some((effect.slope()?, effect.field.clone()))).collect();
    let yardstick =
        |side: Option<Side>| slopes.iter().find(|(_, field)| side.is_none() || field.side == side);
    for effect in effects {
        let other = yardstick(effect.field.side).filter(|(_, field)| field.key != effect.field.key);
        let worth = other
            .filter(|_| effect.is_real)
            .map(|(unit, field)| (effect.change.size / unit, field.clone()));
        // A price that the yardstick could not pay means nothing.
        effect.worth = worth.filter(|(amount, field)| {
            field
                .kind
                .bounds()
                .zip(field.value.number())
                .is_some_and(|((min, max), now)| (min..=max).contains(&(now + amount)))
        });
    }
}

impl StudyPlan for Sensitivity {
    fn scenarios(&self) -> Vec<Scenario> {
        let base = self.setup.scenario();
        let stepped = self.steps.iter().zip(1..).map(|((field, to), nth)| {
            // Dice of their own keep the errors of sampled steps independent.
            let mut scenario = base.clone();
            scenario.set(SEED, self.setup.seed().wrapping_add(nth as u32).into());
            scenario.set(&field.key, to.clone());
            scenario
        });
        [base.clone()].into_iter().chain(stepped).collect()
    }
}

impl Effect {
    /// "45 → 46".
    pub fn step_in_words(&self) -> String {
        format!("{} → {}", self.field.in_words(&self.field.value), self.field.in_words(&self.to))
    }

    /// Its size, for a number.
    fn step(&self) -> Option<f64> {
        self.field.kind.bounds()?;
        Some(self.to.number()? - self.field.value.number()?)
    }

    /// The effect of one more.
    fn slope(&self) -> Option<f64> {
        Some(self.change.size / self.step().filter(|_| self.is_real)?)
    }
}

impl Sensitivities {
    pub fn sentence(&self) -> Option<String> {
        let Self { metric, effects, .. } = self;
        let Some(top) = effects.iter().find(|effect| effect.is_real) else {
            let beyond = if self.now?.runs.is_some() { " by more than luck" } else { "" };
            return Some(format!("No single step changes “{}”{beyond}.", metric.label));
        };
        let way = if top.change.size < 0.0 { "lowers" } else { "raises" };
        let ([from, to], size) = (
            [&top.field.value, &top.to].map(|it| top.field.in_words(it)),
            metric.size_in_words(top.change),
        );
        Some(format!(
            "{} matters most: going from {from} to {to} {way} “{}” by {size}.",
            capitalised(&top.name),
            metric.label
        ))
    }

    /// The few steps that matter most.
    pub fn rows(&self) -> Vec<String> {
        let row = |effect: &Effect| {
            format!(
                "{}, {}: {} {}",
                capitalised(&effect.name),
                effect.step_in_words(),
                self.metric.signed(effect.change),
                self.metric.unit.as_ref().map_or("points", |unit| &unit.many)
            )
        };
        self.effects.iter().filter(|effect| effect.is_real).take(6).map(row).collect()
    }

    /// "French line: +1 Cohesion (CL) is worth about +3.5 Firing (CE)."
    pub fn exchange_rates(&self, setup: &Setup) -> Vec<String> {
        let rate = |effect: &Effect| {
            let (worth, yardstick) = effect.worth.as_ref()?;
            let (owner, unit) = match setup.owner_of(&effect.field) {
                _ if effect.field.listed.is_some() || yardstick.listed.is_some() => {
                    let (from, to) = (
                        effect.field.in_words(&effect.field.value),
                        effect.field.in_words(&effect.to),
                    );
                    let (way, amount, other) = (
                        if *worth < 0.0 { "lowering" } else { "raising" },
                        number(worth.abs()),
                        setup.name_in_a_sentence(yardstick),
                    );
                    return Some(format!(
                        "Taking {} from {from} to {to} is worth about as much as {way} {other} by {amount}.",
                        effect.name
                    ));
                }
                Some(owner) => (format!("{owner}: "), yardstick.label.clone()),
                None => (String::new(), setup.name_in_a_sentence(yardstick)),
            };
            let signed = |amount: f64, digits: String| {
                format!("{}{digits}", if amount < 0.0 { "−" } else { "+" })
            };
            let label = &effect.field.label;
            let step = match effect.step() {
                Some(step) => format!("{} {label}", signed(step, number(step.abs()))),
                None => format!("{label} ({})", effect.step_in_words()),
            };
            let digits =
                if worth.abs() < 1.0 { number(worth.abs()) } else { decimal(worth.abs(), 1) };
            Some(format!("{owner}{step} is worth about {} {unit}.", signed(*worth, digits)))
        };
        self.effects.iter().filter_map(rate).collect()
    }
}
