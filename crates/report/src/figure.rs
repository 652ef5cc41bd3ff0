//! A number with its margin, and no more digits than it deserves.

use sandtable_scenario::{Measure, Rate, Scale};
use sandtable_words::{decimal, number, percent, percent_to, places_for};

use crate::{Report, Spread, interval};

/// A number, and how far to trust it.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub text: String,
    /// "± 0.3", for a sample.
    pub margin: Option<String>,
}

impl Figure {
    pub fn plain(text: String) -> Self {
        Self { text, margin: None }
    }

    /// The chance of the outcomes with these keys, as [`Report::chance`] takes them.
    pub fn chance(report: &Report, keys: &str) -> Self {
        Self::share(report.runs, report.chance(keys).unwrap_or(0.0), report.settled(keys))
    }

    /// A share of `runs` trials, or an exact one. `settled` is for what must always or can never happen.
    pub fn share(runs: Option<u32>, p: f64, settled: Option<bool>) -> Self {
        let runs = match (settled, runs) {
            (Some(always), _) => return Self::plain(if always { "100%" } else { "0%" }.to_owned()),
            (None, None) => return Self::plain(percent(p)),
            (None, Some(runs)) => runs,
        };
        let count = (p * f64::from(runs)).round() as u32;
        let (low, high) = interval::wilson(count, runs);
        if count == 0 || count == runs {
            return Self::plain(if count == 0 { bound('<', high) } else { bound('>', low) });
        }
        let margin = (high - p).max(p - low) * 100.0;
        let places = places_for(margin);
        Self {
            text: percent_to(p, places), margin: Some(format!("± {}", decimal(margin, places)))
        }
    }

    pub fn mean(spread: &Spread) -> Self {
        Self::about(spread.mean, spread.high.map_or(0.0, |high| high - spread.mean))
    }

    /// The mean of a measure, as a percentage if it is a yes-or-no. Of a text, the chance of the likeliest.
    pub fn of_measure(measure: &Measure, report: &Report) -> Self {
        let spread = &report.measures[&measure.key];
        let p = match measure.scale {
            Scale::YesNo => spread.mean,
            Scale::Names(_) => spread.mode().1,
            _ => return Self::mean(spread),
        };
        let is_settled = report.unresolved == Some(0.0) && spread.distribution.len() == 1;
        Self::share(report.runs, p, is_settled.then_some(p > 0.5))
    }

    /// The chance that one measure is higher than another that has dice of its own.
    pub fn beats(report: &Report, ours: &Measure, theirs: &Measure) -> Option<Self> {
        let p = report.measures[&ours.key]
            .beats(&report.measures[&theirs.key])
            .filter(|_| ours.key != theirs.key)?;
        Some(Self::share(report.runs, p, None))
    }

    /// `None` where the event had no chance. The margin takes the chances within one trial as independent.
    pub fn of_rate(rate: &Rate, report: &Report) -> Option<(f64, Self)> {
        let mean = |key: &String| report.measures.get(key).map(|spread| spread.mean);
        let chances =
            rate.out_of.as_ref().map_or(Some(1.0), mean).filter(|chances| *chances > 0.0)?;
        let (share, seen) = (
            mean(&rate.of)? / chances,
            report.runs.map(|runs| (f64::from(runs) * chances).round() as u32),
        );
        Some((share, Self::share(seen, share, None)))
    }

    /// Any number, with its 95% margin. That is zero for an exact one.
    pub fn about(value: f64, margin: f64) -> Self {
        if margin <= 0.0 {
            return Self::plain(number(value));
        }
        let places = places_for(margin);
        Self {
            text: decimal(value, places),
            margin: Some(format!("± {}", decimal(margin, places))),
        }
    }
}

impl std::fmt::Display for Figure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.text)?;
        self.margin.iter().try_for_each(|margin| write!(f, " {margin}"))
    }
}

/// A limit on a chance that a batch never or always met, rounded away from the extreme.
fn bound(sign: char, p: f64) -> String {
    let room = p.min(1.0 - p) * 100.0;
    let places = places_for(room);
    let scale = f64::from(10u32.pow(places as u32));
    let rounded =
        if sign == '<' { (p * 100.0 * scale).ceil() } else { (p * 100.0 * scale).floor() };
    format!("{sign}{}%", decimal(rounded / scale, places))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Count, Tally};
    use sandtable_scenario::{Form, Outcome, Scenario, Tone};
    use sandtable_words::Noun;

    fn rolled(wins: u32, losses: u32) -> String {
        let outcomes = ["win", "loss"].map(|key| Outcome::new(key, key, Tone::Level)).into();
        let setup = Form::new(&Scenario::new("x")).finish(Noun::new("", ""), outcomes, vec![]);
        let tally =
            Tally::new([wins, losses].map(|trials| Count { trials, first: 1 }).into(), vec![]);
        Figure::chance(&Report::sampled(&setup, &tally).unwrap(), "win").to_string()
    }

    #[test]
    fn what_a_batch_never_met_is_not_ruled_out() {
        assert_eq!([rolled(0, 100_000), rolled(10, 0)], ["<0.004%", ">72%"]);
    }

    #[test]
    fn a_sample_has_the_digits_it_deserves() {
        assert_eq!(rolled(6, 4), "60% ± 29");
        assert_eq!(rolled(61_180, 38_820), "61.2% ± 0.3");
        assert_eq!(rolled(61_226_000, 38_774_000), "61.23% ± 0.01");
    }
}
