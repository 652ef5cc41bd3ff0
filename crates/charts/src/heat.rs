//! A sweep of two values as a heat map, with the line of even odds.

use std::rc::Rc;

use plotters::style::RGBColor;
use sandtable_scenario::Tone;
use sandtable_studies::{Axis, AxisKind, Stop, Swept};

use crate::axis::{round_steps, tick_in_words, ticks};
use crate::chart::{Chart, Spot};
use crate::pen::{Anchor, Drawn, FONT_PX, Pen, fitted, width_of};
use crate::readouts::{read_point, sweep_headings};
use crate::{Area, Headings, Ink, Key, Readout, Theme};

/// Room for the key and the title above, and for the labels below.
const TOP: f64 = 74.0;
const BOTTOM: f64 = 42.0;

/// Room for names that stand upright under narrow columns.
const UPRIGHT: f64 = 84.0;
/// The least height of a row that has a name.
const NAMED_ROW: f64 = 18.0;
/// The band of the points that neither side wins.
const STALEMATE: usize = usize::MAX;

pub(crate) struct Heat {
    swept: Rc<Swept>,
    by: Axis,
    /// The edges of the bands of colour, in percent for a chance.
    edges: Vec<f64>,
    scale: f64,
}

impl Heat {
    pub(crate) fn new(swept: Rc<Swept>, by: Axis) -> Self {
        let metric = &swept.sweep.metric;
        let scale = if metric.unit.is_none() { 100.0 } else { 1.0 };
        let values =
            || (0..swept.points.len()).filter_map(|at| Some(swept.estimate(at)?.value * scale));
        let edges = match (&metric.unit, metric.tone) {
            (None, Tone::Won(_)) => ticks(0.0, 100.0, 10.0),
            _ => ticks(
                values().fold(f64::INFINITY, f64::min),
                values().fold(f64::NEG_INFINITY, f64::max),
                9.0,
            ),
        };
        Self { swept, by, edges, scale }
    }

    fn columns(&self) -> usize {
        self.swept.sweep.over.stops.len()
    }

    fn bands(&self) -> usize {
        self.edges.len() - 1
    }

    fn band(&self, point: usize) -> Option<usize> {
        let value = self.swept.estimate(point)?.value * self.scale;
        if self.swept.is_stalemate[point] {
            return Some(STALEMATE);
        }
        Some(self.edges.partition_point(|edge| *edge <= value + 1e-7).clamp(1, self.bands()) - 1)
    }

    /// A side's chance runs from its enemy's colour to its own. Also says whether text must be pale.
    fn colour(&self, band: usize, theme: Theme) -> (RGBColor, bool) {
        if band == STALEMATE {
            return (theme.tint(Ink::Faint, 0.8), false);
        }
        let (metric, along) = (&self.swept.sweep.metric, (band as f64 + 0.5) / self.bands() as f64);
        let (ink, strength) = match (&metric.unit, metric.tone) {
            (None, Tone::Won(side)) => (
                Ink::of_side(Some(if along < 0.5 { side.other() } else { side })),
                (2.0 * along - 1.0).abs() + 0.1,
            ),
            (_, Tone::Won(side)) => (Ink::of_side(Some(side)), along + 0.05),
            _ => (Ink::Accent, along + 0.05),
        };
        let is_deep =
            strength > if !theme.is_dark && theme.drawn(ink) == Ink::B { 2.0 } else { 0.7 };
        (theme.tint(ink, strength.min(1.0)), is_deep)
    }

    fn frame(&self, width: f64) -> Area {
        let widest = self.by.stops.iter().map(|stop| width_of(&stop.label)).fold(14.0, f64::max);
        let left = widest.min(width * 0.28) + 8.0;
        let across = (width - left - 8.0).min(110.0 * self.columns() as f64);
        let rows = self.by.stops.len() as f64;
        let least =
            if self.by.kind == AxisKind::Numbers { 0.0 } else { (NAMED_ROW * rows).min(900.0) };
        Area::new(
            left,
            TOP,
            across,
            (44.0 * rows).min(across.max(240.0)).clamp(least, least.max(440.0)),
        )
    }

