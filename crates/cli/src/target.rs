//! Turns a target and the flags into a game.

use std::path::Path;

use sandtable_engine::Game;
use sandtable_scenario::{Embed, Link, RUNS, SEED, Saved, Scenario, Study, Value, View};
use sandtable_words::{Problem, quoted};

use crate::args::Options;
use crate::error::Error;
use crate::input::{STANDARD_INPUT, read_text};
use crate::messages::remark;
use crate::output::note_warnings;
use crate::roster;

pub(crate) struct Target {
    pub(crate) game: Game,
    /// What a link or a preset asks beyond the scenario.
    pub(crate) view: View,
    pub(crate) study: Study,
    pub(crate) embed: Option<Embed>,
}

pub(crate) fn open(target: &str, options: &Options) -> Result<Target, Error> {
    open_with(target, options, checked)
}

/// For a command that makes its own army lists, or needs none. An army may be empty or over its cap.
pub(crate) fn open_to_muster(target: &str, options: &Options) -> Result<Target, Error> {
    open_with(target, options, |scenario| {
        let game = sandtable_catalog::open(scenario)?;
        let armies = Vec::from_iter(game.setup().forces().map(|(_, force)| force));
        if game.setup().problems_beside(&armies).next().is_some() {
            return checked(scenario);
        }
        note_warnings(game.setup().warnings());
        Ok(game)
    })
}

/// Later sources win: the target, then `--preset`, `--roster`, `--set`, `--runs` and `--seed`.
fn open_with(
    target: &str,
    options: &Options,
    checked: fn(&Scenario) -> Result<Game, Error>,
) -> Result<Target, Error> {
    let link = read(target)?;
    link.warning().iter().for_each(|warning| remark("warning", warning));
    let Link { mut scenario, mut view, mut study, embed, .. } = link;
    if let Some(id) = &options.preset {
        let presets = match scenario.rules {
            Some(_) => vec![],
            None => sandtable_catalog::about(&scenario.experiment)?.presets,
        };
        let ids: Vec<_> = presets.iter().map(|preset| preset.id.as_str()).collect();
        let preset = presets.iter().find(|preset| preset.id == *id);
        let preset = preset.ok_or_else(|| Problem::unknown("preset", id, &ids))?;
        for (key, value) in &preset.values {
            // Only a list has several lines, and what was set in its old rows goes with them.
            match value {
                Value::Text(text) if text.contains('\n') => scenario.set_list(key, text),
                _ => scenario.set(key, value.clone()),
            }
        }
        view = preset.view(&mut study).unwrap_or(view);
    }
    if !options.changes.roster.is_empty() {
        // A roster is checked against the table as `--set` leaves it.
        let game = sandtable_catalog::open(&with_flags(scenario.clone(), options)?)?;
        for pair in &options.changes.roster {
            let (key, text) = roster::load(game.setup(), pair, &options.changes.sheet)?;
            scenario.set_list(&key, &text);
        }
    }
    Ok(Target { game: checked(&with_flags(scenario, options)?)?, view, study, embed })
}

/// Prints its warnings. It fails for a roll that the Dice page would leave out.
pub(crate) fn checked(scenario: &Scenario) -> Result<Game, Error> {
    let game = sandtable_catalog::open(scenario)?;
    note_warnings(game.setup().warnings());
    game.check()?;
    match game.setup().written.as_ref().filter(|written| !written.left_out.is_empty()) {
        Some(written) => Err(sandtable_report::Failure::Input(written.left_out.clone()).into()),
        None => Ok(game),
    }
}

pub(crate) fn with_flags(mut scenario: Scenario, options: &Options) -> Result<Scenario, Problem> {
    for pair in &options.changes.set {
        let (key, text) = pair.split_once('=').ok_or_else(|| {
            Problem::new(format!("--set {} has no value.", quoted(pair)))
                .hint("Write --set KEY=VALUE.")
        })?;
        scenario.set(key.trim(), text.into());
    }
    for (key, text) in [(RUNS, &options.runs), (SEED, &options.seed)] {
        text.iter().for_each(|text| scenario.set(key, text.as_str().into()));
    }
    Ok(scenario)
}

fn read(target: &str) -> Result<Link, Problem> {
    let path = Path::new(target);
    let is_link = target.contains('#') || target.contains("://");
    if is_link && !path.exists() {
        return Link::read(target);
    }
    let is_file =
        target == STANDARD_INPUT || path.extension().is_some() || (path.exists() && !path.is_dir());
    if !is_file {
        return Ok(Link::new(Scenario::new(target), View::Results));
    }
    let only = |all: Vec<Saved>| match <[Saved; 1]>::try_from(all) {
        Ok([saved]) => Ok(saved.link),
        Err(all) => Err(Problem::new(format!("It is a shelf of {} scenarios.", all.len()))
            .hint("Export the one that you want.")),
    };
    let link = read_text(target).and_then(|text| Saved::read_any(target, &text)).and_then(only);
    link.map_err(|problem| problem.found_in(target))
}
