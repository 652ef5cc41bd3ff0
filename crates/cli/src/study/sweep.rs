//! `sweep`: a figure over one value or two.

use std::rc::Rc;
use std::sync::{Mutex, PoisonError};

use sandtable_charts::Picture;

use sandtable_scenario::{MAX_PROFILES, Named};
use sandtable_studies::{AxisKind, Keep, StudyRun, Sweep, Swept};
use sandtable_words::{Problem, bail, quoted};
use serde_json::{Value, json};

use super::{answer, answer_and_watch, figure_to_watch, key_in_words, opening, values};
use crate::args::{How, Options};
use crate::error::Error;
use crate::output::{Folder, plain_json, print};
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
            bail!("A sweep takes one --over or two, not {}.", axes.len());
        }
    }
    if profiles.len() > MAX_PROFILES {
        bail!("There may be at most {MAX_PROFILES} profiles, not {}.", profiles.len());
    }
    if !profiles.is_empty() {
        study.profiles = profiles.iter().map(|text| profile(text)).collect::<Result<_, _>>()?;
    }
    study.of = figure_to_watch(&game, of.or(study.of));
    let (sweep, folder) =
        (Sweep::new(game.setup(), &study)?, Folder::make(how.svg.as_deref(), game.setup())?);
    let has_profiles = sweep.stops(0).any(|(axis, _)| axis.kind == AxisKind::Profiles);
    if !profiles.is_empty() && !has_profiles {
        bail!("No axis uses the profiles."; hint: "Add --over a.profiles.");
    }
    let study_run = match options.json {
        true => print_points(&sweep, StudyRun::new(&sweep).rolling(how.sample), options)?,
        false => answer(&sweep, how.sample, options),
    };
    let swept = Rc::new(sweep.finding(&study_run));
    folder.write("sweep", || Some(Picture::of_sweep(swept.clone())))?;
    if !options.json {
        return Ok(as_text(&swept));
    }
    Ok(crate::json(&json!({ "method": swept.method.method() }))?.replacen('{', "],", 1))
}

/// Begins the JSON, and prints each point as it comes, because together they may not fit in memory.
fn print_points(sweep: &Sweep, study_run: StudyRun, options: &Options) -> Result<StudyRun, Error> {
    #[derive(serde::Serialize)]
    struct Written<'a> {
        values: Value,
        #[serde(flatten)]
        report: Option<Value>,
        #[serde(skip_serializing_if = "Option::is_none")]
        gap: Option<&'a String>,
    }
    let print_one = |study_run: &StudyRun, at: usize| {
        let values = sweep
            .stops(at)
            .map(|(axis, stop)| (axis.key.clone(), json!(axis.stops[stop].value)))
            .collect();
        let found = study_run.found(at).map(Result::as_ref);
        let (report, gap) =
            (found.and_then(|it| Some(&it.ok()?.report)), found.and_then(Result::err));
        print(&format!(
            "{}{}",
            if at == 0 { "" } else { "," },
            plain_json(&Written { values, report: report.map(crate::json::report), gap })?
        ))
    };
    print("{\"points\":[")?;
    let printed = Mutex::new(Ok(0));
    let study_run =
        answer_and_watch(sweep, study_run.keeping(Keep::Distributions), options, |study_run| {
            let mut printed = printed.lock().unwrap_or_else(PoisonError::into_inner);
            while let Ok(at) = *printed
                && study_run.found(at).is_some()
            {
                *printed = print_one(study_run, at).map(|()| at + 1);
                study_run.thin(at);
            }
        });
    printed.into_inner().unwrap_or_else(PoisonError::into_inner).map(|_| study_run)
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
    let Sweep { metric, over, by, .. } = &swept.sweep;
    let head = match by {
        Some(by) => [[over, by].map(|axis| key_in_words(&axis.key, &axis.title)).join(" \\ ")]
            .into_iter()
            .chain(by.stops.iter().map(|stop| stop.label.clone()))
            .collect(),
        None => vec![key_in_words(&over.key, &over.title), metric.label.clone()],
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
