//! Groups a measure's distribution into bars.

mod draw;

use sandtable_report::{Figure, Report};
use sandtable_scenario::{Measure, Outcome, Setup, Tone};
use sandtable_words::Noun;

use crate::cuts::{Cut, Cuts, Distribution, share};
use crate::{Detail, Ink, Reading};

#[derive(Clone, Debug, PartialEq)]
struct Bar {
    cut: Cut,
    /// The share of each series, stacked.
    parts: Vec<(f64, Figure)>,
    figure: Figure,
    /// The batch's share, where it is drawn over an exact answer.
    rolled: Option<(f64, Figure)>,
}

impl Bar {
    fn p(&self) -> f64 {
        self.parts.iter().map(|(p, _)| p).sum()
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Series {
    label: String,
    ink: Ink,
    /// The key of the outcome that it counts, where the bars are split by outcome.
    outcome: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bars {
    measure: Measure,
    trial: Noun,
    reading: Reading,
    /// How many values a bar spans.
    step: i64,
    is_grouped: bool,
    axis_title: String,
    is_exact: bool,
    series: Vec<Series>,
    bars: Vec<Bar>,
}

impl Bars {
    /// Draws `report` as bars, and `rolled` as dots over them.
    pub(crate) fn new(
        setup: &Setup,
        measure: &Measure,
        (report, rolled): (&Report, Option<&Report>),
        reading: Reading,
        detail: Detail,
    ) -> Option<Self> {
        let spread = report.measures.get(&measure.key)?;
        let rolled = rolled.and_then(|rolled| Some((rolled, rolled.measures.get(&measure.key)?)));
        let (series, parts): (_, Vec<_>) = series(setup, measure, report).into_iter().unzip();
        let bin_width = spread.bin_width.max(rolled.map_or(1, |(_, spread)| spread.bin_width));
        let Cuts { each, step, is_grouped, axis_title } =
            Cuts::new(&spread.distribution, bin_width, measure, reading, detail)?;
        let (least, most) = (spread.distribution.first()?.0, spread.distribution.last()?.0);

        let bar = |cut: Cut| {
            let Cut { low, high, .. } = cut;
            let parts: Vec<_> = parts.iter().map(|part| share(part, low, high)).collect();
            let p = parts.iter().sum();
            let (all, none) = (low <= least && most <= high, p == 0.0);
            let settled = (report.unresolved == Some(0.0) && (all || none)).then_some(all);
            Bar {
                cut,
                parts: parts
                    .into_iter()
                    .map(|part| {
                        (part, Figure::share(report.runs, part, settled.filter(|_| part == p)))
                    })
                    .collect(),
                figure: Figure::share(report.runs, p, settled),
                rolled: rolled.map(|(report, spread)| {
                    let p = share(&spread.distribution, low, high);
                    (p, Figure::share(report.runs, p, settled))
                }),
            }
        };
        Some(Self {
            measure: measure.clone(),
            trial: setup.trial.clone(),
            reading,
            step,
            is_grouped,
            is_exact: report.runs.is_none(),
            series,
            axis_title,
            bars: each.into_iter().map(bar).collect(),
        })
    }
}

/// A measure of one side has that side's colour. Any other is split by outcome.
fn series<'a>(
    setup: &Setup,
    measure: &Measure,
    report: &'a Report,
) -> Vec<(Series, Distribution<'a>)> {
    let spread = &report.measures[&measure.key];
    let mut seen: Vec<_> =
        setup.outcomes.iter().filter(|o| !spread.by_outcome[&o.key].is_empty()).collect();
    seen.sort_by_key(|outcome| outcome.rank());
    if measure.side.is_some() || (seen.len() == 1 && seen[0].tone == Tone::Success) {
        let label = if report.runs.is_none() { "Exact" } else { "Rolled" }.to_owned();
        let all = Series { label, ink: Ink::of_side(setup.colour_of(measure.side)), outcome: None };
        return vec![(all, &spread.distribution)];
    }
    let part = |outcome: &Outcome| {
        let Outcome { key, label, tone, .. } = outcome.clone();
        let part = &spread.by_outcome[&key][..];
        (Series { label, ink: Ink::of_tone(tone), outcome: Some(key) }, part)
    };
    seen.into_iter().map(part).collect()
}

#[cfg(test)]
mod tests {
    use sandtable_report::{Cell, Chance, Histogram, Solution};
    use sandtable_scenario::{Form, Scenario};

    use super::*;
    use crate::{Picture, Theme};

    fn chart(distribution: &[(i64, f64)], reading: Reading) -> Bars {
        let measure = Measure::turns("Turns");
        let setup = Form::new(&Scenario::new("x")).finish(
            Noun::new("go", "goes"),
            vec![Outcome::new("done", "Done", Tone::Success)],
            vec![measure.clone()],
        );
        let mut histogram = Histogram::default();
        histogram.extend(
            distribution
                .iter()
                .map(|&(value, weight)| Cell { value, outcome: 0, weight })
                .collect(),
        );
        let outcomes = vec![Chance { p: 1.0, ..Chance::default() }];
        let solution = Solution {
            outcomes,
            means: vec![0.0],
            measures: vec![histogram],
            ..Solution::default()
        };
        let report = Report::exact(&setup, solution);
        Bars::new(&setup, &measure, (&report, None), reading, Detail::for_width(300)).unwrap()
    }

    fn read(distribution: &[(i64, f64)], reading: Reading) -> Vec<String> {
        chart(distribution, reading)
            .bars
            .iter()
            .map(|b| format!("{}: {}", b.cut.label, b.figure))
            .collect()
    }

    #[test]
    fn the_three_readings() {
        let odds = [(1, 0.5), (3, 0.4999), (90, 0.0001)];
        assert_eq!(
            read(&odds, Reading::Exactly),
            ["1 turn: 50.0%", "2 turns: 0%", "3 turns or more: 50.0%"]
        );
        assert_eq!(
            read(&odds, Reading::AtLeast)[..2],
            ["1 turn or more: 100%", "2 turns or more: 50.0%"]
        );
        assert_eq!(read(&odds, Reading::AtMost)[2], "3 turns or fewer: 99.99%");
    }

    #[test]
    fn a_wide_range_is_grouped_and_loses_nothing() {
        let flat: Vec<_> = (-100..900).map(|value| (value, 0.001)).collect();
        let bars = chart(&flat, Reading::Exactly).bars;
        assert_eq!((bars.len(), bars[0].cut.label.as_str()), (20, "-100 to -51 turns"));
        assert!((bars.iter().map(Bar::p).sum::<f64>() - 1.0).abs() < 1e-12);
    }

    #[test]
    fn text_stays_text_and_any_size_draws() {
        let one_bar =
            Picture::new("<b>Turns</b> & more", "", chart(&[(1000, 1.0)], Reading::Exactly));
        let svg = one_bar.to_file("a\u{1}b", false).unwrap();
        assert!(
            svg.contains("&lt;b&gt;Turns&lt;/b&gt; &amp; more")
                && !svg.contains("<b>")
                && svg.contains("a b")
        );
        assert!(one_bar.draw(0, Theme::DARK).unwrap().svg.contains("1,000"));
    }
}
