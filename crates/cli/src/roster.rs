//! A battle's lists, in and out as CSV.

use std::path::Path;

use sandtable_model::words::quoted;
use sandtable_model::{Failure, List, Problem, Setup};

use crate::file::read_text;

/// `a` is short for `a.army`.
fn find<'a>(setup: &'a Setup, name: &str) -> Result<&'a List, Problem> {
    let short = |list: &'a List| list.side.map_or(list.key.as_str(), |side| side.letter());
    let name = name.trim();
    setup.lists.iter().find(|list| short(list) == name || list.key == name).ok_or_else(|| {
        if setup.lists.is_empty() {
            return Problem::new("Only a battle has rosters.");
        }
        Problem::unknown("list", name, &Vec::from_iter(setup.lists.iter().map(short)))
    })
}

/// Reads `a=FILE`, and gives the list's key and its new text.
pub(crate) fn load(setup: &Setup, pair: &str) -> Result<(String, String), Failure> {
    let (name, file) = pair.split_once('=').ok_or_else(|| {
        Problem::new(format!("--roster {} names no list.", quoted(pair)))
            .hint("Write --roster a=FILE.")
    })?;
    let list = find(setup, name)?;
    let named = |problem: Problem| problem.found_in(file);
    let text = read_text(Path::new(file)).map_err(named)?;
    let imported =
        list.import(&text).map_err(|all| Failure::Input(all.into_iter().map(named).collect()))?;
    imported.warning.iter().for_each(|warning| eprintln!("warning: {file}: {warning}"));
    Ok((list.key.clone(), imported.text))
}

pub(crate) fn print(setup: &Setup, name: &str) -> Result<String, Problem> {
    let list = find(setup, name)?;
    Ok(list.write(&list.sheet(setup, |cell| cell.value.to_string())))
}
