//! Fire in words.

use sandtable_report::Event;
use sandtable_scenario::Side;
use sandtable_words::grammar::{agreed, does, its};
use sandtable_words::several;

use crate::unit::Unit;

pub(super) fn cannot_fire(firer: &Unit) -> Event {
    Event::new("no-fire", does(&firer.name, "has nothing to fire.")).by(firer.side)
}

pub(super) fn fire(firer: &Unit, needs: u32, hits: u32) -> Event {
    let (fires, scores) = (does(&firer.name, "fires"), agreed(&firer.name, "scores"));
    let text = match needs {
        7.. => format!("{fires}, but at {} size no roll can hit.", its(&firer.name)),
        _ => format!("{fires}, needing {needs}+, and {scores} {}.", several(hits, "hit")),
    };
    Event::new("volley", text).by(firer.side).fact("hits", hits)
}

pub(super) fn saves(firer: &Unit, needs: u32, saved: u32, left: u32) -> Event {
    let text = match (saved, left) {
        (0, _) => format!("Cover saves on {needs}+, and stops nothing."),
        (_, 0) => format!("Cover saves on {needs}+, and no hit gets through."),
        _ => format!(
            "Cover saves on {needs}+, and stops {saved}. That leaves {}.",
            several(left, "hit")
        ),
    };
    Event::new("saves", text)
        .by(firer.side.map(Side::other))
        .fact("saved", saved)
        .fact("hits", left)
}

pub(super) fn dp_roll(firer: &Unit, hits: u32, needs: u32, is_dp: bool) -> Event {
    let result = if is_dp { "the target takes one" } else { "the target takes none" };
    let text = format!("With {} a DP needs {needs}+: {result}.", several(hits, "hit"));
    Event::new("dp", text).by(firer.side).fact("dp", is_dp)
}

pub(super) fn hit_is_dp(firer: &Unit) -> Event {
    Event::new("dp", "The hit is a DP, with no further roll.".to_owned())
        .by(firer.side)
        .fact("dp", true)
}
