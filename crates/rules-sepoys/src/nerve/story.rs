//! A nerve test in words.

use sandtable_report::Event;
use sandtable_words::grammar::{agreed, does, its};

use crate::unit::Unit;

fn result(unit: &Unit, passes: bool) -> String {
    agreed(&unit.name, if passes { "passes" } else { "fails" })
}

pub(super) fn test(unit: &Unit, why: &str, pass_on: u32, passes: bool) -> Event {
    let text = format!(
        "{} {} nerve{why}, needing {pass_on}+ on any die, and {}.",
        does(&unit.name, "tests"),
        its(&unit.name),
        result(unit, passes)
    );
    Event::new("nerve", text).by(unit.side).fact("passes", passes)
}

pub(super) fn reroll(unit: &Unit, passes: bool) -> Event {
    let text = format!(
        "The general steps in. {} again, and {}.",
        does(&unit.name, "rolls"),
        result(unit, passes)
    );
    Event::new("reroll", text).by(unit.side).fact("passes", passes)
}

pub(super) fn risk(unit: &Unit, risk: u32, survives: bool) -> Event {
    let result = if survives { "comes through" } else { "is lost" };
    let text = format!("The general falls on {risk} or less, and {result}.");
    Event::new("general", text).by(unit.side).fact("lost", !survives)
}
