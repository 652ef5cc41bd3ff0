//! Cuts a distribution into as many groups as a chart has room for.

use sandtable_scenario::{Ending, Measure, Scale};
use sandtable_words::{Noun, capitalised, grouped, range};

use crate::axis::round_steps;

pub(crate) type Distribution<'a> = &'a [(i64, f64)];

const LOWEST: i64 = -Ending::OPEN;
const HIGHEST: i64 = Ending::OPEN;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Reading {
    #[default]
    Exactly,
    AtLeast,
    AtMost,
}

/// How finely to cut a distribution.
#[derive(Clone, Copy, Debug)]
pub struct Detail {
    bars: i64,
    /// What lies beyond this share, at either end, joins the end bar.
    tail: f64,
}

impl Detail {
    pub const TABLE: Self = Self { bars: 100, tail: 1e-7 };

    pub const FILE: Self = Self { bars: 75, tail: 5e-4 };

    /// A line needs less room for each value than a bar does.
    pub(crate) fn for_lines(self) -> Self {
        Self { bars: 120, ..self }
    }

    /// For a drawing this many pixels wide.
    pub fn for_width(width: u32) -> Self {
        Self { bars: (i64::from(width) / 9).clamp(10, 80), tail: 5e-4 }
    }
}

pub(crate) struct Cuts {
    pub(crate) each: Vec<Cut>,
    /// How many values a group spans.
    pub(crate) step: i64,
    /// Whether a group may hold more than one value.
    pub(crate) is_grouped: bool,
    pub(crate) axis_title: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cut {
    /// Its place on the axis.
    pub(crate) at: i64,
    pub(crate) tick: String,
    /// The values that it counts. An open end is [`Ending::OPEN`].
    pub(crate) low: i64,
    pub(crate) high: i64,
    /// "7 turns", "12 turns or more".
    pub(crate) label: String,
}

impl Cuts {
    pub(crate) fn new(
        distribution: Distribution,
        bin_width: i64,
        measure: &Measure,
        reading: Reading,
        detail: Detail,
    ) -> Option<Self> {
        // Fractions such as halves or tenths need no finer groups than that.
        let divides = |step: &i64| distribution.iter().all(|(value, _)| value % step == 0);
        let grain =
            round_steps().take_while(|step| *step <= measure.denominator()).filter(divides).last();
        let (grain, is_a_fraction) =
            (grain.filter(|_| bin_width == 1).unwrap_or(1), measure.scale == Scale::Fraction);
        let (first, last, step) = groups(distribution, bin_width.max(grain), detail)?;
        let in_full = |value: i64| {
            if is_a_fraction { measure.value(value).to_string() } else { grouped(value) }
        };
        let (least, most) = (distribution.first()?.0, distribution.last()?.0);
        let cut = |group: i64| {
            let (start, end) = (group * step, group * step + step - grain);
            let (low, high) = match reading {
                Reading::AtLeast => (start, HIGHEST),
                Reading::AtMost => (LOWEST, end),
                Reading::Exactly => (
                    if group == first && least < start { LOWEST } else { start },
                    if group == last && most > end { HIGHEST } else { end },
                ),
            };
            let is_open = is_a_fraction && grain == 1;
            let at = if reading == Reading::AtMost { end + i64::from(is_open) } else { start };
            let label = if is_a_fraction {
                fraction_label(distribution, [low, high], is_open, measure)
            } else {
                label(low, high, &measure.unit)
            };
            Cut { at, tick: in_full(at), low, high, label }
        };
        let (many, is_grouped) = (&measure.unit.many, step > grain);
        let name = capitalised(if many.is_empty() { "result" } else { many });
        let axis_title = match reading {
            Reading::Exactly if !is_grouped => name,
            Reading::Exactly => format!("{name}, in groups of {}", in_full(step)),
            Reading::AtLeast => format!("At least this many {many}"),
            Reading::AtMost => format!("At most this many {many}"),
        };
        Some(Self { each: (first..=last).map(cut).collect(), step, is_grouped, axis_title })
    }
}

/// The first and last group, counted in steps from zero, and the step.
fn groups(distribution: Distribution, bin_width: i64, detail: Detail) -> Option<(i64, i64, i64)> {
    let past_tail = || {
        let mut so_far = 0.0;
        move |(_, p): &&(i64, f64)| {
            so_far += p;
            so_far > detail.tail
        }
    };
    let low = distribution.iter().find(past_tail())?.0;
    let high = distribution.iter().rfind(past_tail())?.0;
    round_steps()
        .filter(|step| step % bin_width == 0)
        .map(|step| (low.div_euclid(step), high.div_euclid(step), step))
        .find(|(first, last, _)| last.saturating_sub(*first) < detail.bars)
}

pub(crate) fn share(distribution: Distribution, low: i64, high: i64) -> f64 {
    let from = distribution.partition_point(|(value, _)| *value < low);
    let within = distribution[from..].iter().take_while(|(value, _)| *value <= high);
    within.fold(0.0, |total, (_, p)| total + p)
}

fn label(low: i64, high: i64, unit: &Noun) -> String {
    match (low, high) {
        (LOWEST, HIGHEST) => format!("Any number of {}", unit.many),
        (LOWEST, _) => format!("{} or fewer", unit.count(high)),
        (_, HIGHEST) => format!("{} or more", unit.count(low)),
        _ => range(low, high, unit),
    }
}

/// Where the values are fine, a group runs up to the next, unless only one is in it.
fn fraction_label(
    distribution: Distribution,
    [low, high]: [i64; 2],
    is_open: bool,
    measure: &Measure,
) -> String {
    let [from, to] = [low, high.saturating_add(is_open.into())].map(|end| measure.value(end));
    let mut within =
        distribution.iter().map(|(value, _)| *value).filter(|value| (low..=high).contains(value));
    let only = within.next().filter(|first| within.all(|other| other == *first));
    match (low, high, only) {
        (LOWEST, HIGHEST, _) => "Any value".to_owned(),
        (LOWEST, ..) if is_open => format!("Under {to}"),
        (LOWEST, ..) => format!("{to} or less"),
        (_, HIGHEST, _) => format!("{from} or more"),
        _ if low == high => from.to_string(),
        (.., Some(only)) => measure.in_words(only),
        _ => format!("{from} to {}{to}", if is_open { "under " } else { "" }),
    }
}
