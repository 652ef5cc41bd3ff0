//! A bound in words.

use sandtable_report::Event;
use sandtable_words::{Noun, several};

use super::arm::Arm;

fn noun(arm: &Arm) -> Noun {
    if arm.is_artillery {
        Noun::new("battery", "batteries")
    } else {
        Noun::new("battalion", "battalions")
    }
}

pub(super) fn needed(units: u32) -> Event {
    let text = format!("To keep the initiative, {} must hit.", several(units, "unit"));
    Event::new("needed", text).fact("needed", units)
}

pub(super) fn hit(arm: &Arm, hits: u32, needed: u32) -> Event {
    let kept = if hits == needed { " The initiative is kept." } else { "" };
    let text = format!(
        "A {} needs {} or less, and hits: {hits} of {needed}.{kept}",
        noun(arm).one,
        arm.poh
    );
    Event::new("shot", text).fact("hit", true)
}

pub(super) fn miss(arm: &Arm) -> Event {
    let text = format!(
        "A {} needs {} or less, and misses. All fire stops, and the initiative is lost.",
        noun(arm).one,
        arm.poh
    );
    Event::new("shot", text).fact("hit", false)
}

pub(super) fn too_few(units: u32, needed: u32) -> Event {
    let text = format!(
        "With {} to fire where it needs {needed}, the side loses the initiative.",
        several(units, "unit")
    );
    Event::new("too-few", text)
}

pub(super) fn the_rest(arm: &Arm, units: u32, hits: u32) -> Event {
    let verb = if units == 1 { "fires" } else { "fire" };
    let text = format!(
        "The remaining {} {verb}, needing {} or less, for {}.",
        noun(arm).count(units),
        arm.poh,
        several(hits, "hit")
    );
    Event::new("volley", text).fact("units", units).fact("hits", hits)
}
