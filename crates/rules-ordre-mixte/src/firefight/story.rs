//! The firefight in words.

use sandtable_report::Event;
use sandtable_words::grammar::{agreed, does};

use super::battalion::Battalion;

pub(super) fn toss(winner: &Battalion) -> Event {
    let (wins, fires) = (does(&winner.name, "wins"), agreed(&winner.name, "fires"));
    let text = format!("{wins} the toss, and {fires} first in every turn.");
    Event::new("first", text).by(winner.side)
}

pub(super) fn volley(firer: &Battalion, target: &Battalion, hits: u32, total: u32) -> Event {
    let result = match hits {
        0 => "misses.".to_owned(),
        1 => format!("scores 1 hit. {} {total}.", does(&target.name, "now has")),
        _ => format!("scores {hits} hits. {} {total}.", does(&target.name, "now has")),
    };
    let (fires, result) = (does(&firer.name, "fires"), agreed(&firer.name, &result));
    let text = format!("{fires} at {} and {result}", firer.firing_value);
    Event::new("volley", text).by(firer.side).fact("hits", hits).fact("total", total)
}

pub(super) fn morale(unit: &Battalion, holds: bool) -> Event {
    let Battalion { name, morale, .. } = unit;
    let result = agreed(name, if holds { "holds" } else { "breaks" });
    let text = format!("{} morale, needing {morale} or less, and {result}.", does(name, "tests"));
    Event::new("morale", text).by(unit.side).fact("holds", holds)
}

pub(super) fn shattered(unit: &Battalion, hits: u32) -> Event {
    let (breaks, cohesion) = (does(&unit.name, "breaks"), unit.cohesion);
    let text = format!("{breaks} without a test: {hits} hits against a cohesion of {cohesion}.");
    Event::new("breaks", text).by(unit.side).fact("total", hits)
}
