//! The duel in words.

use sandtable_report::Event;
use sandtable_words::grammar::{agreed, does};

use crate::unit::Unit;

pub(super) fn shaken(unit: &Unit, dp: u32, rout_at: u32) -> Event {
    let has = does(&unit.name, "now has");
    let (kind, text) = if dp >= rout_at {
        ("breaks", format!("{has} {dp} DP, and {}.", agreed(&unit.name, "routs")))
    } else {
        ("shaken", format!("{has} {dp} DP, of the {rout_at} that mean a rout."))
    };
    Event::new(kind, text).by(unit.side).fact("total", dp)
}
