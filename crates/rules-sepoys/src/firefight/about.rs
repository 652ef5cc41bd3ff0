//! The firefight's rules in words, and its presets.

use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::{About, Mark, Preset, Rule};

use crate::nerve::about::NERVE;
use crate::unit::HITS;

const ORDER: &[(Mark, &str)] = &[(
    Assumed,
    "Each turn a coin, standing for the cards, says who fires first. The other replies if it is still there.",
)];

pub(crate) const FIRE: &[(Mark, &str)] = &[
    (
        Stated,
        "Each base fires one die. The roll that it needs depends on the grades of both the firer and the target.",
    ),
    (
        Assumed,
        "It needs 5+ against equals, 4+ against one grade lower, 3+ against two lower, and 6 against any higher.",
    ),
];

const TEST: &[(Mark, &str)] = &[(
    Assumed,
    "A unit that loses a base to a volley tests its nerve once. If it fails it falls back, and the firer wins.",
)];

pub(crate) fn about(id: String) -> About {
    About {
        id,
        question: "Quality or numbers?".to_owned(),
        rules: Rule::list(&[ORDER, FIRE, TEST, HITS, NERVE]),
        notes: vec![],
        presets: vec![
            Preset::new(
                "quality",
                "Four aggressive bases against six active",
                "The better unit is outnumbered.",
            ),
            Preset::new("equals", "Six active bases each", "An even fight.")
                .set("a.grade", "active")
                .set("a.bases", 6),
            Preset::new(
                "horde",
                "Four active bases against twelve passive",
                "Three to one, in poor troops.",
            )
            .set("a.grade", "active")
            .set("b.grade", "passive")
            .set("b.bases", 12),
        ],
    }
}
