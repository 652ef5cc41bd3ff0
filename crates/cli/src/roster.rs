//! A battle's lists, in and out as CSV.

use sandtable_report::Failure;
use sandtable_scenario::{List, Setup};
use sandtable_words::{Problem, quoted};

use crate::answers::{SheetFlags, ask};
use crate::input;
use crate::messages::remark;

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
pub(crate) fn load(
    setup: &Setup,
    pair: &str,
    flags: &SheetFlags,
) -> Result<(String, String), Failure> {
    let (name, file) = pair.split_once('=').ok_or_else(|| {
        Problem::new(format!("--roster {} names no list.", quoted(pair)))
            .hint("Write --roster a=FILE.")
    })?;
    let list = find(setup, name)?;
    let answers = flags.answers()?;
    let imported = input::open(file).and_then(|opened| list.import(&setup.sides, opened, &answers));
    let imported = imported.map_err(|problem| problem.found_in(file))?;
    ask([(file, &imported.reading)].into_iter())?;
    if !imported.reading.format.starts_with("UTF") {
        remark("note", &format!("{file} is read as {}.", imported.reading.format));
    }
    imported.notes.iter().for_each(|note| remark("warning", &format!("{file}: {note}")));
    Ok((list.key.clone(), imported.text))
}

pub(crate) fn print(setup: &Setup, name: &str) -> Result<String, Problem> {
    let list = find(setup, name)?;
    Ok(list.write(&list.sheet(&setup.fields, |cell| cell.value.to_string())))
}
