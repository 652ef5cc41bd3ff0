//! Sandtable's command line.

mod answers;
mod args;
mod choices;
mod error;
mod input;
mod json;
mod list;
mod messages;
mod odds;
mod output;
mod replay;
mod roster;
mod run;
mod study;
mod table;
mod target;

use std::process::ExitCode;

use sandtable_scenario::{Link, MAX_LISTED_TRIALS};
use sandtable_words::{Problem, bail};

use crate::args::{Cli, Command, Options};
use crate::error::Error;
use crate::output::{json, plain_json, print, progress_bar};
use crate::target::Target;

fn main() -> ExitCode {
    let Cli { command, options } = Cli::read();
    match answer(command, &options).and_then(|text| print(&format!("{}\n", text.trim_end()))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => error.report(),
    }
}

fn answer(command: Command, options: &Options) -> Result<String, Error> {
    let open = |target: &str| target::open(target, options);
    let reads_a_sheet = !options.changes.roster.is_empty()
        || matches!(&command, Command::Script { target } if roster::is_a_sheet(target))
        || matches!(command, Command::Check { blank: false, .. });
    if let Some(answer) = options.changes.sheet.answers()?.first().filter(|_| !reads_a_sheet) {
        bail!("{answer} is about a sheet, and none is read."; hint: "Give --results or --roster.");
    }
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
        Command::Odds { rolls, svg } => odds::odds(&rolls, svg, options),
        Command::Replay { target, trial, dice } => {
            let Target { game, view, .. } = open(&target)?;
            replay::replay(&game, replay::pick(trial, dice, view)?, options)
        }
        Command::Trials { target } => {
            let game = open(&target)?.game;
            if game.setup().runs() > MAX_LISTED_TRIALS {
                bail!("`trials` prints at most 1,000,000 runs.");
            }
            let bar = progress_bar(game.setup().runs().into());
            let shown = bar.clone();
            let listed =
                sandtable_runtime::list_trials(game, move |done| shown.set_position(done.into()))
                    .finish();
            bar.finish_and_clear();
            Ok(listed?)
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
        Command::Prices { target, number, units, csv, how } => study::prices(
            target::open_to_muster(&target, options)?,
            [number, units],
            (&how, csv),
            options,
        ),
        Command::Strongest { target, side } => {
            study::strongest(target::open_to_muster(&target, options)?, side, options)
        }
        Command::Check { target, blank: true, .. } => {
            Ok(sandtable_studies::blank_sheet(open(&target)?.game.setup()))
        }
        Command::Check { target, results, notice, sample, .. } => {
            study::check(&open(&target)?.game, &results, &notice, sample, options)
        }
        Command::Script { target } => {
            let given = match roster::is_a_sheet(&target) {
                true => roster::start_a_script(&target, &options.changes.sheet)?,
                false => open(&target)?.game.setup().scenario(),
            };
            if let Some(rules) =
                given.rules.as_deref().filter(|_| given.values.is_empty() && !options.json)
            {
                return Ok(rules.to_owned());
            }
            if options.json && given.rules.is_some() {
                return plain_json(&given);
            }
            let scenario = sandtable_catalog::transcribe(&given)?;
            if options.json {
                plain_json(&scenario)
            } else {
                Ok(scenario.rules.as_deref().unwrap_or_default().to_owned())
            }
        }
        Command::Roster { target, list } => {
            Ok(roster::print(target::open_to_muster(&target, options)?.game.setup(), &list)?)
        }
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
