//! A field's legal values, in order.

use sandtable_scenario::{DiceSum, Field, Kind, Value};

/// A decimal's range is cut into at least this many steps.
const DECIMAL_STEPS: f64 = 10_000.0;

/// Dice are tried with up to this much more or less added to them.
const DICE_REACH: usize = 3;

pub(crate) struct ValueGrid<'a>(pub(crate) &'a Field);

impl ValueGrid<'_> {
    pub(crate) fn len(&self) -> usize {
        match &self.0.kind {
            Kind::Choice(choices) => choices.len(),
            Kind::Flag => 2,
            Kind::Dice => 2 * DICE_REACH + 1,
            kind => kind
                .bounds()
                .map_or(0, |(min, max)| ((max - min) / self.spacing() + 1e-6) as usize + 1),
        }
    }

    pub(crate) fn value(&self, at: usize) -> Value {
        match &self.0.kind {
            Kind::Choice(choices) => choices[at].value.clone(),
            Kind::Flag => (at == 1).into(),
            Kind::Dice => {
                let mut dice: DiceSum = self.0.value.to_string().parse().unwrap_or_default();
                dice.modifier += at as i64 - DICE_REACH as i64;
                Value::Text(dice.to_string())
            }
            kind => tidy(kind.bounds().unwrap_or_default().0 + at as f64 * self.spacing()).into(),
        }
    }

    /// The value that is nearest to a legal value.
    pub(crate) fn place(&self, value: &Value) -> usize {
        match (self.0.kind.bounds(), value.number()) {
            (Some((min, _)), Some(number)) => ((number - min) / self.spacing()).round() as usize,
            _ => (0..self.len()).find(|at| self.value(*at) == *value).unwrap_or(0),
        }
    }

    /// The value one step of the form's buttons away, or the next choice.
    pub(crate) fn step(&self, direction: i8) -> Option<Value> {
        match (self.0.kind.bounds(), self.0.value.number()) {
            (Some((min, max)), Some(now)) => {
                let next = tidy(now + f64::from(direction) * unit_step(self.0, max - min));
                (min..=max).contains(&next).then(|| next.into())
            }
            _ => {
                let next = self.place(&self.0.value).checked_add_signed(direction.into())?;
                (next < self.len()).then(|| self.value(next))
            }
        }
    }

    fn spacing(&self) -> f64 {
        match self.0.kind {
            Kind::Decimal { min, max } => power_of_ten_under((max - min) / DECIMAL_STEPS),
            _ => 1.0,
        }
    }
}

/// 1, unless a decimal's span is too short for that.
pub fn unit_step(field: &Field, span: f64) -> f64 {
    match field.kind {
        Kind::Decimal { .. } if span > 0.0 => power_of_ten_under(span / 10.0).min(1.0),
        _ => 1.0,
    }
}

fn power_of_ten_under(number: f64) -> f64 {
    tidy(libm::exp10((libm::log10(number.max(1e-6)) + 1e-9).floor()))
}

/// Without the dust of binary fractions: 0.3, not 0.30000000000000004.
pub(crate) fn tidy(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { (number * 1e9).round() / 1e9 }
}
