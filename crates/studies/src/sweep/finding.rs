//! A sweep's answers, and what to take from them.

use sandtable_scenario::Tone;
use sandtable_words::percent;

use crate::{Axis, AxisKind, Basis, Estimate, Sweep};

/// Of more units, a ranking names only its two ends.
const MOST_RANKED: usize = 8;

/// A sweep's answers so far, a row for each stop of `by`.
pub struct Swept {
    pub sweep: Sweep,
    /// `None` is not yet answered, and `Err` is a gap.
    pub points: Vec<Option<Result<Estimate, String>>>,
    /// Whether each point is on the upper side of the even-odds line.
    pub is_above_even: Vec<Option<bool>>,
    /// Whether neither side wins most trials, so that a low chance is not the enemy's gain.
    pub is_stalemate: Vec<bool>,
    pub method: Basis,
}

impl Swept {
    pub fn estimate(&self, point: usize) -> Option<Estimate> {
        self.points.get(point)?.as_ref()?.as_ref().ok().copied()
    }

    /// What a heat map's line and its grey mean, where it has them.
    pub fn key_in_words(&self) -> String {
        let has_line = [true, false].iter().all(|side| self.is_above_even.contains(&Some(*side)));
        let line = if self.sweep.even.is_some() {
            "The line is where the odds are even. "
        } else {
            "The line is at 50%. "
        };
        let parts = [
            (has_line, line),
            (self.is_stalemate.contains(&true), "Grey is where neither side usually wins. "),
        ];
        parts
            .into_iter()
            .filter(|(has, _)| *has && self.sweep.is_map())
            .map(|(_, words)| words)
            .collect()
    }

    /// What to take from it, once it is whole.
    pub fn sentences(&self) -> Vec<String> {
        if self.points.iter().any(Option::is_none) {
            return vec![];
        }
        let gaps: Vec<_> = self
            .points
            .iter()
            .enumerate()
            .filter_map(|(at, point)| Some((at, point.as_ref()?.as_ref().err()?)))
            .collect();
        let gap = gaps.first().map(|(at, why)| {
            let count = if gaps.len() == 1 {
                "1 point is a gap".to_owned()
            } else {
                format!("{} points are gaps", gaps.len())
            };
            format!("{count}. At {}: {why}", self.sweep.describe(*at))
        });
        let range = self.ranking().or_else(|| self.slope()).or_else(|| self.span());
        range
            .into_iter()
            .chain(self.turning_point())
            .chain(self.ends())
            .chain(self.stalemates())
            .chain(gap)
            .collect()
    }

    /// There, one side's low chance is not the other's gain.
    fn stalemates(&self) -> Option<String> {
        let first = self.sweep.describe(self.is_stalemate.iter().position(|is| *is)?);
        Some(match self.is_stalemate.iter().filter(|is| **is).count() {
            1 => format!("At {first}, neither side usually wins."),
            all if all == self.points.len() => "Neither side usually wins at any point.".to_owned(),
            some => format!("At {some} of the points, such as {first}, neither side usually wins."),
        })
    }

    /// A line's points, or a row of points for each stop of the second axis. Of many, a dozen are spread evenly.
    pub fn rows(&self) -> Vec<String> {
        let Sweep { over, by, .. } = &self.sweep;
        let some = |axis: &Axis| {
            let stride =
                if axis.kind == AxisKind::Numbers { axis.stops.len().div_ceil(12) } else { 1 };
            (0..axis.stops.len()).step_by(stride.max(1))
        };
        let Some(by) = by else {
            return some(over)
                .filter_map(|at| {
                    Some(format!("{}: {}", self.sweep.describe(at), self.estimate(at)?.figure()))
                })
                .collect();
        };
        let across = format!(
            "Across, {}: {}",
            over.title,
            Vec::from_iter(some(over).map(|at| over.stops[at].label.as_str())).join(" | ")
        );
        let row = |row: usize| {
            let cell = |column| {
                self.estimate(row * over.stops.len() + column)
                    .map_or("–".to_owned(), |it| it.figure().to_string())
            };
            format!("{}: {}", by.describe(row), Vec::from_iter(some(over).map(cell)).join(" | "))
        };
        [across].into_iter().chain(some(by).map(row)).collect()
    }

