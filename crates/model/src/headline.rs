//! The answer in a sentence.

use std::fmt;

use crate::words::{Figure, between, range};
use crate::{Measure, Outcome, Percentiles, Report, Setup, Spread};

/// A sentence in three parts, so that the page can pick out its figure.
#[derive(Clone, Debug, PartialEq)]
pub struct Headline {
    pub before: String,
    pub figure: Figure,
    pub after: String,
    /// The outcome that it speaks of.
    pub outcome: Outcome,
}

impl Headline {
    /// Tells of the likeliest outcome or, where there is only one, of the first measure.
    pub fn new(setup: &Setup, report: &Report) -> Option<Self> {
        let p = |outcome: &Outcome| report.outcomes.get(&outcome.key).map_or(0.0, |c| c.p);
        // The margin keeps rounding from choosing between equal sides.
        let likeliest = |best, next| if p(next) > p(best) + 1e-9 { next } else { best };
        let outcome = setup.outcomes.iter().reduce(likeliest)?.clone();
        let first = setup.measures.first().and_then(|m| Some((m, report.measures.get(&m.key)?)));
        if let (1, Some((measure, spread))) = (setup.outcomes.len(), first) {
            let usually = match usual(spread, &spread.distribution) {
                (low, high) if spread.distribution.len() > 1 => {
                    format!(", usually {}", between(low, high))
                }
                _ => String::new(),
            };
            let before = format!("The average {} has ", setup.trial.one);
            let figure = Figure::mean(spread);
            let unit = if figure.text == "1" { &measure.unit.one } else { &measure.unit.many };
            return Some(Self { before, figure, after: format!(" {unit}{usually}."), outcome });
        }
        let length = first
            .filter(|(measure, _)| {
                measure.key == Measure::TURNS && outcome.key != Outcome::UNFINISHED
            })
            .and_then(|(measure, spread)| {
                let part = spread.by_outcome.get(&outcome.key)?;
                let (low, high) = usual(spread, part);
                let usually = if part.len() > 1 { "usually " } else { "" };
                Some(format!(", {usually}in {}", range(low, high, &measure.unit)))
            });
        let is_matched = |other: &Outcome| {
            other.side.is_some() && other.side != outcome.side && p(other) > p(&outcome) - 1e-9
        };
        let is_even = outcome.side.is_some()
            && report.runs.is_none()
            && setup.outcomes.iter().any(is_matched);
        Some(Self {
            before: if is_even {
                "Each side wins ".to_owned()
            } else {
                format!("{} ", outcome.lead)
            },
            figure: Figure::chance(report, &outcome.key),
            after: format!(" of {}{}.", setup.trial.many, length.unwrap_or_default()),
            outcome,
        })
    }
}

/// The middle half.
fn usual(spread: &Spread, distribution: &[(i64, f64)]) -> (i64, i64) {
    let Percentiles { p25, p75, .. } = Percentiles::of(distribution);
    (p25, p75.saturating_add(spread.bin_width - 1))
}

impl fmt::Display for Headline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", self.before, self.figure, self.after)
    }
}
