//! `compare`: scenarios side by side.

use sandtable_charts::{Detail, Picture, Reading};
use sandtable_scenario::MAX_VARIANTS;
use sandtable_studies::{Compare, Comparison, Metric};
use sandtable_words::Problem;
use serde_json::{Value, json};

use super::{answer, figure_to_watch, key_in_words, opening, with_report};
use crate::args::{How, Options};
use crate::error::Error;
use crate::output::Folder;
use crate::table::grid;
use crate::target;

pub(crate) fn compare(
    targets: &[String],
    of: Option<String>,
    how: &How,
    options: &Options,
) -> Result<String, Error> {
    let opened = targets
        .iter()
        .map(|target| target::open(target, options))
        .collect::<Result<Vec<_>, _>>()?;
    let too_few = || {
        Problem::new("There is nothing to compare it with.")
            .hint("Give two targets, or a link with pinned variants.")
    };
    let first = opened.first().ok_or_else(too_few)?;
    let (setup, mut study) = (first.game.setup(), first.study.clone());
    study.of = figure_to_watch(&first.game, of.or(study.of));
    let compare = match &opened[..] {
        [_] if study.variants.is_empty() => return Err(too_few().into()),
        [_] if study.variants.len() == MAX_VARIANTS && options.changes_values() => {
            let problem = Problem::new(format!(
                "It has {MAX_VARIANTS} variants, so there is no room to compare a changed scenario."
            ));
            return Err(problem.hint("A pinned variant keeps its own values.").into());
        }
        [_] => Compare::of_pinned(setup, &study)?,
        _ => {
            let name = |(target, nth): (&String, u32)| {
                if target.contains('#') { format!("Link {nth}") } else { target.clone() }
            };
            let variants = targets
                .iter()
                .zip(1..)
                .map(name)
                .zip(opened.iter().map(|target| target.game.setup().scenario()));
            Compare::new(setup, study.of.as_deref(), variants.collect())?
        }
    };
    let folder = Folder::make(how.svg.as_deref(), setup)?;
    let found = compare.finding(&answer(&compare, how.sample, options));
    folder.write("compare", || Some(Picture::of_comparison(&found)))?;
    for measure in setup.measures.iter().filter(|measure| measure.has_mean()) {
        folder.write(&measure.key, || {
            Picture::of_variants(&found, measure, Reading::Exactly, Detail::FILE)
        })?;
    }
    if options.json { crate::json(&as_json(&found)) } else { Ok(as_text(&found)) }
}

fn as_text(found: &Comparison) -> String {
    let head = |title: &str| {
        [title.to_owned()]
            .into_iter()
            .chain(found.variants.iter().map(|(name, _)| name.clone()))
            .collect()
    };
    let values = found
        .differences()
        .into_iter()
        .map(|row| [vec![key_in_words(&row.key, &row.label)], row.values].concat());
    let figures = found.metrics().into_iter().map(|metric| {
        let cell = |at| {
            found
                .estimate(&metric, at)
                .map_or("–".to_owned(), |estimate| estimate.figure().to_string())
        };
        [metric.label.clone()].into_iter().chain((0..found.variants.len()).map(cell)).collect()
    });
    opening(found.sentences(), found.method)
        + &grid([head("Values that differ")].into_iter().chain(values).collect())
        + &grid([head("Figure")].into_iter().chain(figures).collect())
}

fn as_json(found: &Comparison) -> Value {
    let report = |at: usize| {
        let (name, point) = &found.variants[at];
        let values = found.answer(at).map(|(setup, _)| setup.scenario().values);
        let report = point.as_ref()?.as_ref().map(|point| &point.report);
        Some(with_report(json!({ "name": name, "values": values }), report))
    };
    let difference = |at: usize| {
        let (setup, _) = found.answer(0)?;
        let change = |key: &String| {
            let (change, is_real) = found.change(&Metric::read(setup, key).ok()?, at)?;
            Some((
                key.clone(),
                json!({ "difference": change.size, "margin": change.margin(), "real": is_real }),
            ))
        };
        Some(json!({
            "name": found.variants[at].0,
            "against": found.variants[0].0,
            "outcomes": Value::from_iter(setup.outcomes.iter().filter_map(|outcome| change(&outcome.key))),
            "measures": Value::from_iter(setup.measures.iter().filter_map(|measure| change(&measure.key))),
        }))
    };
    json!({
        "method": found.method.method(),
        "reports": Value::from_iter((0..found.variants.len()).filter_map(report)),
        "differences": Value::from_iter((1..found.variants.len()).filter_map(difference)),
    })
}
