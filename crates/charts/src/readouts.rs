//! What a study's points say, on a line or a heat map.

use sandtable_scenario::Value;
use sandtable_studies::{Axis, Estimate, Stop, Sweep, Swept};

use crate::{Headings, Readout};

pub(crate) fn sweep_headings(Sweep { metric, over, by, .. }: &Sweep) -> Headings {
    let labels = |axis: &Axis| axis.stops.iter().map(|stop| stop.label.clone()).collect();
    // "Yes" or "3" does not say what it is of.
    let second = |by: &Axis| {
        let name = |(at, stop): (usize, &Stop)| {
            if matches!(stop.value, Value::Text(_)) { stop.label.clone() } else { by.describe(at) }
        };
        by.stops.iter().enumerate().map(name).collect()
    };
    Headings {
        title: over.title.clone(),
        first: labels(over),
        second: by.as_ref().map_or_else(|| vec![metric.label.clone()], second),
    }
}

pub(crate) fn read_point(swept: &Swept, point: usize) -> Readout {
    readout(swept.sweep.describe(point), swept.points[point].as_ref())
}

pub(crate) fn readout(label: String, found: Option<&Result<Estimate, String>>) -> Readout {
    let (label, figure) = match found {
        Some(Ok(estimate)) => (label, Some(estimate.figure())),
        Some(Err(why)) => (format!("{label} is a gap. {why}"), None),
        None => (format!("{label} is not worked out yet."), None),
    };
    Readout { label, figure, rolled: None, parts: vec![] }
}
