//! The rules of the cards in words, and their presets.

use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::{About, Mark, Preset, Rule};

const CARDS: &[(Mark, &str)] = &[
    (
        Stated,
        "Each unit and each general puts one card in the deck. It is shuffled, and turned one card at a time.",
    ),
    (
        Stated,
        "A move that a side is forced to make uses up its next card. Each of its other cards is a free action.",
    ),
    (
        Assumed,
        "All the forced moves are due when the deck is shuffled, so they take the side’s first cards.",
    ),
];

pub(crate) fn about(id: String) -> About {
    About {
        id,
        question: "How do cards fall?".to_owned(),
        rules: Rule::list(&[CARDS]),
        notes: vec![
            "A run is a side’s free actions with no free action of the enemy between them. It is our measure of the momentum that the notes describe.".to_owned(),
            "In a replay, a draw of 1 is the first side’s card and 2 is the second’s.".to_owned(),
        ],
        presets: vec![
            Preset::new("even", "Eight cards each", "Neither side has a forced move."),
            Preset::new("reeling", "The Mahrattas have three forced moves", "A side that is falling back gives its enemy longer runs.")
                .set("b.compulsory", 3),
            Preset::new("large", "Twelve cards each", "A larger battle.").set("a.cards", 12).set("b.cards", 12),
            Preset::new("outnumbered", "Six cards against twelve", "A small army against a large one.")
                .set("a.cards", 6)
                .set("b.cards", 12),
        ],
    }
}
