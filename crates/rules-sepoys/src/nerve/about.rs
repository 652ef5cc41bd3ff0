//! The nerve test in words, and the figures that the notes print.

use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::Quantity::Chance;
use sandtable_scenario::{About, Mark, Preset, Rule};

pub(crate) const NERVE: &[(Mark, &str)] = &[
    (
        Stated,
        "To test its nerve an aggressive unit rolls 3 dice, an active one 2 and a passive one 1. It passes if any shows 4 or more.",
    ),
    (
        Stated,
        "A general with the unit lets it roll a failed test again, and is at risk when he does.",
    ),
    (
        Assumed,
        "He re-rolls all the dice, once for each test. After each re-roll he is lost on a d6 of 1, and a lost general gives no more.",
    ),
];

pub(crate) fn about(id: String) -> About {
    let graded = |id, title| Preset::new(id, title, "One test, with no general.");
    let (label, holds) = ("Chance to pass a test", || Chance("holds".into()));
    let three =
        |id, title, note| Preset::new(id, title, note).set("grade", "passive").set("tests", 3);
    About {
        id,
        question: "Will nerve hold?".to_owned(),
        rules: Rule::list(&[NERVE]),
        notes: vec![
            "The unit takes its tests one after another, and stops at the first that it fails."
                .to_owned(),
        ],
        presets: vec![
            graded("aggressive", "Aggressive troops").set("grade", "aggressive").says(
                label,
                holds(),
                "about 88%",
                0.875..=0.885,
            ),
            graded("active", "Active troops").prints(label, holds(), 0.75, 0.005),
            graded("passive", "Passive troops").set("grade", "passive").prints(
                label,
                holds(),
                0.5,
                0.005,
            ),
            three(
                "pressed",
                "Passive troops, tested three times",
                "The notes warn that such troops’ luck soon runs out.",
            ),
            three("led", "The same, with a general", "He helps, for as long as he lasts.")
                .set("general", true),
        ],
    }
}
