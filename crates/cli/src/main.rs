//! Sandtable's command line.

mod args;
mod error;
mod file;
mod list;
mod output;
mod replay;
mod roster;
mod run;
mod study;
mod table;
mod target;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use sandtable_model::{Link, MAX_LISTED_TRIALS, Problem};

use crate::args::{Cli, Command, Options};
use crate::error::Error;
use crate::target::Target;

fn main() -> ExitCode {
    let Cli { command, options } = Cli::read();
    match answer(command, &options).and_then(|text| print(&text)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => error.report(),
    }
}

fn answer(command: Command, options: &Options) -> Result<String, Error> {
    let open = |target: &str| target::open(target, options);
    match command {
        Command::Trials { .. } | Command::Roster { .. } | Command::Check { blank: true, .. }
            if options.json =>
        {
            Err(Problem::new("This prints only CSV.").hint("Leave out --json.").into())
        }
        Command::List { target: None } if options.changes_values() => {
            Err(Problem::new("There is nothing here to change the values of.")
                .hint("Name an experiment after `list`.")
                .into())
        }
        Command::List { target: None } => list::all(options),
        Command::List { target: Some(target) } => list::one(&open(&target)?.game, options),
        Command::Run { target, exact, svg } => run::run(&open(&target)?.game, exact, svg, options),
        Command::Replay { target, trial, dice } => {
            let Target { game, view, .. } = open(&target)?;
            replay::replay(&game, replay::pick(trial, dice, view)?, options)
        }
        Command::Trials { target } => {
            let game = open(&target)?.game;
            if game.setup().runs() > MAX_LISTED_TRIALS {
                return Err(Problem::new("`trials` prints at most 1,000,000 runs.").into());
            }
            Ok(sandtable_studies::list_trials(game).finish()?)
        }
        Command::Compare { targets, of, how } => study::compare(&targets, of, &how, options),
        Command::Sweep { target, over, profile, of, how } => {
            study::sweep(open(&target)?, (over, &profile), of, &how, options)
        }
        Command::Balance { target, vary, goal, how } => {
            study::balance(open(&target)?, vary, goal, &how, options)
        }
        Command::Sensitivity { target, of, how } => {
            study::sensitivity(open(&target)?, of, &how, options)
        }
        Command::Check { target, blank: true, .. } => {
            Ok(sandtable_analysis::blank_sheet(open(&target)?.game.setup()))
        }
        Command::Check { target, results, column, notice, sample, .. } => {
            study::check(&open(&target)?.game, (&results, &column), &notice, sample, options)
        }
        Command::Script { target } => {
            let mut scenario = open(&target)?.game.setup().scenario();
            if scenario.rules.is_none() {
                scenario = sandtable_catalog::transcribe(&scenario)?;
            }
            if options.json {
                json(&scenario)
            } else {
                Ok(scenario.rules.as_deref().unwrap_or_default().to_owned())
            }
        }
        Command::Roster { target, list } => Ok(roster::print(open(&target)?.game.setup(), &list)?),
        Command::Link { target, base } => {
            let Target { game, view, study, embed } = open(&target)?;
            let base = base.split('#').next().unwrap_or_default();
            let scenario = game.setup().scenario();
            let mut link = Link::new(scenario.clone(), view).with(study);
            link.embed = embed;
            let link = format!("{base}{link}");
            if options.json {
                json(&serde_json::json!({ "link": link, "scenario": scenario }))
            } else {
                Ok(link)
            }
        }
    }
}

fn json(value: &impl serde::Serialize) -> Result<String, Error> {
    serde_json::to_string(value).map_err(|error| Error::Output(error.to_string()))
}

/// A reader that has had enough, such as `head`, is no error.
fn print(text: &str) -> Result<(), Error> {
    match writeln!(std::io::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::Output(format!("The answer could not be written: {error}.")))
        }
        _ => Ok(()),
    }
}
