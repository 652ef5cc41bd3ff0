//! A battle's table, with a dot for each side in each square where its units break.

use std::sync::Arc;

use sandtable_report::{Breaks, Figure, Report};
use sandtable_scenario::{Ground, Map, Setup, Side, Stand, Symbol};
use sandtable_words::number;

use crate::chart::{Chart, Spot};
use crate::pen::{Anchor, Drawn, Pen, fitted};
use crate::{Area, Ink, Key, Readout};

/// Room for the scale under the table.
const BOTTOM: f64 = 22.0;
const TALLEST: f64 = 440.0;

pub(crate) struct BreakMap {
    map: Arc<Map>,
    names: [String; 2],
    /// In reading order, from the far left.
    squares: Vec<Breaks>,
    runs: Option<u32>,
}

impl BreakMap {
    pub(crate) fn new(setup: &Setup, report: &Report) -> Option<Self> {
        let rows = report.breaks.chunk_by(|a, b| a.y == b.y);
        let squares = rows.rev().flatten().copied().collect();
        let names = setup.sides.clone().map(Option::unwrap_or_default);
        Some(Self { map: setup.map.clone()?, names, squares, runs: report.runs })
    }

    /// Pixels to a unit of length.
    fn scale(&self, width: f64) -> f64 {
        ((width - 2.0) / f64::from(self.map.width)).min(TALLEST / f64::from(self.map.depth))
    }

    fn point(&self, scale: f64, (x, y): (f32, f32)) -> (f64, f64) {
        (1.0 + f64::from(x) * scale, 1.0 + f64::from(self.map.depth - y) * scale)
    }

    /// The part that is on the table of a rectangle with this near left corner.
    fn area(&self, scale: f64, (x, y): (f32, f32), (width, depth): (f32, f32)) -> Area {
        let (left, top) = self.point(scale, (x.max(0.0), (y + depth).min(self.map.depth)));
        let (right, bottom) = self.point(scale, ((x + width).min(self.map.width), y.max(0.0)));
        Area::new(left, top, right - left, bottom - top)
    }

    fn outline(&self, scale: f64, stand: &Stand) -> [(f64, f64); 5] {
        let (sin, cos) = stand.pose.facing.to_radians().sin_cos();
        [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5), (-0.5, 0.5)].map(|(aside, ahead)| {
            let (aside, ahead) = (aside * stand.frontage, ahead * stand.depth);
            self.point(
                scale,
                (
                    stand.pose.x + aside * cos + ahead * sin,
                    stand.pose.y + ahead * cos - aside * sin,
                ),
            )
        })
    }
}

impl Chart for BreakMap {
    fn legend(&self) -> Vec<Key> {
        Side::BOTH.map(|side| Key::new(&self.names[side], Ink::of_side(Some(side)))).into()
    }

    fn spots(&self) -> usize {
        self.squares.len()
    }

    fn down(&self) -> isize {
        1
    }

    fn read(&self, spot: usize) -> Readout {
        let Breaks { x, y, size, a, b } = self.squares[spot];
        let span =
            |from: f32| format!("{} to {}", number(from.into()), number((from + size).into()));
        let part = |side: Side| {
            let share = Figure::share(self.runs, [a, b][side], None);
            Key::new(format!("{}: {share}", self.names[side]), Ink::of_side(Some(side)))
        };
        let label = format!("{} {} across, {} up", span(x), self.map.unit, span(y));
        Readout { label, figure: None, rolled: None, parts: Side::BOTH.map(part).into() }
    }

    fn height(&self, width: f64) -> f64 {
        f64::from(self.map.depth) * self.scale(width) + 2.0 + BOTTOM
    }

    fn plot(&self, pen: &Pen) -> Drawn<Vec<Spot>> {
        let (map, theme, scale) = (&self.map, pen.theme, self.scale(pen.size().0));
        let table = self.area(scale, (0.0, 0.0), (map.width, map.depth));
        pen.fill(table, theme.tint(Ink::Faint, 0.0))?;
        for it in &map.features {
            let area = self.area(
                scale,
                (it.x - it.width / 2.0, it.y - it.depth / 2.0),
                (it.width, it.depth),
            );
            let (ink, strength) = match it.ground {
                Ground::Wood => (Ink::Accent, 0.22),
                Ground::Town => (Ink::Faint, 0.5),
                _ => (Ink::Faint, 0.22),
            };
            pen.fill(area, theme.tint(ink, strength))?;
        }
        for stand in map.stands.iter().filter(|stand| stand.symbol != Symbol::General) {
            pen.line(
                &self.outline(scale, stand),
                theme.tint(Ink::of_side(Some(stand.side)), 0.45),
                1,
            )?;
        }
        let (most, side) = (
            self.squares.iter().map(|it| it.a.max(it.b)).fold(0.0, f64::max),
            f64::from(map.square) * scale,
        );
        let mut spots = vec![];
        for square in &self.squares {
            let area = self.area(scale, (square.x, square.y), (square.size, square.size));
            // The smaller goes on top, where it shows.
            let mut shares = [(square.a, Ink::A, 1.0), (square.b, Ink::B, -1.0)];
            if square.a < square.b {
                shares.reverse();
            }
            for (share, ink, down) in shares {
                let (radius, (x, y)) =
                    (((share / most).sqrt() * side * 0.42).round(), area.middle());
                if radius >= 1.0 {
                    pen.dot((x, y + down * side * 0.16), radius as u32, theme.ink(ink))?;
                }
            }
            spots.push(Spot { ring: Some(area), ..area.into() });
        }
        let size =
            format!("{} × {} {}", number(map.width.into()), number(map.depth.into()), map.unit);
        let largest =
            format!("{size}. Largest dot: {}.", Figure::share(self.runs, most, None).text);
        let key = if self.squares.is_empty() { format!("{size}. No unit broke.") } else { largest };
        pen.label(&fitted(&key, pen.size().0), (0.0, table.bottom() + 13.0), Anchor::Start)?;
        Ok(spots)
    }
}
