//! The streak's rules in words, and its presets.

use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::{About, Mark, Preset, Rule};

use crate::bound::about::BOUND;
use crate::poh;

const STREAK: &[(Mark, &str)] = &[
    (Stated, "A side that keeps the initiative is active again in the next bound."),
    (Assumed, "It takes no losses meanwhile, so each bound has the same odds."),
];

pub(crate) fn about(id: String) -> About {
    About {
        id,
        question: "How long a streak?".to_owned(),
        rules: Rule::list(&[poh::RULE, BOUND, STREAK]),
        notes: vec!["Only the fire that decides the initiative is rolled here.".to_owned()],
        presets: vec![
            Preset::new(
                "open",
                "Five stands, firing into the open",
                "The article’s worked example.",
            ),
            Preset::new("strong", "Six stands", "The article’s largest battalions.")
                .set("stands", 6),
            Preset::new(
                "easy",
                "Only one or two must hit",
                "A kinder table, to see how far a side can run.",
            )
            .set("need_low", 1)
            .set("need_mid", 1)
            .set("need_high", 2),
        ],
    }
}
