//! The picture of each study's finding.

use std::rc::Rc;

use sandtable_report::Figure;
use sandtable_scenario::Tone;
use sandtable_studies::{
    AxisKind, Balanced, Comparison, Effect, Estimate, Metric, Sensitivities, Sweep, Swept,
};
use sandtable_words::capitalised;

use crate::heat::Heat;
use crate::lines::{Line, Lines};
use crate::readouts::{read_point, readout, sweep_headings};
use crate::rows::{Row, Rows};
use crate::{Headings, Ink, Key, Picture, Readout};

impl Picture {
    /// Its spots are the sweep's points.
    pub fn of_sweep(swept: Rc<Swept>) -> Self {
        let (sweep, method) = (&swept.sweep, swept.method.label());
        let Sweep { metric, over, by, here, .. } = sweep;
        if let Some(by) = by.clone().filter(|_| sweep.is_map()) {
            return Self::new(&metric.label, method, Heat::new(swept.clone(), by));
        }
        let (columns, rows) = (over.stops.len(), sweep.rows());
        let ink = move |row: usize, tone| if rows > 1 { Ink::Nth(row) } else { Ink::of_tone(tone) };
        let line = |row: usize| Line {
            ink: ink(row, metric.tone),
            is_joined: over.kind == AxisKind::Numbers,
            points: (0..columns)
                .map(|column| swept.estimate(row * columns + column).map(height))
                .collect(),
            band: vec![],
        };
        let all = swept.clone();
        let read = move |spot: usize| {
            let names = all.sweep.by.iter().flat_map(|by| &by.stops).enumerate();
            let parts = names.filter_map(|(row, stop)| {
                let figure = all.estimate(row * columns + spot % columns)?.figure();
                Some(Key::new(format!("{} {figure}", stop.label), ink(row, all.sweep.metric.tone)))
            });
            Readout { parts: parts.collect(), ..read_point(&all, spot) }
        };
        let has_sides = metric.unit.is_none() && matches!(metric.tone, Tone::Won(_));
        let lines = Lines {
            headings: sweep_headings(sweep),
            numbers: over
                .stops
                .iter()
                .map(|stop| stop.value.number().filter(|_| over.kind == AxisKind::Numbers))
                .collect(),
            y_title: y_title(metric),
            is_chance: metric.unit.is_none(),
            lines: (0..rows).map(line).collect(),
            level: has_sides.then_some((0.5, None)),
            marked: here.map(|here| (here, "Now")),
            read: Box::new(read),
        };
        Self::new(&metric.label, method, lines)
    }

    /// Its spots are the values that were tried.
    pub fn of_balance(balanced: Rc<Balanced>) -> Self {
        let Balanced { field, name, goal, tried, best, method, .. } = &*balanced;
        let (metric, is_number) = (&goal.metric, field.kind.bounds().is_some());
        let drawn = balanced.worth_drawing();
        let (start, tried) = (drawn.start, &tried[drawn.clone()]);
        let points = tried.iter().map(|tried| tried.estimate.clone().ok().map(height)).collect();
        let first = drawn.map(|at| balanced.value_in_words(at)).collect();
        let all = balanced.clone();
        let read = move |spot: usize| {
            let label = format!("{} = {}", all.name, all.value_in_words(start + spot));
            readout(label, Some(&all.tried[start + spot].estimate))
        };
        let lines = Lines {
            headings: Headings { title: name.clone(), first, second: vec![metric.label.clone()] },
            numbers: tried.iter().map(|tried| tried.value.number().filter(|_| is_number)).collect(),
            y_title: y_title(metric),
            is_chance: metric.unit.is_none(),
            lines: vec![Line {
                ink: Ink::of_tone(metric.tone),
                is_joined: is_number,
                points,
                band: vec![],
            }],
            level: Some((goal.target, Some("Goal"))),
            marked: best.map(|best| (best - start, "Nearest")),
            read: Box::new(read),
        };
        Self::new(&metric.label, method.label(), lines)
    }

    /// Its spots are the effects that are real.
    pub fn of_effects(found: &Sensitivities) -> Self {
        let metric = &found.metric;
        let row = |effect: &Effect| {
            let ink = match (&metric.unit, metric.tone, effect.change.size < 0.0) {
                (None, Tone::Won(side), is_less) => {
                    Ink::of_side(Some(if is_less { side.other() } else { side }))
                }
                (.., true) => Ink::Faint,
                (.., false) => Ink::Accent,
            };
            let label = format!("{}: {}", effect.name, effect.step_in_words());
            Row::new(&label, (effect.change.size, metric.signed(effect.change)), ink)
        };
        let rows = found.effects.iter().filter(|effect| effect.is_real).map(row).collect();
        let unit = metric.unit.as_ref().map_or("percentage points", |unit| &unit.many);
        let title = format!("The effect of one step, in {unit}");
        Self::new(&title, found.method.label(), Rows { rows, ..Rows::default() })
    }

    /// Its spots are the variants. One with no answer has an empty row.
    pub fn of_comparison(comparison: &Comparison) -> Self {
        let row = |(at, (name, _)): (usize, &(String, _))| {
            let estimate = comparison.estimate(&comparison.metric, at);
            let figure = estimate.map_or(Figure::plain("–".to_owned()), Estimate::figure);
            let size = estimate.map_or(0.0, |estimate| estimate.value);
            Row::new(name, (size, figure), Ink::Nth(at))
        };
        let rows = comparison.variants.iter().enumerate().map(row).collect();
        let rows = Rows { rows, is_chance: comparison.metric.unit.is_none(), ..Rows::default() };
        Self::new(&comparison.metric.label, comparison.method.label(), rows)
    }
}

fn height(estimate: Estimate) -> (f64, f64) {
    (estimate.value, estimate.margin())
}

fn y_title(metric: &Metric) -> String {
    metric.unit.as_ref().map_or_else(|| "Chance".to_owned(), |unit| capitalised(&unit.many))
}
