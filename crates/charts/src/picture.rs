//! Any chart with its title, so that a page or a file needs to know only one kind.

use std::rc::Rc;

use plotters::prelude::*;
use sandtable_report::Report;
use sandtable_scenario::{Ending, Measure, Rates, Scale, Setup};

use crate::bars::Bars;
use crate::breaks::BreakMap;
use crate::chart::{Chart, Headings, Key, Readout, Spot};
use crate::grid::Grid;
use crate::pen::{Anchor, Drawn, Pen, fitted, wrapped};
use crate::rows::Rows;
use crate::{Area, Detail, Reading, Theme};

const NARROWEST: u32 = 200;

#[derive(Clone)]
pub struct Picture {
    pub title: String,
    /// "Exact", or "100,000 fights rolled".
    method: String,
    chart: Rc<dyn Chart>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.chart, &other.chart)
    }
}

impl Picture {
    pub(crate) fn new(title: &str, method: &str, chart: impl Chart + 'static) -> Self {
        Self { title: title.to_owned(), method: method.to_owned(), chart: Rc::new(chart) }
    }

    /// A measure's distribution in `report`, with `rolled` as dots over it.
    pub fn of_measure(
        setup: &Setup,
        measure: &Measure,
        reports: (&Report, Option<&Report>),
        reading: Reading,
        detail: Detail,
    ) -> Option<Self> {
        let (title, method) = (&measure.label, &reports.0.method_in_words(&setup.trial));
        if let Scale::Names(names) = &measure.scale {
            return Some(Self::new(title, method, Rows::of_names(&measure.key, names, reports)));
        }
        if let Scale::Matrix(matrix) = &measure.scale {
            return Some(Self::new(
                title,
                method,
                Grid::new(setup, &measure.key, matrix, reports)?,
            ));
        }
        Some(Self::new(title, method, Bars::new(setup, measure, reports, reading, detail)?))
    }

    /// A row for each way in which a trial ends.
    pub fn of_outcomes(setup: &Setup, reports: (&Report, Option<&Report>)) -> Self {
        let (trial, rows) = (&setup.trial, Rows::of_outcomes(setup, reports));
        Self::new(&format!("How {} end", trial.many), &reports.0.method_in_words(trial), rows)
    }

    pub fn of_rates(setup: &Setup, rates: &Rates, report: &Report) -> Self {
        let method = report.method_in_words(&setup.trial);
        Self::new(&rates.title, &method, Rows::of_rates(rates, report))
    }

    /// `None` unless it is a battle.
    pub fn of_breaks(setup: &Setup, report: &Report) -> Option<Self> {
        let method = report.method_in_words(&setup.trial);
        Some(Self::new("Where units break", &method, BreakMap::new(setup, report)?))
    }

    pub fn legend(&self) -> Vec<Key> {
        self.chart.legend()
    }

    pub fn spots(&self) -> usize {
        self.chart.spots()
    }

    pub fn down(&self) -> isize {
        self.chart.down()
    }

    pub fn headings(&self) -> Option<Headings> {
        self.chart.headings()
    }

    pub fn read(&self, spot: usize) -> Option<Readout> {
        (spot < self.spots()).then(|| self.chart.read(spot))
    }

    pub fn ending(&self, spot: usize, part: Option<usize>) -> Option<Ending> {
        (spot < self.spots()).then(|| self.chart.ending(spot, part))?
    }

    /// The plot alone, for a page that sets its own title and legend.
    pub fn draw(&self, width: u32, theme: Theme) -> Drawn<Drawing> {
        let width = width.max(NARROWEST);
        let height = self.chart.height(width.into()) as u32;
        let mut svg = String::new();
        let paper = SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area();
        let spots = self.chart.plot(&Pen { paper: paper.clone(), theme })?;
        paper.present()?;
        drop(paper);
        Ok(Drawing { svg, height, spots })
    }

    /// A picture that stands by itself, with the `values` that it is of under its title.
    pub fn to_file(&self, values: &str, is_swapped: bool) -> Drawn<String> {
        const WIDTH: u32 = 688;
        let theme = Theme { is_swapped, ..Theme::LIGHT };
        let legend = Some(self.legend()).filter(|keys| keys.len() > 1).unwrap_or_default();
        let notes = wrapped(&format!("{}. {values}", self.method), WIDTH.into());
        let under_notes = 32 + 18 * notes.len() as u32;
        let head = under_notes + 6 + 20 * legend.len() as u32;
        let size = (WIDTH + 32, head + self.chart.height(WIDTH.into()) as u32 + 28);
        let mut svg = String::new();
        {
            let paper = SVGBackend::with_string(&mut svg, size).into_drawing_area();
            paper.fill(&theme.paper())?;
            let (top, plot) = paper.margin(16, 12, 16, 16).split_vertically(head);
            let pen = Pen { paper: top, theme };
            pen.write(
                &fitted(&self.title, 480.0),
                (0.0, 9.0),
                Anchor::Start,
                (19.0, theme.text()),
            )?;
            for (note, y) in notes.iter().zip((33..).step_by(18)) {
                pen.label(note, (0.0, y.into()), Anchor::Start)?;
            }
            for (Key { label, ink }, y) in
                legend.iter().zip((under_notes..).step_by(20).map(f64::from))
            {
                match ink {
                    Some(ink) => pen.fill(Area::new(0.0, y, 11.0, 11.0), theme.ink(*ink))?,
                    None => pen.dot((5.0, y + 5.0), 3, theme.text())?,
                }
                pen.label(label, (17.0, y + 6.0), Anchor::Start)?;
            }
            self.chart.plot(&Pen { paper: plot, theme })?;
            paper.present()?;
        }
        Ok(svg)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub svg: String,
    pub height: u32,
    spots: Vec<Spot>,
}

impl Drawing {
    /// The spot under a point, and the part too if the point is on one.
    pub fn locate(&self, point: (f64, f64)) -> Option<(usize, Option<usize>)> {
        let at = self.spots.iter().position(|spot| spot.area.holds(point))?;
        Some((at, self.spots[at].parts.iter().position(|part| part.holds(point))))
    }

    /// Where to mark a chosen spot, and whether with a ring.
    pub fn marker(&self, spot: usize) -> Option<(Area, bool)> {
        self.spots.get(spot).map(|Spot { area, ring, .. }| (ring.unwrap_or(*area), ring.is_some()))
    }
}
