//! The cards in words.

use sandtable_report::Event;
use sandtable_scenario::Side;
use sandtable_words::grammar::does;

pub(super) fn forced(name: &str, side: Side) -> Event {
    Event::new("forced", format!("{name} must spend this card on a forced move.")).by(side)
}

pub(super) fn free(name: &str, side: Side, run: u8) -> Event {
    let text = match run {
        1 => does(name, "acts."),
        _ => format!("{} again: {run} in a row.", does(name, "acts")),
    };
    Event::new("action", text).by(side).fact("run", run)
}
