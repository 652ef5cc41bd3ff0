//! Named bars that lie on their sides, each with its figure.

use sandtable_report::{Figure, Report};
use sandtable_scenario::{Ending, Outcome, Rate, Rates, Setup};
use sandtable_words::number;

use crate::chart::{Chart, Spot};
use crate::cuts::share;
use crate::pen::{Anchor, Drawn, FONT_PX, Pen, fitted, width_of};
use crate::{Area, Ink, Key, Readout};

const ROW: f64 = 42.0;

#[derive(Default)]
pub(crate) struct Rows {
    pub(crate) rows: Vec<Row>,
    pub(crate) legend: Vec<Key>,
    /// Whether the track stands for 100%.
    pub(crate) is_chance: bool,
    /// A stretch of the track to shade.
    pub(crate) band: Option<(f64, f64)>,
}

pub(crate) struct Row {
    pub(crate) label: String,
    /// Below zero, the bar points left.
    pub(crate) size: f64,
    pub(crate) figure: Figure,
    pub(crate) rolled: Option<(f64, Figure)>,
    pub(crate) ink: Ink,
    pub(crate) ending: Option<Ending>,
}

impl Row {
    pub(crate) fn new(label: &str, (size, figure): (f64, Figure), ink: Ink) -> Self {
        Self { label: label.to_owned(), size, figure, rolled: None, ink, ending: None }
    }
}

impl Rows {
    pub(crate) fn of_outcomes(setup: &Setup, (report, rolled): (&Report, Option<&Report>)) -> Self {
        let row = |Outcome { key, label, tone, .. }: &Outcome| {
            let read =
                |report: &Report| (report.chance(key).unwrap_or(0.0), Figure::chance(report, key));
            let (rolled, ending) = (rolled.map(read), Some(Ending::Outcome(key.clone())));
            Row { rolled, ending, ..Row::new(label, read(report), Ink::of_tone(*tone)) }
        };
        let dots = report.runs.is_none().then(|| Key { label: "Rolled".to_owned(), ink: None });
        let rows = report.shown_outcomes(setup).into_iter().map(row).collect();
        Self { rows, legend: Vec::from_iter(dots), ..Self::default() }
    }

    /// A row for each text that a measure can be.
    pub(crate) fn of_names(
        key: &str,
        names: &[String],
        (report, rolled): (&Report, Option<&Report>),
    ) -> Self {
        let row = |(value, name): (i64, &String)| {
            let read = |report: &Report| {
                let p = share(&report.measures.get(key)?.distribution, value, value);
                Some((p, Figure::share(report.runs, p, None)))
            };
            let ending = Some(Ending::Measure {
                key: key.to_owned(),
                low: value,
                high: value,
                outcome: None,
            });
            Some(Row {
                rolled: rolled.and_then(read),
                ending,
                ..Row::new(name, read(report).filter(|(p, _)| *p > 0.0)?, Ink::Accent)
            })
        };
        let dots = report.runs.is_none().then(|| Key { label: "Rolled".to_owned(), ink: None });
        Self {
            rows: (0..).zip(names).filter_map(row).collect(),
            legend: Vec::from_iter(dots),
            ..Self::default()
        }
    }

    pub(crate) fn of_rates(Rates { rows, band, .. }: &Rates, report: &Report) -> Self {
        let row = |it: &Rate| Some(Row::new(&it.label, Figure::of_rate(it, report)?, Ink::Accent));
        Self { rows: rows.iter().filter_map(row).collect(), band: *band, ..Self::default() }
    }
}

impl Chart for Rows {
    fn legend(&self) -> Vec<Key> {
        self.legend.clone()
    }

    fn spots(&self) -> usize {
        self.rows.len()
    }

    fn down(&self) -> isize {
        1
    }

    fn read(&self, spot: usize) -> Readout {
        let Row { label, figure, rolled, .. } = &self.rows[spot];
        let rolled = rolled.as_ref().map(|(_, figure)| figure.clone());
        Readout { label: label.clone(), figure: Some(figure.clone()), rolled, parts: vec![] }
    }

    fn ending(&self, spot: usize, _part: Option<usize>) -> Option<Ending> {
        self.rows[spot].ending.clone()
    }

    fn height(&self, _width: f64) -> f64 {
        ROW * self.rows.len().max(1) as f64 + if self.band.is_some() { 18.0 } else { 0.0 }
    }

    fn plot(&self, pen: &Pen) -> Drawn<Vec<Spot>> {
        let (theme, (width, _)) = (pen.theme, pen.size());
        let sizes = || {
            self.rows.iter().flat_map(|row| [row.size, row.rolled.as_ref().map_or(0.0, |r| r.0)])
        };
        let track = if self.is_chance { 1.0 } else { self.band.map_or(1e-12, |band| band.1 * 1.5) };
        let (least, most) = (sizes().fold(0.0, f64::min), sizes().fold(track, f64::max));
        let scale = (width - 8.0) / (most - least);
        let x = |size: f64| 4.0 + (size - least) * scale;
        if let Some((low, high)) = self.band {
            let bottom = ROW * self.rows.len() as f64;
            pen.fill(
                Area::new(x(low), 19.0, x(high) - x(low), bottom - 21.0),
                theme.tint(Ink::Nth(1), 0.45),
            )?;
            let words = format!("{} to {}%", number(low * 100.0), number(high * 100.0));
            pen.label(&words, (x(low.midpoint(high)), bottom + 8.0), Anchor::Middle)?;
        }
        let mut spots = vec![];
        for (row, top) in self.rows.iter().zip((0..).map(|nth| f64::from(nth) * ROW)) {
            let figure = row.figure.to_string();
            let strong = (FONT_PX + 1.0, theme.text());
            let label = shortened(&row.label, width - width_of(&figure) - 16.0);
            pen.write(&label, (4.0, top + 11.0), Anchor::Start, strong)?;
            pen.write(&figure, (width - 4.0, top + 11.0), Anchor::End, strong)?;
            pen.fill(Area::new(4.0, top + 27.0, width - 8.0, 1.0), theme.line())?;
            let length = (row.size.abs() * scale).max(1.0);
            let bar = Area::new(x(row.size.min(0.0)), top + 21.0, length, 13.0);
            pen.fill(bar, theme.ink(row.ink))?;
            if let Some((size, _)) = row.rolled {
                pen.dot((x(size), bar.middle().1), 3, theme.text())?;
            }
            spots.push(Area::new(0.0, top, width, ROW).into());
        }
        Ok(spots)
    }
}

/// A label that ends in a step keeps the step, if it can.
fn shortened(label: &str, width: f64) -> String {
    match label.rsplit_once(": ").filter(|(_, step)| width_of(step) < width * 0.7) {
        Some((name, step)) if fitted(label, width) != label => {
            format!("{}: {step}", fitted(name, width - width_of(step) * 0.9 - 10.0))
        }
        _ => fitted(label, width),
    }
}
