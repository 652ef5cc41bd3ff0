//! The cards in words.

use sandtable_model::{Event, Side};

pub(super) fn forced(name: &str, side: Side) -> Event {
    Event::new("forced", format!("{name} must spend this card on a forced move.")).by(side)
}

pub(super) fn free(name: &str, side: Side, run: u8) -> Event {
    let text = match run {
        1 => format!("{name} acts."),
        _ => format!("{name} acts again: {run} in a row."),
    };
    Event::new("action", text).by(side).fact("run", run)
}
