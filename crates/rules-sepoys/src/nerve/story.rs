//! A nerve test in words.

use sandtable_model::Event;

use crate::unit::Unit;

fn result(passes: bool) -> &'static str {
    if passes { "passes" } else { "fails" }
}

pub(super) fn test(unit: &Unit, why: &str, pass_on: u32, passes: bool) -> Event {
    let text = format!(
        "{} tests its nerve{why}, needing {pass_on}+ on any die, and {}.",
        unit.name,
        result(passes)
    );
    Event::new("nerve", text).by(unit.side).fact("passes", passes)
}

pub(super) fn reroll(unit: &Unit, passes: bool) -> Event {
    let text = format!("Its general steps in. It rolls again, and {}.", result(passes));
    Event::new("reroll", text).by(unit.side).fact("passes", passes)
}

pub(super) fn risk(unit: &Unit, risk: u32, survives: bool) -> Event {
    let result = if survives { "comes through" } else { "is lost" };
    let text = format!("The general falls on {risk} or less, and {result}.");
    Event::new("general", text).by(unit.side).fact("lost", !survives)
}