    /// For a line that is lowest at one end and highest at the other.
    fn slope(&self) -> Option<String> {
        let Sweep { metric, over, by, .. } = &self.sweep;
        let ends = [self.estimate(0)?, self.estimate(self.points.len() - 1)?];
        let [(_, low), (_, high)] =
            self.extremes().filter(|_| by.is_none() && over.kind == AxisKind::Numbers)?;
        let is_an_end =
            |extreme: Estimate| ends.iter().any(|end| end.figure().text == extreme.figure().text);
        let way = if ends[1].value > ends[0].value { "rises" } else { "falls" };
        (is_an_end(low) && is_an_end(high) && low.figure() != high.figure()).then(|| {
            let [first, last] = [0, over.stops.len() - 1].map(|at| &over.stops[at].label);
            let [from, to] = ends.map(Estimate::figure);
            format!(
                "As {} goes from {first} to {last}, “{}” {way} from {from} to {to}.",
                over.title, metric.label
            )
        })
    }

    /// Where a line passes even odds, if it does so once.
    fn turning_point(&self) -> Option<String> {
        let Sweep { over, by, even, .. } = &self.sweep;
        even.as_ref().filter(|_| by.is_none() && over.kind == AxisKind::Numbers)?;
        let turns = |at: &usize| {
            self.is_above_even[*at - 1]
                .zip(self.is_above_even[*at])
                .is_some_and(|(was, is)| was != is)
        };
        let [at] = Vec::from_iter((1..self.points.len()).filter(turns))[..] else { return None };
        Some(format!(
            "The favourite changes between {} and {}.",
            over.stops[at - 1].label,
            over.stops[at].label
        ))
    }

    /// The lowest point and the highest.
    fn extremes(&self) -> Option<[(usize, Estimate); 2]> {
        let all = || (0..self.points.len()).filter_map(|at| Some((at, self.estimate(at)?)));
        let furthest = |way: f64| {
            all().reduce(
                |best, next| if way * (next.1.value - best.1.value) > 1e-9 { next } else { best },
            )
        };
        Some([furthest(-1.0)?, furthest(1.0)?])
    }

    fn span(&self) -> Option<String> {
        let (Sweep { metric, over, by, .. }, [low, high]) = (&self.sweep, self.extremes()?);
        if low.0 == high.0 {
            return Some(format!("{}: {} at every point.", metric.label, low.1.figure()));
        }
        let [low, high] = [low, high].map(|(point, estimate)| match by {
            None => format!("{} at {}", estimate.figure(), over.stops[point].label),
            Some(_) => estimate.figure().to_string(),
        });
        let against =
            Vec::from_iter([over].into_iter().chain(by).map(|axis| format!("“{}”", axis.title)))
                .join(" and ");
        Some(format!("{}, against {against}: from {low} to {high}.", metric.label))
    }

    fn ends(&self) -> Option<String> {
        let [(low, _), (high, _)] =
            self.extremes().filter(|[low, high]| low.0 != high.0 && self.sweep.is_map())?;
        if self.ranking().is_some() {
            return None;
        }
        Some(format!(
            "It is lowest at {}, and highest at {}.",
            self.sweep.describe(low),
            self.sweep.describe(high)
        ))
    }

    /// Where everyone meets everyone, each profile's average.
    fn ranking(&self) -> Option<String> {
        let Sweep { over, by, metric, even, .. } = &self.sweep;
        let is_of_units = |axis: &Axis| matches!(axis.kind, AxisKind::Profiles | AxisKind::Rows(_));
        let names = |axis: &Axis| Vec::from_iter(axis.stops.iter().map(|it| it.value.clone()));
        by.as_ref().filter(|by| {
            is_of_units(over) && is_of_units(by) && names(over) == names(by) && even.is_some()
        })?;
        let Tone::Won(side) = metric.tone else { return None };
        let count = over.stops.len();
        let is_ours_across =
            over.key == side.key(Axis::PROFILES) || over.kind == AxisKind::Rows(Some(side));
        let average = |nth: usize| {
            let at = |other| if is_ours_across { other * count + nth } else { nth * count + other };
            let total = (0..count)
                .map(|other| Some(self.estimate(at(other))?.value))
                .sum::<Option<f64>>()?;
            Some((total / count as f64, &over.stops[nth].label))
        };
        let mut ranked: Vec<_> = (0..count).map(average).collect::<Option<_>>()?;
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let each = Vec::from_iter(
            ranked.iter().map(|(average, name)| format!("{name} {}", percent(*average))),
        );
        let lead = format!("“{}”, on average over the whole list", metric.label);
        Some(if count <= MOST_RANKED {
            format!("{lead}: {}.", each.join(", "))
        } else {
            format!(
                "{lead}: best {}; worst {}.",
                each[..3].join(", "),
                each[count - 3..].join(", ")
            )
        })
    }
}
