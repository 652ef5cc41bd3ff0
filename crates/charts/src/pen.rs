//! Marks and text in pixels, drawn with plotters.
//!
//! Labels are anchored rather than measured: on wasm, plotters measures text by laying out the page.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::Theme;

pub(crate) const FONT_PX: f64 = 13.0;
/// Wide enough for a digit or an average letter.
pub(crate) const CHAR_PX: f64 = 7.0;

pub(crate) type Drawn<T> = Result<T, Box<dyn Error>>;

/// A rectangle, in pixels from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub(crate) fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self { left, top, width, height }
    }

    pub(crate) fn right(self) -> f64 {
        self.left + self.width
    }

    pub(crate) fn bottom(self) -> f64 {
        self.top + self.height
    }

    pub(crate) fn middle(self) -> (f64, f64) {
        (self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    pub(crate) fn holds(self, (x, y): (f64, f64)) -> bool {
        (self.left..self.right()).contains(&x) && (self.top..self.bottom()).contains(&y)
    }

    /// Smaller by this much at each side, and at the top and the bottom.
    pub(crate) fn inset(self, x: f64, y: f64) -> Self {
        Self::new(self.left + x, self.top + y, self.width - 2.0 * x, self.height - 2.0 * y)
    }
}

/// Which part of a label stands at its point.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

pub(crate) struct Pen<'a> {
    pub(crate) paper: DrawingArea<SVGBackend<'a>, Shift>,
    pub(crate) theme: Theme,
}

impl Pen<'_> {
    pub(crate) fn size(&self) -> (f64, f64) {
        let (width, height) = self.paper.dim_in_pixel();
        (width.into(), height.into())
    }

    pub(crate) fn fill(&self, area: Area, colour: RGBColor) -> Drawn<()> {
        let corners = [pixel((area.left, area.top)), pixel((area.right(), area.bottom()))];
        Ok(self.paper.draw(&Rectangle::new(corners, colour.filled()))?)
    }

    pub(crate) fn line(&self, points: &[(f64, f64)], colour: RGBColor, width: u32) -> Drawn<()> {
        let points: Vec<_> = points.iter().copied().map(pixel).collect();
        Ok(self.paper.draw(&PathElement::new(points, colour.stroke_width(width)))?)
    }

    /// With a rim of the paper's colour, so that it shows over anything.
    /// What is under it shows through.
    pub(crate) fn wash(&self, corners: &[(f64, f64)], colour: RGBColor) -> Drawn<()> {
        let corners: Vec<_> = corners.iter().copied().map(pixel).collect();
        Ok(self.paper.draw(&Polygon::new(corners, colour.mix(0.16)))?)
    }

    pub(crate) fn dot(&self, at: (f64, f64), radius: u32, colour: RGBColor) -> Drawn<()> {
        self.paper.draw(&Circle::new(pixel(at), radius + 1, self.theme.paper().filled()))?;
        Ok(self.paper.draw(&Circle::new(pixel(at), radius, colour.filled()))?)
    }

    /// Quiet text, with its middle at the point's height.
    pub(crate) fn label(&self, text: &str, at: (f64, f64), anchor: Anchor) -> Drawn<()> {
        self.write(text, at, anchor, (FONT_PX, self.theme.muted()))
    }

    pub(crate) fn write(
        &self,
        text: &str,
        at: (f64, f64),
        anchor: Anchor,
        (px, colour): (f64, RGBColor),
    ) -> Drawn<()> {
        let across = match anchor {
            Anchor::Start => HPos::Left,
            Anchor::Middle => HPos::Center,
            Anchor::End => HPos::Right,
        };
        self.put(text, at, style((px, colour)).pos(Pos::new(across, VPos::Center)))
    }

    /// Quiet text that reads upwards, and ends at the point.
    pub(crate) fn label_upwards(&self, text: &str, at: (f64, f64), px: f64) -> Drawn<()> {
        let style = style((px, self.theme.muted())).transform(FontTransform::Rotate270);
        self.put(text, at, style.pos(Pos::new(HPos::Right, VPos::Center)))
    }

    fn put(&self, text: &str, at: (f64, f64), style: TextStyle) -> Drawn<()> {
        // plotters escapes markup, but passes characters that XML forbids.
        let text =
            text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
        Ok(self.paper.draw(&Text::new(text, pixel(at), style))?)
    }
}

fn style((px, colour): (f64, RGBColor)) -> TextStyle<'static> {
    // plotters divides a font's size by 1.24 on its way into SVG.
    ("sans-serif", px * 1.24).into_font().color(&colour)
}

fn pixel((x, y): (f64, f64)) -> (i32, i32) {
    (x.round() as i32, y.round() as i32)
}

/// About how wide a label is.
pub(crate) fn width_of(text: &str) -> f64 {
    text.chars().count() as f64 * CHAR_PX
}

/// As much of a label as fits a width.
pub(crate) fn fitted(text: &str, width: f64) -> String {
    // Letters are narrower than digits.
    let room = (width / (CHAR_PX - 0.7)) as usize;
    if text.chars().count() <= room {
        return text.to_owned();
    }
    text.chars().take(room.saturating_sub(1)).chain(['…']).collect()
}

/// A text in lines that fit a width.
pub(crate) fn wrapped(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = vec![];
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| width_of(line) + width_of(word) < width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}
