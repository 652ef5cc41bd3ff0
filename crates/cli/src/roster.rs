//! A script's roster and a battle's lists, in and out as CSV.

use std::path::Path;

use sandtable_import::{File, reading::Answer};
use sandtable_report::Failure;
use sandtable_scenario::{Imported, List, Scenario, Setup};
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
            return Problem::new("Only a battle, or a script with a `roster`, has rosters.");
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
    let imported = read(file, flags, |opened, answers| list.import(&setup.sides, opened, answers))?;
    Ok((list.key.clone(), imported.text))
}

pub(crate) fn is_a_sheet(target: &str) -> bool {
    let extension = Path::new(target).extension().unwrap_or_default();
    ["csv", "tsv", "xlsx", "ods"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

pub(crate) fn start_a_script(file: &str, flags: &SheetFlags) -> Result<Scenario, Failure> {
    let script = read(file, flags, sandtable_scenario::start_a_script)?.script;
    Ok(script.ok_or_else(|| Problem::new("It starts no script.").found_in(file))?)
}

fn read(
    file: &str,
    flags: &SheetFlags,
    import: impl Fn(Box<dyn File>, &[Answer]) -> Result<Imported, Problem>,
) -> Result<Imported, Failure> {
    let answers = flags.answers()?;
    let imported = input::open(file).and_then(|opened| import(opened, &answers));
    let imported = imported.map_err(|problem| problem.found_in(file))?;
    ask([(file, &imported.reading)].into_iter())?;
    if !imported.reading.format.starts_with("UTF") {
        remark("note", &format!("{file} is read as {}.", imported.reading.format));
    }
    // A roster's notes are of what any sheet has, and a battle's of what its rules leave out.
    let level = if imported.ids.is_empty() { "warning" } else { "note" };
    imported.notes.iter().for_each(|note| remark(level, &format!("{file}: {note}")));
    Ok(imported)
}

pub(crate) fn print(setup: &Setup, name: &str) -> Result<String, Problem> {
    let list = find(setup, name)?;
    Ok(list.write(&list.sheet(&setup.fields, |cell| cell.value.to_string())))
}
