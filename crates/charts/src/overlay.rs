//! Several distributions of one measure, drawn over each other.

use sandtable_report::{Figure, Report};
use sandtable_scenario::{Ending, Measure, Scale, Setup};
use sandtable_studies::{Averaged, Comparison};
use sandtable_words::{Noun, grouped};

use crate::cuts::{Cut, Cuts, Distribution, share};
use crate::lines::{Line, Lines};
use crate::{Detail, Headings, Ink, Key, Picture, Reading, Readout};

struct Layer<'a> {
    name: &'a str,
    ink: Ink,
    distribution: Distribution<'a>,
    runs: Option<u32>,
    /// It is exact, and no way for the dice to fall was left out.
    is_complete: bool,
    is_joined: bool,
}

impl Picture {
    /// A line for each variant.
    pub fn of_variants(
        comparison: &Comparison,
        measure: &Measure,
        reading: Reading,
        detail: Detail,
    ) -> Option<Self> {
        let answered =
            || (0..comparison.variants.len()).filter_map(|at| Some((at, comparison.answer(at)?)));
        let (mut layers, mut bin_width) = (vec![], 1);
        for (at, (_, report)) in answered() {
            let Some(spread) = report.measures.get(&measure.key) else { continue };
            let (name, distribution) = (&comparison.variants[at].0, &spread.distribution);
            let (ink, runs) = (Ink::Nth(at), report.runs);
            let is_complete = report.unresolved == Some(0.0);
            layers.push(Layer { name, ink, distribution, runs, is_complete, is_joined: true });
            bin_width = spread.bin_width.max(bin_width);
        }
        let (_, (setup, _)) = answered().next()?;
        let lines = overlay(&layers, bin_width, measure, &setup.trial, reading, detail)?;
        Some(Self::new(&measure.label, comparison.method.label(), lines))
    }

    /// A line for each of the Dice page's numbers. `None` if it has only tests.
    pub fn of_rolls(
        setup: &Setup,
        report: &Report,
        reading: Reading,
        detail: Detail,
    ) -> Option<Self> {
        let numbers =
            || setup.measures.iter().enumerate().filter(|(_, it)| it.scale != Scale::YesNo);
        let (_, finest) = numbers().max_by_key(|(_, it)| it.denominator())?;
        let (mut distributions, mut bin_width) = (vec![], 1);
        for (_, measure) in numbers() {
            let (spread, times) =
                (report.measures.get(&measure.key)?, finest.denominator() / measure.denominator());
            let scaled = |(value, p): &(i64, f64)| {
                (value.saturating_mul(times).clamp(-Ending::OPEN, Ending::OPEN), *p)
            };
            distributions.push(Vec::from_iter(spread.distribution.iter().map(scaled)));
            bin_width = bin_width.max(if spread.bin_width > 1 {
                spread.bin_width.saturating_mul(times)
            } else {
                1
            });
        }
        let layers = numbers().zip(&distributions).map(|((nth, measure), distribution)| Layer {
            name: &measure.label,
            ink: Ink::Nth(nth),
            distribution,
            runs: report.runs,
            is_complete: report.unresolved == Some(0.0),
            is_joined: true,
        });
        let detail = detail.for_lines();
        let lines =
            overlay(&Vec::from_iter(layers), bin_width, finest, &setup.trial, reading, detail)?;
        let title = match reading {
            Reading::Exactly => "The chance of each result",
            Reading::AtLeast => "The chance of at least each result",
            Reading::AtMost => "The chance of at most each result",
        };
        Some(Self::new(
            title,
            &report.method_in_words(&setup.trial),
            Lines { y_title: "Chance".to_owned(), ..lines },
        ))
    }

    /// What was played, as dots over what the rules predict.
    pub fn of_playtests(
        Averaged { measure, trials, seen, predicted, bin_width, .. }: &Averaged,
        trial: &Noun,
        reading: Reading,
        detail: Detail,
    ) -> Option<Self> {
        let layer = |name, nth, distribution, runs: Option<u32>| Layer {
            name,
            ink: Ink::Nth(nth),
            distribution,
            runs,
            is_complete: false,
            is_joined: runs.is_none(),
        };
        let layers =
            [layer("Predicted", 0, predicted, None), layer("Played", 4, seen, Some(*trials))];
        let lines = overlay(&layers, *bin_width, measure, trial, reading, detail)?;
        Some(Self::new(&measure.label, &format!("{} played", trial.count(*trials)), lines))
    }
}

fn overlay(
    layers: &[Layer],
    bin_width: i64,
    measure: &Measure,
    trial: &Noun,
    reading: Reading,
    detail: Detail,
) -> Option<Lines> {
    let mut all: Vec<_> = layers
        .iter()
        .flat_map(|layer| layer.distribution)
        .map(|(value, p)| (*value, p / layers.len() as f64))
        .collect();
    all.sort_by_key(|(value, _)| *value);

    let Cuts { each, axis_title, .. } = Cuts::new(&all, bin_width, measure, reading, detail)?;
    let shares = |layer: &Layer| {
        Vec::from_iter(each.iter().map(|cut| share(layer.distribution, cut.low, cut.high).min(1.0)))
    };
    let line = |layer: &Layer| Line {
        ink: layer.ink,
        is_joined: layer.is_joined,
        points: shares(layer).into_iter().map(|p| Some((p, 0.0))).collect(),
        band: vec![],
    };
    let figures = |layer: &Layer| {
        // What was played is a count, with no doubt in it.
        let settled = |cut: &Cut| {
            let mut within =
                layer.distribution.iter().map(|it| (cut.low..=cut.high).contains(&it.0));
            within.next().filter(|first| layer.is_complete && within.all(|it| it == *first))
        };
        let figure = |(p, cut): (f64, &Cut)| match layer.runs {
            Some(runs) if !layer.is_joined => Figure::plain(format!(
                "{} of {}",
                grouped((p * f64::from(runs)).round() as i64),
                grouped(runs)
            )),
            runs => Figure::share(runs, p, settled(cut)),
        };
        (
            layer.name.to_owned(),
            layer.ink,
            Vec::from_iter(shares(layer).into_iter().zip(&each).map(figure)),
        )
    };
    let (lines, figures): (_, Vec<_>) =
        layers.iter().map(|layer| (line(layer), figures(layer))).unzip();
    let labels = Vec::from_iter(each.iter().map(|cut| cut.label.clone()));
    let first = each.iter().map(|cut| cut.tick.clone()).collect();
    let headings = Headings {
        title: axis_title,
        first,
        second: figures.iter().map(|(name, ..)| name.clone()).collect(),
    };
    let read = move |spot: usize| {
        let (at, (name, _, own)) = (spot % labels.len(), &figures[spot / labels.len()]);
        let parts = figures
            .iter()
            .map(|(name, ink, figures)| Key::new(format!("{name} {}", figures[at]), *ink));
        Readout {
            label: format!("{name}, {}", labels[at]),
            figure: Some(own[at].clone()),
            rolled: None,
            parts: parts.collect(),
        }
    };
    Some(Lines {
        headings,
        numbers: Some(
            each.iter().map(|cut| cut.at as f64 / measure.denominator() as f64).collect(),
        ),
        y_title: format!("Share of {}", trial.many),
        is_chance: true,
        lines,
        level: None,
        marked: None,
        read: Box::new(read),
    })
}
