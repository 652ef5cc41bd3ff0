//! `sweep`: a figure over one value or two.

use std::rc::Rc;

use sandtable_analysis::{AxisKind, Survey, Sweep, Swept};
use sandtable_charts::Picture;
use sandtable_model::words::quoted;
use sandtable_model::{Keep, MAX_PROFILES, Named, Problem};
use serde_json::{Value, json};

use super::{answer, opening, values, with_report};
use crate::args::{How, Options};
use crate::error::Error;
use crate::output::Folder;
use crate::table::grid;
use crate::target::Target;

pub(crate) fn sweep(
    Target { game, mut study, .. }: Target,
    (axes, profiles): (Vec<String>, &[String]),
    of: Option<String>,
    how: &How,
    options: &Options,
) -> Result<String, Error> {
    match &axes[..] {
        [] => {}
        [over, by @ ..] if by.len() <= 1 => {
            (study.over, study.by) = (Some(over.clone()), by.first().cloned())
        }
        _ => {
            return Err(Problem::new(format!(
                "A sweep takes one --over or two, not {}.",
                axes.len()
            ))
            .into());
        }
    }
    if profiles.len() > MAX_PROFILES {
        return Err(Problem::new(format!(
            "There may be at most {MAX_PROFILES} profiles, not {}.",
            profiles.len()
        ))
        .into());
    }
    if !profiles.is_empty() {
        study.profiles = profiles.iter().map(|text| profile(text)).collect::<Result<_, _>>()?;
    }
    study.of = of.or(study.of);
    let (sweep, folder) =
        (Sweep::new(game.setup(), &study)?, Folder::make(how.svg.as_deref(), game.setup())?);
    let has_profiles = sweep.stops(0).any(|(axis, _)| axis.kind == AxisKind::Profiles);
    if !profiles.is_empty() && !has_profiles {
        return Err(Problem::new("No axis uses the profiles.")
            .hint("Add --over a.profiles.")
            .into());
    }
    let keep = if options.json { Keep::Distributions } else { Keep::Means };
    let survey = answer(&sweep, Survey::new(&sweep).rolling(how.sample).keeping(keep), options);
    let swept = Rc::new(sweep.finding(&survey));
    folder.write("sweep", || Some(Picture::of_sweep(swept.clone())))?;
    if !options.json {
        return Ok(as_text(&swept));
    }
    let point = |at: usize| {
        let values = Value::from_iter(
            sweep.stops(at).map(|(axis, stop)| (axis.key.clone(), json!(axis.stops[stop].value))),
        );
        let report = survey.found(at)?.as_ref().map(|point| &point.report);
        Some(with_report(json!({ "values": values }), report))
    };
    crate::json(
        &json!({ "method": swept.method.method(), "points": Value::from_iter((0..swept.points.len()).filter_map(point)) }),
    )
}

fn profile(text: &str) -> Result<Named, Problem> {
    let unnamed = || {
        Problem::new(format!("The profile {} has no name.", quoted(text)))
            .hint("Write NAME:KEY=VALUE,KEY=VALUE.")
    };
    let (name, list) = text.rsplit_once(':').ok_or_else(unnamed)?;
    Ok(Named { name: name.trim().to_owned(), values: values(list)? })
}

fn as_text(swept: &Swept) -> String {
    let Sweep { gauge, over, by, .. } = &swept.sweep;
    let head = match by {
        Some(by) => [format!("{} \\ {}", over.key, by.key)]
            .into_iter()
            .chain(by.stops.iter().map(|stop| stop.label.clone()))
            .collect(),
        None => vec![over.key.clone(), gauge.label.clone()],
    };
    let row = |column: usize| {
        let cell = |row: usize| {
            swept
                .estimate(row * over.stops.len() + column)
                .map_or("gap".to_owned(), |e| e.figure().to_string())
        };
        [over.stops[column].label.clone()]
            .into_iter()
            .chain((0..swept.sweep.rows()).map(cell))
            .collect()
    };
    opening(swept.sentences(), swept.method)
        + &grid([head].into_iter().chain((0..over.stops.len()).map(row)).collect())
}
