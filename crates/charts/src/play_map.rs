//! The best option of a choice, over the one or two numbers that decide it.

use sandtable_report::{Decision, Figure, PlayMap};
use sandtable_scenario::Setup;

use crate::axis::round_steps;
use crate::chart::{Chart, Spot};
use crate::pen::{Anchor, Drawn, Pen, fitted, width_of};
use crate::{Area, Headings, Ink, Key, Picture, Readout};

/// Room for a title above, and for the labels below.
const TOP: f64 = 26.0;
const BOTTOM: f64 = 42.0;

struct Map {
    map: PlayMap,
    options: Vec<String>,
}

impl Picture {
    /// `None` where one option will always do, or no number says much.
    pub fn of_choice(setup: &Setup, choice: &Decision) -> Option<Self> {
        let options = choice.options.iter().map(|it| it.option.clone()).collect();
        let title = format!("The best option for {}", choice.title(setup));
        Some(Self::new(&title, "Exact", Map { map: choice.map.clone()?, options }))
    }
}

/// The places of the values that there is room to label.
fn labelled(values: &[String], slot: f64, needed: f64) -> Vec<usize> {
    let every = round_steps().find(|stops| *stops as f64 * slot >= needed).unwrap_or(1) as usize;
    let is_round = |at: &usize| values[*at].parse().is_ok_and(|it: i32| it % every as i32 == 0);
    let mut round = Vec::from_iter((0..values.len()).filter(is_round));
    // A value or two may be missing from an axis, and many from an odd one.
    round.dedup_by(|later, kept| 4 * (*later - *kept) < 3 * every);
    if every > 1 && round.len() > 1 { round } else { (0..values.len()).step_by(every).collect() }
}

impl Map {
    fn columns(&self) -> usize {
        self.map.axes[0].1.len()
    }

    fn frame(&self, width: f64) -> Area {
        let up = self.map.axes.get(1).map(|(_, values)| values);
        let left = up.map_or(8.0, |up| up.iter().map(|it| width_of(it)).fold(14.0, f64::max) + 8.0);
        let across = (width - left - 12.0).min(64.0 * self.columns() as f64).max(120.0);
        let down = (36.0 * up.map_or(1, Vec::len) as f64).min(across.clamp(240.0, 380.0));
        Area::new(left, if up.is_some() { TOP } else { 4.0 }, across, down)
    }

    fn cell(&self, frame: Area, at: usize) -> Area {
        let (columns, rows) = (self.columns(), self.spots() / self.columns());
        let (across, down) = (frame.width / columns as f64, frame.height / rows as f64);
        let top = frame.bottom() - (at / columns + 1) as f64 * down;
        Area::new(frame.left + (at % columns) as f64 * across, top, across, down)
    }
}

impl Chart for Map {
    fn legend(&self) -> Vec<Key> {
        let shown = (0..self.options.len()).filter(|at| self.map.cells.contains(&Some(*at as u8)));
        shown.map(|at| Key::new(&self.options[at], Ink::Nth(at))).collect()
    }

    fn spots(&self) -> usize {
        self.map.cells.len()
    }

    fn down(&self) -> isize {
        -(self.columns() as isize)
    }

    fn headings(&self) -> Option<Headings> {
        let (title, across) = self.map.axes[0].clone();
        let second = self
            .map
            .axes
            .get(1)
            .map(|(name, up)| up.iter().map(|it| format!("{name} = {it}")).collect());
        Some(Headings { title, first: across, second: second.unwrap_or(vec!["Best".to_owned()]) })
    }

    fn read(&self, spot: usize) -> Readout {
        let places = self.map.axes.iter().zip([spot % self.columns(), spot / self.columns()]);
        let label =
            Vec::from_iter(places.map(|((name, values), at)| format!("{name} = {}", values[at])))
                .join(", ");
        let figure =
            self.map.cells[spot].map(|at| Figure::plain(self.options[usize::from(at)].clone()));
        Readout { label, figure, rolled: None, parts: vec![] }
    }

    fn height(&self, width: f64) -> f64 {
        self.frame(width).bottom() + BOTTOM
    }

    fn plot(&self, pen: &Pen) -> Drawn<Vec<Spot>> {
        let (frame, columns) = (self.frame(pen.size().0), self.columns());
        let cell = |at: usize| self.cell(frame, at);
        let (size, mut first) = (cell(0), 0);
        let has_gaps = size.width.min(size.height) >= 14.0;
        // Cells of one colour share a rectangle, which keeps a large map light.
        for run in
            self.map.cells.chunks(columns).flat_map(|row| row.chunk_by(|a, b| a == b && !has_gaps))
        {
            let area = Area { width: size.width * run.len() as f64, ..cell(first) };
            if let Some(option) = run[0] {
                pen.fill(
                    if has_gaps { area.inset(1.0, 1.0) } else { area },
                    pen.theme.ink(Ink::Nth(option.into())),
                )?;
            }
            first += run.len();
        }
        let (title, across) = &self.map.axes[0];
        let widest = across.iter().map(|it| width_of(it)).fold(0.0, f64::max);
        for at in labelled(across, size.width, widest + 12.0) {
            pen.label(&across[at], (cell(at).middle().0, frame.bottom() + 13.0), Anchor::Middle)?;
        }
        pen.label(
            &fitted(title, frame.width),
            (frame.middle().0, frame.bottom() + 33.0),
            Anchor::Middle,
        )?;
        for (title, up) in &self.map.axes[1..] {
            pen.label(&fitted(title, pen.size().0), (0.0, TOP - 14.0), Anchor::Start)?;
            for at in labelled(up, size.height, 24.0) {
                pen.label(&up[at], (frame.left - 6.0, cell(at * columns).middle().1), Anchor::End)?;
            }
        }
        Ok((0..self.spots()).map(|at| Spot { ring: Some(cell(at)), ..cell(at).into() }).collect())
    }
}
