//! The battle's rules in words, and its presets.

use sandtable_battlefield::{COMMANDERS, TABLE, VICTORY};
use sandtable_scenario::Mark::{Assumed, HouseRule, Stated};
use sandtable_scenario::{About, Mark, Preset, Rule};

use super::ready::{BRIGADES, HOST};
use crate::charge::about::CHARGE;
use crate::firefight::about::FIRE;
use crate::nerve::about::NERVE;
use crate::unit::HITS;

const SEQUENCE: &[(Mark, &str)] = &[
    (
        Stated,
        "The table is six feet wide, at an inch to 25 yards, and units have 3 to 6 bases. Forces may be unequal, enter from any edge and have objectives.",
    ),
    (
        Stated,
        "Each side has a card for every unit and general. They are shuffled together, and each card that is turned lets one of its side act. A forced move uses up that side’s next card.",
    ),
    (
        Assumed,
        "So one of its units goes without. With no card left, the move takes the first of the next turn. An action is a move, a volley or a charge.",
    ),
    (
        Stated,
        "Infantry move 8 inches and cavalry 12, and musketry reaches 8. A unit pivots on its centre at the start of its action.",
    ),
    (HouseRule, "Or it pivots at the end, as the designer wonders in his notes."),
    (Stated, "Each unit starts with an order, which changes only when a general joins it."),
    (
        Assumed,
        "The orders are attack, hold and flank. Generals move 12 inches, and artillery 4. Artillery and rockets reach 24, with a die for each base.",
    ),
    (Stated, "Matchlocks, artillery and rockets are active. Rockets fly an erratic path."),
    (
        Assumed,
        "They may swerve four times, by up to 30 degrees. They come down on the first unit in their way, friend or foe, and it must test its nerve.",
    ),
];

const PANIC: &[(Mark, &str)] = &[
    (Assumed, "A unit that loses a base to a volley tests its nerve, and gives way if it fails."),
    (
        Assumed,
        "A unit that gives way or is beaten falls back 6 inches. It routs instead, and is taken off, if it is passive, or active with a quarter of its hits, or aggressive with half. Guns and rockets rout from any charge that beats them.",
    ),
    (Stated, "A rout makes friends nearby test, except those of a better grade."),
    (Assumed, "Nearby is within 6 inches, and a friend that fails gives way."),
    (Stated, "The game ignores terrain."),
    (
        HouseRule,
        "Terrain may block sight, take 4 inches off a move, or halve the dice fired at a unit in cover.",
    ),
];

pub(crate) fn about(id: String) -> About {
    let brigades = Preset::new(
        "brigades",
        "Two trained brigades meet",
        "Each army is the other’s mirror image, so only the dice and the cards divide them.",
    );
    let generals = "A general stays with a unit that is in the fight. Otherwise, once losses begin, he fetches a unit that is holding with no enemy near, and orders it to attack. Failing that he joins the one nearest the enemy.";
    let losses = "The notes put the losses at Assaye near 25%, and warn against games that come near 100%. Ours count hits only, so a unit that routs unhurt adds nothing.";
    About {
        id,
        question: "Who wins a battle?".to_owned(),
        rules: Rule::list(&[SEQUENCE, FIRE, HITS, NERVE, CHARGE, PANIC, TABLE, VICTORY]),
        notes: COMMANDERS.into_iter().chain([generals, losses]).map(str::to_owned).collect(),
        presets: vec![
            Preset::new(
                "few",
                "A small Company force attacks a host",
                "Eight units attack sixteen, two of them with rockets.",
            ),
            BRIGADES.instead_of(&HOST, brigades),
        ],
    }
}