    /// Whether the columns' names are too long to stand side by side.
    fn has_upright_names(&self, frame: Area) -> bool {
        let (over, room) = (&self.swept.sweep.over, frame.width / self.columns() as f64 - 4.0);
        let is_cut = |stop: &Stop| room < 70.0 && fitted(&stop.label, room) != stop.label;
        over.kind != AxisKind::Numbers && over.stops.iter().any(is_cut)
    }

    /// In a narrow cell, a chance is a whole percentage with no sign.
    fn figure_in(&self, point: usize, width: f64) -> Option<String> {
        let estimate = self.swept.estimate(point)?;
        let text = estimate.figure().text;
        Some(match (estimate.value * self.scale).round() {
            _ if self.scale == 1.0 || width_of("99.99%").max(width_of(&text)) <= width => {
                fitted(&text, width)
            }
            _ if ["0%", "100%"].contains(&&*text) => text.replace('%', ""),
            ..1.0 => "<1".to_owned(),
            100.0.. => ">99".to_owned(),
            percent => percent.to_string(),
        })
    }

    /// Numbers rise up the page, and names read down it.
    fn cell(&self, frame: Area, point: usize) -> Area {
        let (rows, row) = (self.by.stops.len(), point / self.columns());
        let row = if self.by.kind == AxisKind::Numbers { rows - 1 - row } else { row };
        let (across, down) = (frame.width / self.columns() as f64, frame.height / rows as f64);
        Area::new(
            frame.left + (point % self.columns()) as f64 * across,
            frame.top + row as f64 * down,
            across,
            down,
        )
    }

    fn draw_key(&self, pen: &Pen) -> Drawn<()> {
        let suffix = if self.scale == 1.0 { "" } else { "%" };
        let words = Vec::from_iter(self.edges.iter().map(|edge| tick_in_words(*edge, suffix)));
        let widest = words.iter().map(|words| width_of(words)).fold(0.0, f64::max);
        let strip = Area::new(0.0, 6.0, pen.size().0.min(420.0), 10.0).inset(widest / 2.0, 0.0);
        let slot = strip.width / self.bands() as f64;
        let every =
            round_steps().find(|bands| *bands as f64 * slot >= widest + 6.0).unwrap_or(1) as usize;
        for (band, words) in words.iter().enumerate() {
            let left = strip.left + band as f64 * slot;
            if band < self.bands() {
                pen.fill(Area { left, width: slot, ..strip }, self.colour(band, pen.theme).0)?;
            }
            if band % every == 0 {
                pen.label(words, (left, strip.bottom() + 12.0), Anchor::Middle)?;
            }
        }
        Ok(())
    }

    fn draw_axes(&self, pen: &Pen, frame: Area) -> Drawn<()> {
        let (over, (width, height)) = (&self.swept.sweep.over, pen.size());
        let size = self.cell(frame, 0);
        pen.label(&fitted(&self.by.title, width), (0.0, TOP - 14.0), Anchor::Start)?;
        pen.label(
            &fitted(&over.title, frame.width),
            (frame.middle().0, height - 9.0),
            Anchor::Middle,
        )?;
        let widest = over.stops.iter().map(|stop| width_of(&stop.label)).fold(0.0, f64::max);
        let needed = if over.kind == AxisKind::Numbers { widest + 12.0 } else { 24.0 };
        let is_upright = self.has_upright_names(frame);
        for column in labelled(over, size.width, if is_upright { 9.0 } else { needed }) {
            if is_upright {
                let at = (self.cell(frame, column).middle().0, frame.bottom() + 4.0);
                pen.label_upwards(
                    &fitted(&over.stops[column].label, UPRIGHT + 10.0),
                    at,
                    size.width.clamp(10.0, FONT_PX),
                )?;
                continue;
            }
            let label = fitted(&over.stops[column].label, size.width.max(needed) - 4.0);
            pen.label(
                &label,
                (self.cell(frame, column).middle().0, frame.bottom() + 13.0),
                Anchor::Middle,
            )?;
        }
        for row in labelled(&self.by, size.height, NAMED_ROW - 0.01) {
            let y = self.cell(frame, row * self.columns()).middle().1;
            pen.label(
                &fitted(&self.by.stops[row].label, frame.left - 6.0),
                (frame.left - 6.0, y),
                Anchor::End,
            )?;
        }
        Ok(())
    }

