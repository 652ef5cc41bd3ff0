//! The melee's rules in words, and its presets.

use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::Quantity::Derived;
use sandtable_scenario::{About, Mark, Preset, Rule};

use crate::poh;

pub(crate) const MELEE: &[(Mark, &str)] = &[
    (
        Stated,
        "In melee each side strikes at its POH, and a hit puts a casualty marker on the other.",
    ),
    (Assumed, "Each side strikes once, and the other’s cover counts."),
    (
        Stated,
        "Then each scores a d10, times its own stands plus the markers on the enemy. The higher score wins.",
    ),
    (
        Assumed,
        "The d10 reads 1 to 10. Level scores leave both standing, or go to a coin, or are rolled again.",
    ),
];

pub(crate) fn about(id: String) -> About {
    About {
        id,
        question: "Who wins a melee?".to_owned(),
        rules: Rule::list(&[poh::RULE, MELEE]),
        notes: vec![],
        presets: vec![
            Preset::new("five-four", "Five stands against four", "The article works out the POH of five stands for fire, and says that melee is handled in the same way.")
                .prints("POH of five stands", Derived("a.poh".into()), 65.0, 0.0),
            Preset::new("matrix", "The article’s matrix: the d10s alone", "With no strikes, each of the 100 squares has one result.")
                .set("strike", false),
            Preset::new("town", "Six stands storm three in a town", "The article’s largest battalion against its smallest.")
                .set("a.stands", 6)
                .set("b.stands", 3)
                .set("b.cover", true),
            Preset::new("battered", "Five stands with three markers, against four", "Markers soon outweigh a stand.")
                .set("a.markers", 3),
        ],
    }
}
