//! The charge in words.

use sandtable_report::Event;
use sandtable_words::grammar::{agreed, does, its};

use crate::unit::Unit;

fn event(unit: &Unit, kind: &str, what: &str) -> Event {
    Event::new(kind, does(&unit.name, what) + ".").by(unit.side)
}

pub(super) fn refused(attacker: &Unit) -> Event {
    event(attacker, "refused", "will not go in")
}

pub(super) fn gave_way(defender: &Unit) -> Event {
    event(defender, "gave-way", "gives way before the charge arrives")
}

pub(super) fn stopped(attacker: &Unit) -> Event {
    event(attacker, "stopped", "halts short of an enemy that stands")
}

pub(super) fn contact(attacker: &Unit) -> Event {
    event(attacker, "contact", &format!("presses {} charge home", its(&attacker.name)))
}

pub(super) fn breaks_off(loser: &Unit) -> Event {
    event(loser, "beaten", &format!("fails alone, and {}", agreed(&loser.name, "is beaten")))
}

pub(super) fn hit_each([a, b]: [&Unit; 2], hits: u32, destroyed: [bool; 2]) -> Event {
    let result = match destroyed {
        [true, true] => " Both are destroyed.".to_owned(),
        [true, false] => format!(" {}.", does(&a.name, "is destroyed")),
        [false, true] => format!(" {}.", does(&b.name, "is destroyed")),
        [false, false] => String::new(),
    };
    let text = format!(
        "Neither has the better of it, so each takes a hit. That makes {hits} in this melee.{result}"
    );
    Event::new("hits", text).fact("total", hits)
}
