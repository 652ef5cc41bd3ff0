//! Melee in words.

use sandtable_model::Event;

use super::rules::Verdict;
use crate::unit::Unit;

pub(super) fn total(unit: &Unit, bonus: i32, total: i32) -> Event {
    let (name, rolled) = (&unit.name, total - bonus);
    let text = match bonus {
        0 => format!("{name} fights with a total of {total}."),
        1.. => format!("{name} rolls {rolled} and adds {bonus}, for a total of {total}."),
        _ => format!("{name} rolls {rolled} and takes off {}, for a total of {total}.", -bonus),
    };
    Event::new("total", text).by(unit.side).fact("total", total)
}

pub(super) fn verdict(units: [&Unit; 2], verdict: &Verdict, margin: u32) -> Event {
    match *verdict {
        Verdict::Won(side) => {
            let text = match margin {
                0 => format!("The totals are level, and {} wins the toss.", units[side].name),
                _ => format!("{} wins the melee by {margin}.", units[side].name),
            };
            Event::new("melee", text).by(side).fact("margin", margin)
        }
        Verdict::Tied => Event::new("tie", "The totals are level, and both stand.".to_owned()),
        Verdict::RollAgain => {
            Event::new("tie", "The totals are level, so both roll again.".to_owned())
        }
    }
}
