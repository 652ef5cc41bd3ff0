//! The bound's rules in words, and the figures that the article prints.

use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::Quantity::{Chance, Derived};
use sandtable_scenario::{About, Mark, Preset, Rule};

use crate::poh;

pub(crate) const BOUND: &[(Mark, &str)] = &[
    (Assumed, "A battery’s POH is 50, less the same 10 for cover."),
    (
        Stated,
        "The active side rolls a d100 for how many units must hit: 2 on 1 to 33, 3 on 34 to 66, and 4 on 67 to 100.",
    ),
    (
        Stated,
        "That many fire one at a time, the best shots first. The first miss ends all fire and loses the initiative.",
    ),
    (Stated, "If they all hit, every other unit fires once, and the side keeps the initiative."),
    (
        Assumed,
        "A side with fewer units than it needs still fires them one at a time, and loses the initiative.",
    ),
];

pub(crate) fn about(id: String) -> About {
    About {
        id,
        question: "Is the initiative kept?".to_owned(),
        rules: Rule::list(&[poh::RULE, BOUND]),
        notes: vec![],
        presets: vec![
            Preset::new("open", "Five stands, firing into the open", "This is the article’s worked example.")
                .prints("POH of five stands", Derived("poh".into()), 65.0, 0.0),
            Preset::new("eight", "Eight must hit, at POH 50", "The article says that this all but ends a side’s chance. We take that to mean under 1%.")
                .set("stands", 2)
                .set("need_low", 8)
                .set("need_mid", 8)
                .set("need_high", 8)
                .says("Initiative kept", Chance("kept".into()), "almost never", 0.0..=0.01),
            Preset::new("towns", "Firing at a line of towns", "Every target is in cover.").set("cover", true),
            Preset::new("brigade", "A lone brigade of three battalions", "On a roll of 67 or more it has too few units.")
                .set("battalions", 3)
                .set("batteries", 0),
        ],
    }
}
