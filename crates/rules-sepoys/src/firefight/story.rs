//! The firefight in words.

use sandtable_report::Event;
use sandtable_words::grammar::{agreed, does, its};
use sandtable_words::several;

use crate::unit::Unit;

pub(super) fn first(unit: &Unit) -> Event {
    Event::new("first", does(&unit.name, "acts first.")).by(unit.side)
}

pub(super) fn volley(
    firer: &Unit,
    target: &Unit,
    needs: u32,
    hits: u32,
    (before, left): (u32, u32),
) -> Event {
    let (name, target) = (&firer.name, &target.name);
    let (loses, is, has) = (does(target, "loses"), agreed(target, "is"), agreed(target, "has"));
    let losses = match (before - left, left) {
        (0, _) => String::new(),
        (_, 0) => format!(" {loses} {} last base, and {is} destroyed.", its(target)),
        (lost, _) => format!(" {loses} {}, and {has} {left} left.", several(lost, "base")),
    };
    let (fires, scores) = (does(name, "fires"), agreed(name, "scores"));
    let text = format!("{fires}, needing {needs}+, and {scores} {}.{losses}", several(hits, "hit"));
    Event::new("volley", text).by(firer.side).fact("hits", hits).fact("bases_left", left)
}

pub(super) fn falls_back(unit: &Unit) -> Event {
    Event::new("retreat", does(&unit.name, "falls back.")).by(unit.side)
}
