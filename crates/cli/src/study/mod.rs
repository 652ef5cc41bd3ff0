//! The commands that answer from many scenarios.

mod balance;
mod check;
mod compare;
mod prices;
mod sensitivity;
mod sweep;

use sandtable_engine::{Game, Task};
use sandtable_report::{Method, Report};
use sandtable_scenario::{Effort, Values};
use sandtable_studies::{Basis, Keep, Metric, StudyPlan, StudyRun};
use sandtable_words::{Problem, bail, quoted};
use serde_json::{Value, json};

pub(crate) use balance::balance;
pub(crate) use check::check;
pub(crate) use compare::compare;
pub(crate) use prices::{prices, strongest};
pub(crate) use sensitivity::sensitivity;
pub(crate) use sweep::sweep;

use crate::args::Options;
use crate::output::progress_bar;

fn answer(plan: &dyn StudyPlan, must_roll: bool, options: &Options) -> StudyRun {
    answer_and_watch(plan, StudyRun::new(plan).rolling(must_roll), options, |_| {})
}

/// `watch` is shown the study run whenever it has more answers.
fn answer_and_watch(
    plan: &dyn StudyPlan,
    study_run: StudyRun,
    options: &Options,
    watch: impl Fn(&mut StudyRun) + Sync,
) -> StudyRun {
    let bar = progress_bar(0);
    let study_run = sandtable_runtime::study_on_threads(
        &sandtable_catalog::Everything,
        plan,
        study_run,
        options.threads(),
        |study_run| {
            let (done, planned) = study_run.progress();
            bar.set_length(planned as u64);
            bar.set_position(done as u64);
            watch(study_run);
        },
    );
    bar.finish_and_clear();
    study_run
}

/// The figure that was asked for, or else a script's likeliest outcome, which its headline gives.
fn figure_to_watch(game: &Game, asked: Option<String>) -> Option<String> {
    let of_the_headline = || {
        let task = Task::new(sandtable_runtime::answer(game.clone(), Keep::Means, Effort::Quick));
        Metric::of_the_headline(game.setup(), &task.finish().ok()?.report)
    };
    asked.or_else(|| Metric::needs_an_answer(game.setup()).then(of_the_headline)?)
}

/// A key, or its label where the key has a place such as `_4` for a row's name.
fn key_in_words(key: &str, label: &str) -> String {
    if key.contains("._") { label } else { key }.to_owned()
}

/// The sentences, and then whether they are exact.
fn opening(sentences: Vec<String>, basis: Basis) -> String {
    let note = if basis.method() == Some(Method::Sampled) { " ± is the 95% margin." } else { "" };
    sentences.into_iter().map(|sentence| sentence + "\n").collect::<String>()
        + &format!("{}.{note}\n\n", basis.label())
}

/// `head`'s fields, followed by the report's or by why there is none.
fn with_report(mut head: Value, report: Result<&Report, &String>) -> Value {
    let rest = report.map_or_else(|why| json!({ "gap": why }), crate::json::report);
    if let (Some(head), Value::Object(rest)) = (head.as_object_mut(), rest) {
        head.extend(rest);
    }
    head
}

/// Reads `ce=55,mr=60`.
fn values(list: &str) -> Result<Values, Problem> {
    let mut values = Values::new();
    for pair in list.split(',').filter(|pair| !pair.trim().is_empty()) {
        let no_value = || {
            Problem::new(format!("{} has no value.", quoted(pair)))
                .hint("Write KEY=VALUE,KEY=VALUE.")
        };
        let (key, text) = pair.split_once('=').ok_or_else(no_value)?;
        if values.insert(key.trim().to_owned(), text.into()).is_some() {
            bail!("{} is given twice.", quoted(key));
        }
    }
    Ok(values)
}
