//! The firefight in words.

use sandtable_model::Event;

use super::rules::Battalion;

pub(super) fn toss(winner: &Battalion) -> Event {
    let text = format!("{} wins the toss, and fires first in every turn.", winner.name);
    Event::new("first", text).by(winner.side)
}

pub(super) fn volley(firer: &Battalion, target: &Battalion, hits: u32, total: u32) -> Event {
    let result = match hits {
        0 => "misses.".to_owned(),
        1 => format!("scores 1 hit. {} now has {total}.", target.name),
        _ => format!("scores {hits} hits. {} now has {total}.", target.name),
    };
    let text = format!("{} fires at {} and {result}", firer.name, firer.firing_value);
    Event::new("volley", text).by(firer.side).fact("hits", hits).fact("total", total)
}

pub(super) fn morale(unit: &Battalion, holds: bool) -> Event {
    let result = if holds { "holds" } else { "breaks" };
    let text =
        format!("{} tests morale, needing {} or less, and {result}.", unit.name, unit.morale);
    Event::new("morale", text).by(unit.side).fact("holds", holds)
}

pub(super) fn shattered(unit: &Battalion, hits: u32) -> Event {
    let Battalion { name, cohesion, .. } = unit;
    let text =
        format!("{name} breaks without a test: {hits} hits against a cohesion of {cohesion}.");
    Event::new("breaks", text).by(unit.side).fact("total", hits)
}
