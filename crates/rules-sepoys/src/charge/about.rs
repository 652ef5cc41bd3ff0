//! The charge's rules in words, and its presets.

use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::{About, Mark, Preset, Rule};

use crate::nerve::about::NERVE;
use crate::unit::HITS;

pub(crate) const CHARGE: &[(Mark, &str)] = &[
    (Stated, "The attacker tests its nerve, and does not charge if it fails."),
    (
        Stated,
        "The defender tests, and once more if it is taken in the flank. It gives way on any failure.",
    ),
    (Assumed, "Infantry charge with the same tests as cavalry."),
    (Stated, "Infantry never reach contact: an enemy that stands stops them."),
    (
        Stated,
        "Cavalry make contact, and both sides test at once. If only one passes, it wins. Otherwise each takes a hit, and they test again.",
    ),
    (Assumed, "If that hit destroys one unit, the other wins. It may destroy both."),
];

pub(crate) fn about(id: String) -> About {
    About {
        id,
        question: "Who wins a charge?".to_owned(),
        rules: Rule::list(&[CHARGE, NERVE, HITS]),
        notes: vec![
            "The attacker carries the position if the defender gives way or is beaten in contact."
                .to_owned(),
        ],
        presets: vec![
            Preset::new(
                "front",
                "Cavalry, from the front",
                "Aggressive horse against active troops.",
            ),
            Preset::new("flank", "Cavalry, in the flank", "The defender tests twice.")
                .set("flank", true),
            Preset::new(
                "bayonet",
                "Infantry, with the bayonet",
                "It is all decided before contact.",
            )
            .set("arm", "infantry"),
            Preset::new(
                "levies",
                "Led by a general, against passive troops",
                "As good as a charge from the front gets.",
            )
            .set("a.general", true)
            .set("b.grade", "passive"),
        ],
    }
}
