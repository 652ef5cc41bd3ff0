//! The firefight in words.

use sandtable_model::Event;
use sandtable_model::words::several;

use crate::unit::Unit;

pub(super) fn first(unit: &Unit) -> Event {
    Event::new("first", format!("{} acts first.", unit.name)).by(unit.side)
}

pub(super) fn volley(
    firer: &Unit,
    target: &Unit,
    needs: u32,
    hits: u32,
    (before, left): (u32, u32),
) -> Event {
    let (name, target) = (&firer.name, &target.name);
    let losses = match (before - left, left) {
        (0, _) => String::new(),
        (_, 0) => format!(" {target} loses its last base, and is destroyed."),
        (lost, _) => format!(" {target} loses {}, and has {left} left.", several(lost, "base")),
    };
    let text =
        format!("{name} fires, needing {needs}+, and scores {}.{losses}", several(hits, "hit"));
    Event::new("volley", text).by(firer.side).fact("hits", hits).fact("bases_left", left)
}

pub(super) fn falls_back(unit: &Unit) -> Event {
    Event::new("retreat", format!("{} falls back.", unit.name)).by(unit.side)
}
