//! The answer in a sentence.

use std::fmt;

use sandtable_scenario::{Focus, Measure, Outcome, Quantity, Scale, Setup, Side, Tone};
use sandtable_words::range;

use crate::{Figure, Percentiles, Report, Spread};

/// A sentence in three parts, so that the page can pick out its figure.
#[derive(Clone, Debug, PartialEq)]
pub struct Headline {
    pub before: String,
    pub figure: Figure,
    pub after: String,
    /// What the figure is of.
    pub of: Quantity,
    pub tone: Tone,
}

impl Headline {
    /// Tells of the focus or else of the likeliest outcome, which `unfinished` always may be.
    pub fn new(setup: &Setup, report: &Report) -> Option<Self> {
        let p = |outcome: &Outcome| report.chance(&outcome.key).unwrap_or(0.0);
        // The margin keeps rounding from choosing between equal sides.
        let likelier = |best, next| if p(next) > p(best) + 1e-9 { next } else { best };
        let likeliest = setup.outcomes.iter().reduce(likelier)?;
        match setup.focus.as_ref().filter(|_| likeliest.key != Outcome::UNFINISHED) {
            Some(Focus { of: Quantity::Chance(keys), lead }) => {
                Self::of_chance(setup, report, keys, lead)
            }
            Some(Focus { of: Quantity::Mean(key), lead }) => {
                Self::of_mean(setup, report, setup.measure(key)?, lead)
            }
            _ => {
                // A batch cannot tell two chances apart that differ by less than its margin.
                let margin = |other: &Outcome| {
                    report.runs.map_or(1e-9, |runs| {
                        crate::Z * ((p(other) + p(likeliest)) / f64::from(runs)).sqrt()
                    })
                };
                let is_matched = |other: &Outcome| {
                    likeliest.winner().is_some_and(|side| other.winner() == Some(side.other()))
                        && p(other) > p(likeliest) - margin(other)
                };
                let lead = &match (setup.outcomes.iter().any(is_matched), report.runs) {
                    (true, None) => "Each side wins".to_owned(),
                    (true, Some(_)) => format!("Too close to call: {}", likeliest.lead),
                    (false, _) => likeliest.lead.clone(),
                };
                Self::of_chance(setup, report, &likeliest.key, lead)
            }
        }
    }

    fn of_chance(setup: &Setup, report: &Report, keys: &str, lead: &str) -> Option<Self> {
        let length = || {
            let turns = setup.measure(Measure::TURNS).filter(|_| keys != Outcome::UNFINISHED)?;
            let spread = report.measures.get(Measure::TURNS)?;
            let part = spread.by_outcome.get(keys).filter(|part| !part.is_empty())?;
            let (low, high) = usual(spread, part);
            let usually = if part.len() > 1 { "usually " } else { "" };
            Some(format!(", {usually}in {}", range(low, high, &turns.unit)))
        };
        Some(Self {
            before: format!("{lead} "),
            figure: Figure::chance(report, keys),
            after: format!(" of {}{}.", setup.trial.many, length().unwrap_or_default()),
            of: Quantity::Chance(keys.to_owned()),
            tone: setup.outcome(report.keys_in(keys).next()?)?.tone,
        })
    }

    fn of_mean(setup: &Setup, report: &Report, measure: &Measure, lead: &str) -> Option<Self> {
        let spread = report.measures.get(&measure.key)?;
        let name = matches!(measure.scale, Scale::Names(_))
            .then(|| format!("{}, in ", measure.in_words(spread.mode().0)));
        let (before, of) = (
            format!("{lead} {}", name.as_deref().unwrap_or_default()),
            Quantity::Mean(measure.key.clone()),
        );
        let tone = setup.colour_of(measure.side).map_or(Tone::Success, Tone::Won);
        if measure.scale == Scale::YesNo || name.is_some() {
            let after = format!(" of {}.", setup.trial.many);
            let figure = Figure::of_measure(measure, report);
            return Some(Self { before, figure, after, of, tone });
        }
        let (low, high) = usual(spread, &spread.distribution);
        let against = measure.side.map(Side::other).and_then(|other| {
            let stem =
                |measure: &Measure| measure.key.split_once('.').map(|(_, stem)| stem.to_owned());
            let twin = setup.measures.iter().find(|twin| {
                twin.side == Some(other) && stem(twin) == stem(measure) && twin.has_mean()
            })?;
            let theirs = report.measures.get(&twin.key)?;
            Some(format!(", against {} for {}", Figure::mean(theirs), setup.sides[other].as_ref()?))
        });
        let usually = against.or_else(|| {
            (spread.distribution.len() > 1)
                .then(|| format!(", usually {}", measure.between(low, high)))
        });
        let figure = Figure::mean(spread);
        let unit = measure.unit.after(&figure.text).split_off(figure.text.len());
        let after = format!("{unit}{}.", usually.unwrap_or_default());
        Some(Self { before, figure, after, of, tone })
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
