//! What people call a side, a win and a draw.

use sandtable_scenario::{Setup, Side};
use sandtable_words::plain;

pub(super) const WINS: [&str; 5] = ["wins", "win", "won", "victory", "victories"];

/// What people call a side: "A", "Unit A", "French line", "French".
pub(super) fn owners(setup: &Setup, side: Option<Side>) -> Vec<String> {
    let Some(side) = side else { return vec![] };
    let name = |side: Side| setup.sides[side].clone().unwrap_or_default();
    let forms = |side: Side| {
        let (name, first) =
            (name(side), name(side).split(' ').next().unwrap_or_default().to_owned());
        [name, format!("{first}s"), format!("the {first}"), first].map(|form| plain(&form))
    };
    let lettered =
        |side: Side| ["", "unit", "side", "player"].map(|lead| format!("{lead}{}", side.letter()));
    // A name that the other side could answer to says nothing.
    let taken = [forms(side.other()), lettered(side.other())].concat();
    let own = forms(side).into_iter().filter(|form| !form.is_empty() && !taken.contains(form));
    lettered(side).into_iter().chain(own).collect()
}

/// Words for one and the same outcome.
pub(super) const DRAWS: [&str; 6] = ["draw", "draws", "drawn", "tie", "ties", "tied"];
