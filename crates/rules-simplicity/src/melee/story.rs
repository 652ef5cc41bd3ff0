//! Melee in words.

use sandtable_report::Event;
use sandtable_words::grammar::{agreed, does};

use super::verdict::Verdict;
use crate::unit::Unit;

pub(super) fn total(unit: &Unit, bonus: i32, total: i32) -> Event {
    let (name, rolled) = (&unit.name, total - bonus);
    let (rolls, adds) =
        (does(name, "rolls"), agreed(name, if bonus > 0 { "adds" } else { "takes off" }));
    let text = match bonus {
        0 => format!("{} with a total of {total}.", does(name, "fights")),
        _ => format!("{rolls} {rolled} and {adds} {}, for a total of {total}.", bonus.abs()),
    };
    Event::new("total", text).by(unit.side).fact("total", total)
}

pub(super) fn verdict(units: [&Unit; 2], verdict: &Verdict, margin: u32) -> Event {
    match *verdict {
        Verdict::Won(side) => {
            let wins = does(&units[side].name, "wins");
            let text = match margin {
                0 => format!("The totals are level, and {wins} the toss."),
                _ => format!("{wins} the melee by {margin}."),
            };
            Event::new("melee", text).by(units[side].side).fact("margin", margin)
        }
        Verdict::Tied => Event::new("tie", "The totals are level, and both stand.".to_owned()),
        Verdict::RollAgain => {
            Event::new("tie", "The totals are level, so both roll again.".to_owned())
        }
    }
}
