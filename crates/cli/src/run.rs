//! `run`: a report, sampled or exact.

use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use sandtable_charts::{Detail, Picture, Reading};
use sandtable_engine::Game;
use sandtable_model::words::{Figure, decimal, grouped};
use sandtable_model::{Headline, Measure, Outcome, Problem, Report, Setup};

use crate::args::Options;
use crate::error::Error;
use crate::table::table;

pub(crate) fn run(
    game: &Game,
    exact: bool,
    svg: Option<PathBuf>,
    options: &Options,
) -> Result<String, Error> {
    // A folder that cannot be made is found out before a long batch, not after it.
    if let Some(folder) = &svg {
        fs::create_dir_all(folder).map_err(|error| {
            Problem::new(format!("--svg {} cannot be made a folder: {error}.", folder.display()))
        })?;
    }
    let report = if exact { game.solve()?.finish()? } else { roll(game, options)? };
    if let Some(folder) = &svg {
        write_charts(game.setup(), &report, folder).map_err(|error| {
            Error::Output(format!(
                "The charts could not be written to {}: {error}.",
                folder.display()
            ))
        })?;
    }
    if options.json { crate::json(&report) } else { Ok(as_text(game.setup(), &report)) }
}

fn roll(game: &Game, options: &Options) -> Result<Report, Error> {
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = options.threads.map_or_else(cores, usize::from);
    // It is drawn only on a terminal.
    let bar = ProgressBar::new(game.setup().runs().into());
    if let Ok(style) =
        ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len}, {eta} left")
    {
        bar.set_style(style);
    }
    let tally =
        sandtable_studies::roll_on_threads(game, threads, |done| bar.set_position(done.into()));
    bar.finish_and_clear();
    Ok(Report::sampled(game.setup(), &tally?).ok_or_else(|| Problem::new("Nothing was rolled."))?)
}

fn write_charts(
    setup: &Setup,
    report: &Report,
    folder: &Path,
) -> Result<(), Box<dyn std::error::Error>> {
    fs::write(folder.join("outcomes.svg"), Picture::of_outcomes(setup, (report, None)).to_file()?)?;
    let detail = Detail::for_width(680);
    for measure in &setup.measures {
        if let Some(picture) =
            Picture::of_measure(setup, measure, (report, None), Reading::Exactly, detail)
        {
            fs::write(folder.join(format!("{}.svg", measure.key)), picture.to_file()?)?;
        }
    }
    Ok(())
}

fn as_text(setup: &Setup, report: &Report) -> String {
    let headline = Headline::new(setup, report).map(|h| h.to_string()).unwrap_or_default();
    let method = match report.runs {
        Some(runs) => format!(
            "{} rolled with seed {}. ± is the 95% margin; --exact solves it instead.",
            setup.trial.count(runs),
            setup.seed()
        ),
        None => "Exact.".to_owned(),
    };
    let outcome = |Outcome { key, label, .. }: &Outcome| {
        let p = report.outcomes[key].p;
        let chance = match report.runs {
            None if (1e-5..1.0 - 1e-5).contains(&p) => format!("{}%", decimal(p * 100.0, 4)),
            _ => Figure::chance(report, key).to_string(),
        };
        [key.clone(), label.clone(), chance]
    };
    let measure = |Measure { key, label, .. }: &Measure| {
        let spread = &report.measures[key];
        let mean = match report.runs {
            None => decimal(spread.mean, 3),
            Some(_) => Figure::mean(spread).to_string(),
        };
        let at = spread.percentiles;
        [key.clone(), label.clone(), mean, grouped(at.p5), grouped(at.p50), grouped(at.p95)]
    };
    let mut text = format!("{headline}\n{method}\n\n")
        + &table(["Outcome", "", "Chance"], setup.outcomes.iter().map(outcome));
    let mut averaged = setup.measures.iter().filter(|measure| measure.has_mean()).peekable();
    if averaged.peek().is_some() {
        text += &table(["Measure", "", "Mean", "5%", "Median", "95%"], averaged.map(measure));
    }
    text
}
