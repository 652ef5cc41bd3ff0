//! Draws and reads the bars.

use sandtable_scenario::Ending;

use super::Bars;
use crate::axis::{percent_ticks, round_steps};
use crate::chart::{Chart, Spot};
use crate::pen::{Anchor, Drawn, Pen, width_of};
use crate::{Area, Key, Reading, Readout};

const WIDEST_BAR: f64 = 96.0;

impl Chart for Bars {
    fn legend(&self) -> Vec<Key> {
        let key = |series: &super::Series| Key::new(&series.label, series.ink);
        let dots = self.is_exact.then(|| Key { label: "Rolled".to_owned(), ink: None });
        self.series.iter().map(key).chain(dots).collect()
    }

    fn spots(&self) -> usize {
        self.bars.len()
    }

    fn read(&self, spot: usize) -> Readout {
        let bar = &self.bars[spot];
        let parts = self
            .series
            .iter()
            .zip(&bar.parts)
            .filter(|(_, (p, _))| self.series.len() > 1 && *p > 0.0);
        Readout {
            label: bar.cut.label.clone(),
            figure: Some(bar.figure.clone()),
            rolled: bar.rolled.as_ref().map(|(_, figure)| figure.clone()),
            parts: parts
                .map(|(series, (_, figure))| {
                    Key::new(format!("{} {figure}", series.label), series.ink)
                })
                .collect(),
        }
    }

    fn ending(&self, spot: usize, part: Option<usize>) -> Option<Ending> {
        let (bar, key) = (&self.bars[spot], self.measure.key.clone());
        let outcome = part.and_then(|part| self.series.get(part)?.outcome.clone());
        Some(Ending::Measure { key, low: bar.cut.low, high: bar.cut.high, outcome })
    }

    fn height(&self, _width: f64) -> f64 {
        230.0
    }

    fn plot(&self, pen: &Pen) -> Drawn<Vec<Spot>> {
        let (theme, (width, height)) = (pen.theme, pen.size());
        let frame = Area::new(40.0, 30.0, width - 48.0, height - 72.0);
        let heights =
            self.bars.iter().flat_map(|bar| [bar.p(), bar.rolled.as_ref().map_or(0.0, |r| r.0)]);
        let ticks = percent_ticks(heights.fold(0.0, f64::max) * 100.0);
        let scale = frame.height * 100.0 / ticks.last().copied().unwrap_or(100.0);
        for &tick in &ticks {
            let y = frame.bottom() - tick / 100.0 * scale;
            let colour = if tick == 0.0 { theme.muted() } else { theme.line() };
            pen.line(&[(frame.left, y), (frame.right(), y)], colour, 1)?;
            pen.label(&format!("{tick}%"), (frame.left - 6.0, y), Anchor::End)?;
        }
        pen.label(&format!("Share of {}", self.trial.many), (0.0, 10.0), Anchor::Start)?;
        pen.label(&self.axis_title, (frame.middle().0, height - 9.0), Anchor::Middle)?;

        // A few bars keep a bar's width, in the middle.
        let count = self.bars.len() as f64;
        let slot = WIDEST_BAR.min(frame.width / count);
        let start = frame.middle().0 - slot * count / 2.0;
        let (is_roomy, every) = (slot > 14.0, self.tick_every(slot));
        // A group is labelled where it begins.
        let label_offset =
            if self.is_grouped && self.reading == Reading::Exactly { 0.0 } else { 0.5 };
        let mut spots = vec![];
        for (bar, left) in self.bars.iter().zip((0..).map(|nth| start + f64::from(nth) * slot)) {
            let (mut top, mut parts) = (frame.bottom(), vec![]);
            for ((p, _), series) in bar.parts.iter().zip(&self.series) {
                top -= p * scale;
                let part =
                    Area::new(left + 1.0, top, slot - if is_roomy { 2.0 } else { 1.0 }, p * scale);
                if *p > 0.0 {
                    pen.fill(part, theme.ink(series.ink))?;
                }
                parts.push(part);
            }
            if let Some((p, _)) = bar.rolled {
                pen.dot(
                    (left + slot / 2.0, frame.bottom() - p * scale),
                    if is_roomy { 3 } else { 2 },
                    theme.text(),
                )?;
            }
            if bar.cut.at.div_euclid(self.step) % every == 0 || self.bars.len() < 3 {
                pen.label(
                    &bar.cut.tick,
                    (left + slot * label_offset, frame.bottom() + 14.0),
                    Anchor::Middle,
                )?;
            }
            spots.push(Spot {
                area: Area::new(left, frame.top - 6.0, slot, frame.height + 28.0),
                ring: None,
                parts,
            });
        }
        Ok(spots)
    }
}

impl Bars {
    /// How many bars apart the labels must be, so as not to touch.
    fn tick_every(&self, slot: f64) -> i64 {
        let needed = self.bars.iter().map(|bar| width_of(&bar.cut.tick)).fold(0.0, f64::max) + 10.0;
        round_steps().find(|bars| *bars as f64 * slot >= needed).unwrap_or(1)
    }
}