    /// It runs between the cells, because nothing is known of the values between them.
    fn draw_even_odds(&self, pen: &Pen, frame: Area) -> Drawn<()> {
        let sides = &self.swept.is_above_even;
        let differ = |a: usize, b: usize| matches!((sides[a], sides.get(b)), (Some(a), Some(Some(b))) if a != *b);
        for point in 0..sides.len() {
            let cell = self.cell(frame, point);
            if (point + 1) % self.columns() != 0 && differ(point, point + 1) {
                pen.line(
                    &[(cell.right(), cell.top), (cell.right(), cell.bottom())],
                    pen.theme.text(),
                    2,
                )?;
            }
            if differ(point, point + self.columns()) {
                let y = if self.by.kind == AxisKind::Numbers { cell.top } else { cell.bottom() };
                pen.line(&[(cell.left, y), (cell.right(), y)], pen.theme.text(), 2)?;
            }
        }
        Ok(())
    }
}

/// The stops that there is room to label, beginning with a round one where there is one.
fn labelled(axis: &Axis, slot: f64, needed: f64) -> impl Iterator<Item = usize> {
    let every = round_steps().find(|stops| *stops as f64 * slot >= needed).unwrap_or(1) as usize;
    let number = |at: usize| axis.stops.get(at)?.value.number();
    let stride = number(1).zip(number(0)).map(|(second, first)| (second - first) * every as f64);
    let is_round =
        |at: &usize| number(*at).zip(stride).is_some_and(|(number, stride)| number % stride == 0.0);
    ((0..every).find(is_round).unwrap_or(0)..axis.stops.len()).step_by(every)
}

impl Chart for Heat {
    fn legend(&self) -> Vec<Key> {
        vec![]
    }

    fn spots(&self) -> usize {
        self.swept.points.len()
    }

    fn down(&self) -> isize {
        self.columns() as isize * if self.by.kind == AxisKind::Numbers { -1 } else { 1 }
    }

    fn headings(&self) -> Option<Headings> {
        Some(sweep_headings(&self.swept.sweep))
    }

    fn read(&self, spot: usize) -> Readout {
        read_point(&self.swept, spot)
    }

    fn height(&self, width: f64) -> f64 {
        let frame = self.frame(width);
        frame.bottom() + BOTTOM + if self.has_upright_names(frame) { UPRIGHT - 4.0 } else { 0.0 }
    }

    fn plot(&self, pen: &Pen) -> Drawn<Vec<Spot>> {
        let (theme, frame) = (pen.theme, self.frame(pen.size().0));
        let cell = |point: usize| self.cell(frame, point);
        let is_a_matrix = self.by.kind != AxisKind::Numbers && self.scale != 1.0;
        let (wide, high) = if is_a_matrix { (24.0, NAMED_ROW - 0.01) } else { (40.0, 22.0) };
        let has_figures = cell(0).width >= wide && cell(0).height >= high;
        self.draw_key(pen)?;
        self.draw_axes(pen, frame)?;
        // Cells of one colour share a rectangle, which keeps a large map light.
        let bands = Vec::from_iter((0..self.spots()).map(|point| (point, self.band(point))));
        for run in
            bands.chunk_by(|(_, a), (next, b)| a == b && next % self.columns() != 0 && !has_figures)
        {
            let (first, Some(band)) = run[0] else { continue };
            let (area, (colour, is_deep)) = (
                Area { width: cell(0).width * run.len() as f64, ..cell(first) },
                self.colour(band, theme),
            );
            pen.fill(if has_figures { area.inset(0.5, 0.5) } else { area }, colour)?;
            if let Some(figure) = has_figures.then(|| self.figure_in(first, area.width)).flatten() {
                let style = (13.0, if is_deep { theme.paper() } else { theme.text() });
                pen.write(&figure, area.middle(), Anchor::Middle, style)?;
            }
        }
        self.draw_even_odds(pen, frame)?;
        if let Some(here) = self.swept.sweep.here.map(cell) {
            pen.dot(
                if has_figures { (here.left + 5.0, here.top + 5.0) } else { here.middle() },
                if has_figures { 3 } else { 4 },
                theme.text(),
            )?;
        }
        Ok((0..self.spots())
            .map(|point| Spot { ring: Some(cell(point)), ..cell(point).into() })
            .collect())
    }
}
