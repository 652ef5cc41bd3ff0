//! What a balance aims for.

use sandtable_report::Figure;
use sandtable_scenario::{Quantity, Setup};
use sandtable_words::{Problem, bail, number, quoted, read_number};

use crate::Metric;

#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub metric: Metric,
    pub target: f64,
}

impl Goal {
    pub const EVEN: &str = "even";

    /// A half chance of what the headline tells of, or else even odds. A mean has no default.
    pub fn default_text(setup: &Setup) -> String {
        let has_own_chance =
            setup.focus.as_ref().is_some_and(|focus| matches!(focus.of, Quantity::Chance(_)));
        match (Metric::share(setup).filter(|_| !has_own_chance), Metric::all(setup).first()) {
            (Some(_), _) | (_, None) => Self::EVEN.to_owned(),
            (_, Some(metric)) => {
                format!("{}={}", metric.key, if metric.unit.is_none() { "50%" } else { "" })
            }
        }
    }

    /// Reads `a=0.5`, `a=50%`, `turns=6` or `even`.
    pub fn read(setup: &Setup, text: &str) -> Result<Self, Problem> {
        if text.trim() == Self::EVEN {
            let metric = Metric::share(setup)
                .ok_or_else(|| Problem::new("This experiment has no sides to make even."))?;
            return Ok(Self { metric, target: 0.5 });
        }
        let (key, given) = text.rsplit_once('=').ok_or_else(|| {
            Problem::new(format!("The goal {} has no figure.", quoted(text)))
                .hint("Write one such as a=0.5, turns=6 or even.")
        })?;
        let (metric, given) = (Metric::read(setup, key)?, given.trim());
        if given.trim_end_matches('%').is_empty() {
            bail!("Give a figure to aim for.");
        }
        let target = match &metric.unit {
            None => read_chance(given)?,
            Some(unit) => read_number(given, false).ok_or_else(|| {
                Problem::new(format!(
                    "The goal must be a number of {}, not {}.",
                    unit.many,
                    quoted(given)
                ))
            })?,
        };
        Ok(Self { metric, target })
    }

    /// "even odds", "60%", "6 turns".
    pub fn in_words(&self) -> String {
        match self.metric.unit {
            None if self.metric.key == Metric::SHARE && self.target == 0.5 => {
                "even odds".to_owned()
            }
            None => format!("{}%", number(self.target * 100.0)),
            Some(_) => self.metric.with_unit(Figure::plain(number(self.target))),
        }
    }
}

/// Reads `0.6` or `60%`.
pub fn read_chance(text: &str) -> Result<f64, Problem> {
    let (digits, is_percent) = (text.trim().trim_end_matches('%'), text.trim().ends_with('%'));
    match (read_number(digits, false), is_percent) {
        (Some(percent @ 0.0..=100.0), true) => Ok(percent / 100.0),
        (Some(chance @ 0.0..=1.0), false) => Ok(chance),
        (_, true) => {
            Err(Problem::new(format!("A chance must be from 0% to 100%, not {}.", quoted(text))))
        }
        (_, false) => Err(Problem::new(format!(
            "A chance is written as 0.5 or 50%, not as {}.",
            quoted(text)
        ))),
    }
}
