//! Draws a chart with plotters.
//!
//! Labels are anchored rather than measured: on wasm, plotters measures text by laying out the page.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use sandtable_model::words::{capitalised, grouped};

use crate::axis::{percent_ticks, round_steps};
use crate::{Bar, Chart, Reading, Series, Theme};

const FONT_PX: f64 = 13.0;
/// Wide enough for a digit or an average letter.
const CHAR_PX: i32 = 7;
const LEFT: u32 = 40;
const RIGHT: u32 = 8;
const TOP: u32 = 30;
const BOTTOM: u32 = 42;
const SMALLEST: (u32, u32) = (200, 140);
const WIDEST_BAR: f64 = 96.0;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub svg: String,
    pub geometry: Geometry,
}

/// Where the bars are, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    /// Where the first bar's slot begins, and how wide each is.
    pub left: f64,
    pub slot: f64,
    baseline: f64,
    /// The height of a share of 1.
    scale: f64,
}

impl Geometry {
    /// The bar under a point, and the series too if the point is on the bar itself.
    pub fn locate(self, bars: &[Bar], x: f64, y: f64) -> Option<(usize, Option<usize>)> {
        let at = (x >= self.left).then_some(((x - self.left) / self.slot) as usize)?;
        let mut above = (self.baseline - y) / self.scale;
        let is_over_axis = above >= 0.0;
        let series = bars.get(at)?.parts.iter().position(|(part, _)| {
            above -= part;
            above < 0.0
        });
        Some((at, series.filter(|_| is_over_axis)))
    }
}

impl Chart {
    /// The plot alone, for a page that sets its own title and legend.
    pub fn draw(&self, (width, height): (u32, u32), theme: Theme) -> Drawn<Drawing> {
        let size = (width.max(SMALLEST.0), height.max(SMALLEST.1));
        let mut svg = String::new();
        let geometry = {
            let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
            let geometry = self.plot(&area, theme)?;
            area.present()?;
            geometry
        };
        Ok(Drawing { svg, geometry })
    }

    /// A picture that stands by itself.
    pub fn to_file(&self) -> Drawn<String> {
        let theme = Theme::Light;
        let legend = if self.series.len() > 1 { &self.series[..] } else { &[] };
        let head = 56 + 20 * legend.len() as u32;
        let mut svg = String::new();
        {
            let area = SVGBackend::with_string(&mut svg, (720, 340 + head)).into_drawing_area();
            area.fill(&theme.paper())?;
            let (top, plot) = area.margin(16, 12, 16, 16).split_vertically(head);
            let title = style(19.0, theme.text(), HPos::Left, VPos::Top);
            top.draw(&Text::new(self.measure.label.as_str(), (0, 0), title))?;
            let note = style(FONT_PX, theme.muted(), HPos::Left, VPos::Top);
            top.draw(&Text::new(self.method.as_str(), (0, 26), note.clone()))?;
            for (Series { label, ink, .. }, y) in legend.iter().zip((50..).step_by(20)) {
                top.draw(&Rectangle::new([(0, y), (11, y + 11)], theme.ink(*ink).filled()))?;
                top.draw(&Text::new(label.as_str(), (17, y), note.clone()))?;
            }
            self.plot(&plot, theme)?;
            area.present()?;
        }
        Ok(svg)
    }

