//! One axis of a sweep: a value's range or choices, the variants, or the unit profiles.

use sandtable_scenario::{Field, Kind, List, Listed, Named, Setup, Side, Study, Value, Values};
use sandtable_words::{Problem, bail, grouped, quoted, read_number};

use crate::value_grid::{ValueGrid, tidy, unit_step};

pub(crate) const MAX_POINTS: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// A value's key, [`Axis::VARIANTS`], or a side's [`Axis::PROFILES`].
    pub key: String,
    pub title: String,
    pub kind: AxisKind,
    pub stops: Vec<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AxisKind {
    Numbers,
    Choices,
    Variants,
    Profiles,
    /// The rows of a roster, as this side's unit.
    Rows(Option<Side>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    pub label: String,
    /// The value, or the name of the variant or the profile.
    pub value: Value,
    /// What it sets.
    pub(crate) values: Values,
}

impl Axis {
    pub const VARIANTS: &str = "variants";
    pub const PROFILES: &str = "profiles";

    /// Reads `a.ce=30..60`, `a.ce=30..60:5`, `a.ce=30,45,60`, or a key alone. A number's key alone
    /// spreads at most `room` round values over its whole range.
    pub(crate) fn read(
        setup: &Setup,
        study: &Study,
        text: &str,
        room: usize,
    ) -> Result<Self, Problem> {
        let (key, given) =
            text.split_once('=').map_or((text, None), |(key, given)| (key, Some(given)));
        let key = key.trim();
        let side = Side::BOTH.into_iter().find(|side| key == side.key(Self::PROFILES));
        let (title, kind, stops) = match (side, given) {
            (Some(side), None) => {
                let title = format!("Side {}", side.capital());
                (title, AxisKind::Profiles, profiles(setup, &study.profiles, side)?)
            }
            (_, None) if key == Self::VARIANTS => {
                ("Variant".to_owned(), AxisKind::Variants, variants(&study.variants)?)
            }
            _ => {
                let field = setup.to_tune(key)?;
                let kind = match field.kind.bounds() {
                    _ if field.listed == Some(Listed::Pick) => AxisKind::Rows(field.side),
                    Some(_) => AxisKind::Numbers,
                    None => AxisKind::Choices,
                };
                let stop = |value: Value| Stop {
                    label: field.in_words(&value),
                    values: [(key.to_owned(), value.clone())].into(),
                    value,
                };
                (
                    setup.name_in_a_sentence(field),
                    kind,
                    values(field, given, room)?.into_iter().map(stop).collect(),
                )
            }
        };
        Ok(Self { key: key.to_owned(), title, kind, stops })
    }

    /// "Range = 100 yards".
    pub fn describe(&self, stop: usize) -> String {
        format!("{} = {}", self.title, self.stops[stop].label)
    }
}

/// The values that make up a unit, each with its key in a profile.
pub fn profile_fields(setup: &Setup, side: Side) -> impl Iterator<Item = (&str, &Field)> {
    setup
        .tunable()
        .filter(move |field| field.side == Some(side) && !field.is_of_a_list())
        .map(|field| (field.stem(), field))
}

fn variants(variants: &[Named]) -> Result<Vec<Stop>, Problem> {
    if variants.is_empty() {
        bail!("There are no variants to sweep."; hint: "Pin some under Compare first.");
    }
    Ok(variants.iter().map(|variant| named(variant, variant.values.clone())).collect())
}

fn profiles(setup: &Setup, profiles: &[Named], side: Side) -> Result<Vec<Stop>, Problem> {
    let keys: Vec<_> = profile_fields(setup, side).map(|(key, _)| key).collect();
    if keys.is_empty() {
        bail!("This experiment has no sides, so it takes no unit profiles.");
    }
    if profiles.is_empty() {
        bail!("There are no unit profiles to sweep."; hint: "Add some first.");
    }
    let stop = |profile: &Named| {
        if let Some(key) = profile.values.keys().find(|key| !keys.contains(&key.as_str())) {
            return Err(Problem::unknown("unit value", key, &keys));
        }
        let given = |(stem, field): (&str, &Field)| {
            Some((field.key.clone(), profile.values.get(stem)?.clone()))
        };
        let mut values: Values = profile_fields(setup, side).filter_map(given).collect();
        // The unit brings its name, if that is one that a side may have.
        let name = setup.field(&side.key("name")).filter(|field| field.kind == Kind::Name);
        values.extend(name.and_then(|field| {
            Some((field.key.clone(), field.read(&profile.name.as_str().into()).ok()?))
        }));
        Ok(named(profile, values))
    };
    profiles.iter().map(stop).collect()
}

fn named(Named { name, .. }: &Named, values: Values) -> Stop {
    Stop { label: name.clone(), value: name.as_str().into(), values }
}

fn values(field: &Field, given: Option<&str>, room: usize) -> Result<Vec<Value>, Problem> {
    let grid = ValueGrid(field);
    match (given, field.kind.bounds()) {
        (None, None) => Ok((0..grid.len()).map(|at| grid.value(at)).collect()),
        // Thirty copies of everything is seldom the question.
        (None, Some((min, max))) if field.listed.is_some() && field.key.ends_with(List::COPIES) => {
            range(min, max.min(2.0 * field.value.number().unwrap_or(max).max(2.0)), 1.0)
        }
        // Nor is a roster's cell or an army's row often many times what it is.
        (None, Some((min, max)))
            if let (Some(Listed::Stat | Listed::Copies), Some(now)) =
                (field.listed, field.value.number()) =>
        {
            let reach = now.abs().max(4.0).ceil();
            let (from, to) =
                (if now < 0.0 { -2.0 * reach } else { 0.0 }.max(min), (now + reach).min(max));
            range(from, to, unit_step(field, to - from).max(((to - from) / room as f64).floor()))
        }
        (None, Some((min, max))) => {
            let steps =
                (0..10).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
            let step = steps
                .map(|step| step * unit_step(field, max - min))
                .find(|step| (max - min) / step < room as f64);
            let step = step.unwrap_or(max - min);
            range((min / step - 1e-9).ceil() * step, (max / step + 1e-9).floor() * step, step)
        }
        (Some(given), Some(_)) if given.contains("..") => {
            let (ends, step) =
                given.split_once(':').map_or((given, None), |(ends, step)| (ends, Some(step)));
            let (from, to) = ends.split_once("..").unwrap_or_default();
            let [from, to] = [legal(field, from)?, legal(field, to)?]
                .map(|end| end.number().unwrap_or_default());
            let is_whole = matches!(field.kind, Kind::Whole { .. });
            let step = match step {
                None => unit_step(field, to - from),
                Some(text) => {
                    read_number(text, is_whole).filter(|step| *step > 0.0).ok_or_else(|| {
                        let legal =
                            if is_whole { "a whole number above 0" } else { "a number above 0" };
                        Problem::new(format!("The step must be {legal}, not {}.", quoted(text)))
                    })?
                }
            };
            if from > to {
                bail!("A range must run upwards, not from {from} to {to}.");
            }
            range(from, to, step)
        }
        (Some(list), bounds) => {
            let mut values =
                list.split(',').map(|text| legal(field, text)).collect::<Result<Vec<_>, _>>()?;
            if bounds.is_some() {
                values.sort_by(|a, b| {
                    a.number().unwrap_or_default().total_cmp(&b.number().unwrap_or_default())
                });
            }
            values.dedup();
            Ok(values)
        }
    }
}

/// A value whose range depends on others may be legal at some points and a gap at others.
fn legal(field: &Field, text: &str) -> Result<Value, Problem> {
    field.read(&text.into()).or_else(|problem| {
        read_number(text, true).filter(|_| field.is_dependent).map(Value::from).ok_or(problem)
    })
}

/// Both ends are included, even if the last step is short.
fn range(from: f64, to: f64, step: f64) -> Result<Vec<Value>, Problem> {
    let steps = ((to - from) / step - 1e-9).ceil().max(0.0);
    check_size(steps + 1.0)?;
    Ok((0..steps as u32)
        .map(|nth| from + f64::from(nth) * step)
        .chain([to])
        .map(|number| tidy(number + 0.0).into())
        .collect())
}

pub(crate) fn check_size(points: f64) -> Result<(), Problem> {
    if points <= MAX_POINTS as f64 {
        return Ok(());
    }
    let (points, limit) = (grouped(points as i64), grouped(MAX_POINTS as i64));
    Err(Problem::new(format!("This sweep has {points} points, over the limit of {limit}."))
        .hint("Narrow a range, or take longer steps."))
}
