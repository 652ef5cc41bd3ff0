//! The duel in words.

use sandtable_model::Event;

use crate::unit::Unit;

pub(super) fn shaken(unit: &Unit, dp: u32, rout_at: u32) -> Event {
    let (kind, text) = if dp >= rout_at {
        ("breaks", format!("{} now has {dp} DP, and routs.", unit.name))
    } else {
        ("shaken", format!("{} now has {dp} DP, of the {rout_at} that rout it.", unit.name))
    };
    Event::new(kind, text).by(unit.side).fact("total", dp)
}