    fn plot(&self, area: &Area, theme: Theme) -> Drawn<Geometry> {
        let heights =
            self.bars.iter().flat_map(|bar| [bar.p(), bar.rolled.as_ref().map_or(0.0, |r| r.0)]);
        let ticks = percent_ticks(heights.fold(0.0, f64::max) * 100.0);
        let top = ticks.last().copied().unwrap_or(100.0);

        // A few bars keep a bar's width, in the middle.
        let (width, height) = area.dim_in_pixel();
        let room = f64::from(width - LEFT - RIGHT);
        let count = self.bars.len() as f64;
        let slots = count.max(room / WIDEST_BAR);
        let (slot, spare) = (room / slots, (slots - count) / 2.0);
        let (start, end) = (-spare, count + spare);
        let mut frame = ChartBuilder::on(area);
        frame.margin_left(LEFT).margin_right(RIGHT).margin_top(TOP).margin_bottom(BOTTOM);
        let frame = frame.build_cartesian_2d(start..end, 0.0..top)?;
        let plot = frame.plotting_area();
        let label = |h, v| style(FONT_PX, theme.muted(), h, v);

        for &tick in &ticks {
            let colour = if tick == 0.0 { theme.muted() } else { theme.line() };
            plot.draw(&PathElement::new([(start, tick), (end, tick)], colour))?;
            let text = Text::new(format!("{tick}%"), (-6, 0), label(HPos::Right, VPos::Center));
            plot.draw(&(EmptyElement::at((start, tick)) + text))?;
        }
        let every = self.tick_every(slot);
        // A group is labelled where it begins.
        let label_offset =
            if self.step > 1 && self.reading == Reading::Exactly { 0.0 } else { 0.5 };
        for (bar, x) in self.bars.iter().zip((0..).map(f64::from)) {
            let mut base = 0.0;
            for ((part, _), Series { ink, .. }) in
                bar.parts.iter().zip(&self.series).filter(|((p, _), _)| *p > 0.0)
            {
                let corners = [(x, base + part * 100.0), (x + 1.0, base)];
                let mut block = Rectangle::new(corners, theme.ink(*ink).filled());
                block.set_margin(0, 0, 1, u32::from(slot > 14.0));
                plot.draw(&block)?;
                base += part * 100.0;
            }
            if let Some((p, _)) = bar.rolled {
                let (centre, radius) = ((x + 0.5, p * 100.0), if slot > 14.0 { 3 } else { 2 });
                plot.draw(&Circle::new(centre, radius + 1, theme.paper().filled()))?;
                plot.draw(&Circle::new(centre, radius, theme.text().filled()))?;
            }
            if bar.at.div_euclid(self.step) % every == 0 || self.bars.len() < 3 {
                let text = Text::new(grouped(bar.at), (0, 8), label(HPos::Center, VPos::Top));
                plot.draw(&(EmptyElement::at((x + label_offset, 0.0)) + text))?;
            }
        }

        let share = format!("Share of {}", self.trial.many);
        area.draw(&Text::new(share, (0, 4), label(HPos::Left, VPos::Top)))?;
        let middle = (((LEFT + width - RIGHT) / 2) as i32, height as i32 - 15);
        area.draw(&Text::new(self.axis_title(), middle, label(HPos::Center, VPos::Top)))?;
        Ok(Geometry {
            left: f64::from(LEFT) + spare * slot,
            slot,
            baseline: f64::from(height - BOTTOM),
            scale: f64::from(height - BOTTOM - TOP) * 100.0 / top,
        })
    }

    /// How many bars apart the labels must be, so as not to touch.
    fn tick_every(&self, slot: f64) -> i64 {
        let longest = self.bars.iter().map(|bar| grouped(bar.at).len()).max().unwrap_or(1);
        let needed = f64::from(longest as i32 * CHAR_PX + 10);
        round_steps().find(|bars| *bars as f64 * slot >= needed).unwrap_or(1)
    }

    fn axis_title(&self) -> String {
        let unit = &self.measure.unit.many;
        match self.reading {
            Reading::Exactly if self.step == 1 => capitalised(unit),
            Reading::Exactly => {
                format!("{}, in groups of {}", capitalised(unit), grouped(self.step))
            }
            Reading::AtLeast => format!("At least this many {unit}"),
            Reading::AtMost => format!("At most this many {unit}"),
        }
    }
}

fn style(px: f64, colour: RGBColor, h: HPos, v: VPos) -> TextStyle<'static> {
    // plotters divides a font's size by 1.24 on its way into SVG.
    ("sans-serif", px * 1.24).into_font().color(&colour).pos(Pos::new(h, v))
}
