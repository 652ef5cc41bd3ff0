//! `odds`: the Dice page, as tables.

use std::path::PathBuf;

use sandtable_charts::{Detail, Picture, Reading};
use sandtable_report::{Failure, Figure, Report};
use sandtable_scenario::{Measure, Scale, Scenario, Setup};
use sandtable_words::{bail, decimal};
use serde_json::json;

use crate::args::Options;
use crate::error::Error;
use crate::messages::remark;
use crate::output::Folder;
use crate::run::{TRIALS_TO_CHECK, roll};
use crate::table::table;
use crate::target;

pub(crate) fn odds(
    rolls: &[String],
    svg: Option<PathBuf>,
    options: &Options,
) -> Result<String, Error> {
    let game = target::checked(&target::with_flags(Scenario::dice(&rolls.join("\n")), options)?)?;
    let (folder, setup) = (Folder::make(svg.as_deref(), game.setup())?, game.setup());
    if setup.measures.is_empty() {
        bail!("There is nothing to roll."; hint: "Try `sandtable odds 3d6 4d6kh3`.");
    }
    let report = match game.solve_and_check(TRIALS_TO_CHECK).finish() {
        Err(why @ (Failure::TooBig(_) | Failure::Withdrawn(_))) => {
            remark("warning", &format!("{why} It is sampled instead."));
            roll(&game, options)?
        }
        solved => solved?,
    };
    folder.write("odds", || Picture::of_rolls(setup, &report, Reading::Exactly, Detail::FILE))?;
    if !options.json {
        return Ok(as_text(setup, &report));
    }
    let each = setup.measures.iter().zip(report.measures.values()).map(|(measure, spread)| {
        let distribution = crate::json::distribution(spread, &spread.distribution);
        let mut roll = json!({ "text": measure.label, "mean": spread.mean, "sd": spread.sd, "distribution": distribution });
        if spread.bin_width > 1 {
            roll["bin_width"] = json!(measure.value(spread.bin_width));
        }
        roll
    });
    let mut all = json!({ "rolls": Vec::from_iter(each), "method": report.method });
    report.runs.into_iter().for_each(|runs| all["runs"] = json!(runs));
    crate::json(&all)
}

fn as_text(setup: &Setup, report: &Report) -> String {
    let (tests, numbers): (Vec<_>, Vec<_>) =
        setup.measures.iter().partition(|it| it.scale == Scale::YesNo);
    let mut text = format!("{}.\n\n", report.method_in_words(&setup.trial));
    if !tests.is_empty() {
        text += &table(
            ["Test", "Chance"],
            tests.iter().map(|it| [it.label.clone(), Figure::of_measure(it, report).to_string()]),
        );
    }
    let Some(picture) = Picture::of_rolls(setup, report, Reading::Exactly, Detail::TABLE) else {
        return text;
    };
    let row = |measure: &&Measure| {
        let spread = &report.measures[&measure.key];
        let mean = if report.runs.is_none() {
            decimal(spread.mean, 3)
        } else {
            Figure::mean(spread).to_string()
        };
        [measure.label.clone(), mean, decimal(spread.sd, 3)]
    };
    text += &table(["Roll", "Mean", "SD"], numbers.iter().map(row));
    let head = |title: &str| {
        Vec::from_iter(
            [title.to_owned()].into_iter().chain(numbers.iter().map(|it| it.label.clone())),
        )
    };
    let values = picture.spots() / numbers.len();
    let row = |at: usize| {
        let readouts =
            Vec::from_iter((0..numbers.len()).filter_map(|nth| picture.read(nth * values + at)));
        let value = readouts[0].label[numbers[0].label.len() + 2..].to_owned();
        Vec::from_iter(
            [value]
                .into_iter()
                .chain(readouts.iter().filter_map(|it| Some(it.figure.as_ref()?.to_string()))),
        )
    };
    text += &crate::table::headed(head("Result"), (0..values).map(row));
    let row = |ours: &&Measure| {
        let cell = |theirs: &&Measure| {
            Figure::beats(report, ours, theirs).map_or("–".to_owned(), |it| it.to_string())
        };
        Vec::from_iter([ours.label.clone()].into_iter().chain(numbers.iter().map(cell)))
    };
    text.extend(
        (numbers.len() > 1)
            .then(|| crate::table::headed(head("Row beats"), numbers.iter().map(row))),
    );
    text
}
