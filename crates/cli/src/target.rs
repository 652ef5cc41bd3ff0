//! Turns a target and the flags into a game.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use sandtable_engine::Game;
use sandtable_model::words::quoted;
use sandtable_model::{
    Link, MAX_SCENARIO_BYTES, Pick, Problem, Saved, Scenario, Study, Value, View,
};

use crate::args::Options;
use crate::error::{Error, in_place};
use crate::roster;

pub(crate) struct Target {
    pub(crate) game: Game,
    /// What a link or a preset asks beyond the scenario.
    pub(crate) view: View,
    pub(crate) study: Study,
}

/// Later sources win: the target, then `--preset`, `--roster`, `--set`, `--runs` and `--seed`.
pub(crate) fn open(target: &str, options: &Options) -> Result<Target, Error> {
    let Link { mut scenario, mut view, mut study, .. } = read(target)?;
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
        view = preset.dice.clone().map_or(view, |dice| View::Trial(Pick::Dice(dice)));
        if let Some((vary, goal)) = preset.balance.clone() {
            (view, study.vary, study.goal) = (View::Balance, Some(vary), Some(goal));
        }
        if let Some((over, by)) = preset.sweep.clone() {
            (view, study.over, study.by) = (View::Sweep, Some(over), Some(by));
        }
    }
    if !options.roster.is_empty() {
        // A roster is checked against the table as `--set` leaves it.
        let game = sandtable_catalog::open(&with_flags(scenario.clone(), options)?)?;
        for pair in &options.roster {
            let (key, text) = roster::load(game.setup(), pair)?;
            scenario.set_list(&key, &text);
        }
    }
    let scenario = with_flags(scenario, options)?;
    let game = sandtable_catalog::open(&scenario)?;
    for warning in game.setup().written.iter().flat_map(|written| &written.warnings) {
        eprintln!("warning: {}", in_place(warning));
    }
    game.check()?;
    Ok(Target { game, view, study })
}

fn with_flags(mut scenario: Scenario, options: &Options) -> Result<Scenario, Problem> {
    for pair in &options.set {
        let (key, text) = pair.split_once('=').ok_or_else(|| {
            Problem::new(format!("--set {} has no value.", quoted(pair)))
                .hint("Write --set KEY=VALUE.")
        })?;
        scenario.set(key.trim(), text.into());
    }
    for (key, text) in [("runs", &options.runs), ("seed", &options.seed)] {
        text.iter().for_each(|text| scenario.set(key, text.as_str().into()));
    }
    Ok(scenario)
}

fn read(target: &str) -> Result<Link, Problem> {
    let path = Path::new(target);
    let is_link = target.contains('#') || target.contains("://");
    if is_link && !path.exists() {
        let link = Link::read(target)?;
        link.warning().iter().for_each(|warning| eprintln!("warning: {warning}"));
        return Ok(link);
    }
    let is_file = path.extension().is_some() || (path.exists() && !path.is_dir());
    if !is_file {
        return Ok(Link::new(Scenario::new(target), View::Results));
    }
    let only = |all: Vec<Saved>| match <[Saved; 1]>::try_from(all) {
        Ok([saved]) => Ok(saved.link),
        Err(all) => Err(Problem::new(format!("It is a shelf of {} scenarios.", all.len()))
            .hint("Export the one that you want.")),
    };
    let link = read_text(path).and_then(|text| Saved::read_named(target, &text)).and_then(only);
    let named =
        |problem: Problem| Problem { message: format!("{target}: {}", problem.message), ..problem };
    link.map_err(named)
}

pub(crate) fn read_text(path: &Path) -> Result<String, Problem> {
    let mut bytes = vec![];
    File::open(path)
        .and_then(|file| file.take(MAX_SCENARIO_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::new(format!("It cannot be read: {error}.")))?;
    if bytes.len() > MAX_SCENARIO_BYTES {
        return Err(Problem::new(format!(
            "It is over the limit of {} KB.",
            MAX_SCENARIO_BYTES / 1024
        )));
    }
    let (text, encoding, is_damaged) = guess_encoding(&bytes).decode(&bytes);
    if is_damaged {
        return Err(Problem::new(format!("It is not valid {} text.", encoding.name())));
    }
    Ok(text.into_owned())
}

/// For a file with no byte-order mark. A file begins with ASCII, which shows up UTF-16.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [_, 0, ..] => UTF_16LE,
        [0, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
