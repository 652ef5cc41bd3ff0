//! The battle's rules in words, and its presets.

use sandtable_battlefield::{COMMANDERS, TABLE, VICTORY};
use sandtable_scenario::Mark::{Assumed, HouseRule, Stated};
use sandtable_scenario::{About, Mark, Preset, Rule};

use super::ready::{ENCOUNTER, TOWNS};
use crate::bound::about::BOUND;
use crate::melee::about::MELEE;
use crate::poh;

const SEQUENCE: &[(Mark, &str)] = &[
    (Stated, "Each side has about 12 battalions of 3 to 6 stands, and 3 batteries."),
    (
        Stated,
        "In a bound the active side moves, the other side’s cavalry move in reaction, and the other side fires 2 units of its choice. Then the active side fires, and melees are fought. A side that keeps the initiative is active again.",
    ),
    (
        HouseRule,
        "Or the sides take plain turns, in which one moves, fires with every unit and fights.",
    ),
    (
        Assumed,
        "Battalions move 6 inches and fire 6. Batteries move 4 and fire 20. Cavalry move 10 and do not fire. Turning is free. Rough ground costs 2 inches, and cavalry cannot enter it. Towns give cover.",
    ),
];

const LOSSES: &[(Mark, &str)] = &[
    (
        Assumed,
        "Cavalry count 2 more stands in melee, and a battery counts as 1. The loser takes a marker and falls back 6 inches, or is overrun if it is a battery.",
    ),
    (
        Assumed,
        "A hit by fire is a marker too. A unit breaks when it has as many markers as stands.",
    ),
];

pub(crate) fn about(id: String) -> About {
    let encounter = Preset::new(
        "encounter",
        "Equal armies meet in the open",
        "Each army is the other’s mirror image, so only the dice divide them.",
    );
    let phases = "The article gives five of the bound’s eight phases, and only those are played. It does not list the armies, so ours are made to fit its numbers.";
    About {
        id,
        question: "Who wins a battle?".to_owned(),
        rules: Rule::list(&[SEQUENCE, poh::RULE, BOUND, MELEE, LOSSES, TABLE, VICTORY]),
        notes: COMMANDERS.into_iter().chain([phases]).map(str::to_owned).collect(),
        presets: vec![
            Preset::new(
                "towns",
                "The French attack a line of towns",
                "The French must take two of the three towns, or break the British.",
            ),
            ENCOUNTER.instead_of(&TOWNS, encounter),
        ],
    }
}
