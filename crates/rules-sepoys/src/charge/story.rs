//! The charge in words.

use sandtable_model::Event;

use crate::unit::Unit;

fn does(unit: &Unit, kind: &str, what: &str) -> Event {
    Event::new(kind, format!("{} {what}.", unit.name)).by(unit.side)
}

pub(super) fn refused(attacker: &Unit) -> Event {
    does(attacker, "refused", "will not go in")
}

pub(super) fn gave_way(defender: &Unit) -> Event {
    does(defender, "gave-way", "gives way before the charge arrives")
}

pub(super) fn stopped(attacker: &Unit) -> Event {
    does(attacker, "stopped", "halts short of an enemy that stands")
}

pub(super) fn contact(attacker: &Unit) -> Event {
    does(attacker, "contact", "presses its charge home")
}

pub(super) fn breaks_off(loser: &Unit) -> Event {
    does(loser, "beaten", "is the only one to fail, and is beaten")
}

pub(super) fn hit_each([a, b]: [&Unit; 2], hits: u32, destroyed: [bool; 2]) -> Event {
    let result = match destroyed {
        [true, true] => " Both are destroyed.".to_owned(),
        [true, false] => format!(" {} is destroyed.", a.name),
        [false, true] => format!(" {} is destroyed.", b.name),
        [false, false] => String::new(),
    };
    let text = format!(
        "Neither has the better of it, so each takes a hit. That makes {hits} in this melee.{result}"
    );
    Event::new("hits", text).fact("total", hits)
}
