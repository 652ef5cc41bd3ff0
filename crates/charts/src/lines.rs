//! Lines over a shared axis.

use crate::axis::{tick_in_words, ticks};
use crate::chart::{Chart, Spot};
use crate::pen::{Anchor, Drawn, Pen, fitted, width_of};
use crate::{Area, Headings, Ink, Key, Readout};

pub(crate) struct Lines {
    /// The places along the axis, and then the lines.
    pub(crate) headings: Headings,
    /// Each place's number, lowest first. `None` spaces them evenly, under their names.
    pub(crate) numbers: Option<Vec<f64>>,
    pub(crate) y_title: String,
    pub(crate) is_chance: bool,
    pub(crate) lines: Vec<Line>,
    /// A height to rule across, with its name.
    pub(crate) level: Option<(f64, Option<&'static str>)>,
    /// A spot to ring, with its name.
    pub(crate) marked: Option<(usize, &'static str)>,
    pub(crate) read: Box<dyn Fn(usize) -> Readout>,
}

pub(crate) struct Line {
    pub(crate) ink: Ink,
    pub(crate) is_joined: bool,
    /// Each height with its margin. `None` breaks the line.
    pub(crate) points: Vec<Option<(f64, f64)>>,
    /// The lowest and the highest to shade at each place, if any.
    pub(crate) band: Vec<(f64, f64)>,
}

/// The colours come round again after six lines.
fn is_dashed(ink: Ink) -> bool {
    matches!(ink, Ink::Nth(6..))
}

/// Turns places and heights into pixels.
struct Frame {
    area: Area,
    xs: Vec<f64>,
    heights: (f64, f64),
}

impl Frame {
    fn y(&self, height: f64) -> f64 {
        let (low, high) = self.heights;
        self.area.bottom() - ((height - low) / (high - low)).clamp(0.0, 1.0) * self.area.height
    }
}

impl Chart for Lines {
    fn legend(&self) -> Vec<Key> {
        let named = self.headings.second.iter().zip(&self.lines).filter(|_| self.lines.len() > 1);
        let key = |(name, line): (&String, &Line)| {
            Key::new(
                format!(
                    "{name}{}",
                    if is_dashed(line.ink) && line.is_joined { " (dashed)" } else { "" }
                ),
                line.ink,
            )
        };
        named.map(key).collect()
    }

    fn spots(&self) -> usize {
        self.headings.first.len() * self.lines.len()
    }

    fn down(&self) -> isize {
        if self.lines.len() > 1 { self.headings.first.len() as isize } else { -1 }
    }

    fn headings(&self) -> Option<Headings> {
        Some(self.headings.clone())
    }

    fn read(&self, spot: usize) -> Readout {
        (self.read)(spot)
    }

    fn height(&self, width: f64) -> f64 {
        (width * 0.4).clamp(250.0, 310.0)
    }

    fn plot(&self, pen: &Pen) -> Drawn<Vec<Spot>> {
        let frame = self.draw_frame(pen)?;
        if let Some((level, name)) = &self.level {
            let (area, y) = (frame.area, frame.y(*level));
            pen.line(&[(area.left, y), (area.right(), y)], pen.theme.muted(), 1)?;
            name.iter()
                .try_for_each(|name| pen.label(name, (area.left + 4.0, y - 9.0), Anchor::Start))?;
        }
        for Line { ink, band, .. } in self.lines.iter().filter(|line| !line.band.is_empty()) {
            let ends = frame.xs.iter().zip(band);
            let above = ends.clone().map(|(x, (_, high))| (*x, frame.y(*high)));
            let below = ends.rev().map(|(x, (low, _))| (*x, frame.y(*low)));
            pen.wash(&Vec::from_iter(above.chain(below)), pen.theme.ink(*ink))?;
        }
        self.lines.iter().try_for_each(|line| draw_line(pen, &frame, line))?;
        let spots = self.spots_in(&frame);
        if let Some((Some(ring), name)) =
            self.marked.map(|(spot, name)| (spots.get(spot).and_then(|spot| spot.ring), name))
        {
            let (x, y) = ring.middle();
            pen.dot((x, y), 5, pen.theme.text())?;
            let x = x.clamp(
                frame.area.left + width_of(name) / 2.0,
                frame.area.right() - width_of(name) / 2.0 + 8.0,
            );
            let (left, width) = (x - width_of(name) / 2.0 - 2.0, width_of(name) + 4.0);
            pen.fill(Area { left, top: y - 22.0, width, height: 14.0 }, pen.theme.paper())?;
            pen.write(name, (x, y - 15.0), Anchor::Middle, (13.0, pen.theme.text()))?;
        }
        Ok(spots)
    }
}

impl Lines {
    fn draw_frame(&self, pen: &Pen) -> Drawn<Frame> {
        let (width, height) = pen.size();
        let (scale, suffix) = if self.is_chance { (100.0, "%") } else { (1.0, "") };
        let heights = || {
            self.lines
                .iter()
                .flat_map(|line| line.points.iter().flatten().map(|(y, _)| *y))
                .chain(
                    self.lines
                        .iter()
                        .flat_map(|line| &line.band)
                        .flat_map(|(low, high)| [*low, *high]),
                )
                .chain(self.level.iter().map(|(y, _)| *y))
        };
        let (low, high) =
            (heights().fold(f64::INFINITY, f64::min), heights().fold(f64::NEG_INFINITY, f64::max));
        // An axis starts from zero unless that would flatten the lines.
        let low = if low > 0.0 && (low < high / 2.0 || high - low < 1e-9) { 0.0 } else { low };
        let ticks = ticks(low * scale, high * scale, 5.0);
        let words = Vec::from_iter(ticks.iter().map(|tick| tick_in_words(*tick, suffix)));
        let left = words.iter().map(|words| width_of(words)).fold(30.0, f64::max) + 10.0;
        let area = Area::new(left, 42.0, width - left - 8.0, height - 84.0);
        let heights = (ticks[0] / scale, ticks[ticks.len() - 1] / scale);
        let frame = Frame { area, xs: self.draw_places(pen, area)?, heights };
        for (tick, words) in ticks.iter().zip(&words) {
            let y = frame.y(tick / scale);
            pen.line(&[(area.left, y), (area.right(), y)], pen.theme.line(), 1)?;
            pen.label(words, (area.left - 6.0, y), Anchor::End)?;
        }
        pen.label(&fitted(&self.y_title, width), (0.0, 10.0), Anchor::Start)?;
        pen.label(
            &fitted(&self.headings.title, area.width),
            (area.middle().0, height - 9.0),
            Anchor::Middle,
        )?;
        Ok(frame)
    }

    /// Labels the axis, and says where each place is.
    fn draw_places(&self, pen: &Pen, area: Area) -> Drawn<Vec<f64>> {
        let (names, y) = (&self.headings.first, area.bottom() + 14.0);
        let Some(numbers @ [first, .., last]) = self.numbers.as_deref() else {
            let slot = area.width / names.len() as f64;
            let xs =
                Vec::from_iter((0..names.len()).map(|at| area.left + (at as f64 + 0.5) * slot));
            names.iter().zip(&xs).try_for_each(|(name, x)| {
                pen.label(&fitted(name, slot - 4.0), (*x, y), Anchor::Middle)
            })?;
            return Ok(xs);
        };
        let widest = names.iter().map(|name| width_of(name)).fold(0.0, f64::max);
        let inner = area.inset((widest / 2.0 - 6.0).max(8.0), 0.0);
        let x = |number: f64| inner.left + (number - first) / (last - first) * inner.width;
        let are_whole = numbers.iter().all(|number| number.fract() == 0.0);
        let gaps = (inner.width / (widest + 24.0)).max(2.0).min(if are_whole {
            last - first
        } else {
            10.0
        });
        for tick in
            ticks(*first, *last, gaps).into_iter().filter(|tick| (*first..=*last).contains(tick))
        {
            pen.label(&tick_in_words(tick, ""), (x(tick), y), Anchor::Middle)?;
        }
        Ok(numbers.iter().copied().map(x).collect())
    }

    /// Each point owns the part of its column that is nearer to it than to any other.
    fn spots_in(&self, frame: &Frame) -> Vec<Spot> {
        let (whole, xs) = (frame.area.inset(-4.0, -16.0), &frame.xs);
        let spot = |line: usize, at: usize| {
            let left = at.checked_sub(1).map_or(whole.left, |before| xs[before].midpoint(xs[at]));
            let right = xs.get(at + 1).map_or(whole.right(), |next| next.midpoint(xs[at]));
            let y_of = |line: &Line| line.points[at].map(|(height, _)| frame.y(height));
            let others = || self.lines.iter().filter_map(y_of);
            let Some(y) = y_of(&self.lines[line]) else {
                let height = if others().next().is_none() { whole.height } else { 0.0 };
                return Area::new(left, whole.top, right - left, height).into();
            };
            let top = others()
                .filter(|other| *other < y)
                .map(|other| other.midpoint(y))
                .fold(whole.top, f64::max);
            let bottom = others()
                .filter(|other| *other > y)
                .map(|other| other.midpoint(y))
                .fold(whole.bottom(), f64::min);
            let ring = Some(Area::new(xs[at] - 6.0, y - 6.0, 12.0, 12.0));
            Spot { area: Area::new(left, top, right - left, bottom - top), parts: vec![], ring }
        };
        (0..self.spots()).map(|nth| spot(nth / xs.len(), nth % xs.len())).collect()
    }
}

fn draw_line(pen: &Pen, frame: &Frame, Line { ink, is_joined, points, .. }: &Line) -> Drawn<()> {
    let colour = pen.theme.ink(*ink);
    let has_room = frame.area.width / points.len() as f64 >= 14.0;
    let placed = Vec::from_iter(
        frame.xs.iter().zip(points).map(|(x, point)| point.map(|point| (*x, point))),
    );
    for run in placed.split(Option::is_none) {
        let run = || run.iter().flatten();
        let path = Vec::from_iter(run().map(|(x, (height, _))| (*x, frame.y(*height))));
        for (x, (height, margin)) in run().filter(|(_, (_, margin))| *margin > 0.0) {
            pen.line(
                &[(*x, frame.y(height - margin)), (*x, frame.y(height + margin))],
                pen.theme.tint(*ink, 0.5),
                2,
            )?;
        }
        if *is_joined && is_dashed(*ink) {
            path.windows(2).try_for_each(|ends| draw_dashes(pen, ends[0], ends[1], *ink))?;
        } else if *is_joined && path.len() > 1 {
            pen.line(&path, colour, 2)?;
        }
        if has_room || !is_joined || path.len() == 1 {
            path.iter().try_for_each(|point| pen.dot(*point, 3, colour))?;
        }
    }
    Ok(())
}

fn draw_dashes(pen: &Pen, from: (f64, f64), to: (f64, f64), ink: Ink) -> Drawn<()> {
    let dashes = ((to.0 - from.0).hypot(to.1 - from.1) / 9.0).ceil().max(1.0);
    let at = |part: f64| {
        (from.0 + (to.0 - from.0) * part / dashes, from.1 + (to.1 - from.1) * part / dashes)
    };
    (0..dashes as u32)
        .map(f64::from)
        .try_for_each(|nth| pen.line(&[at(nth), at(nth + 0.55)], pen.theme.ink(ink), 2))
}
