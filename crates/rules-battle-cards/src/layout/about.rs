//! The layout's rules in words, and its published figure.

use sandtable_scenario::{About, Preset, Quantity, Rule};

use crate::sites::RULE;

pub(crate) fn about(id: String) -> About {
    About {
        id,
        question: "Which sites come up?".to_owned(),
        rules: Rule::list(&[RULE]),
        notes: vec![
            "The deck’s mix follows the designer’s sorting of 77 of Napoleon’s battles: 4 massive, 15 sieges, 19 pursuits and 39 standard. With your own cards, those are 1 to 4.".to_owned(),
        ],
        presets: vec![
            Preset::new("article", "The article’s deck", "Eight sites from forty, two of them massive.")
                .prints("Layouts with a massive battle", Quantity::Chance("some-massive".to_owned()), 0.364, 0.0005),
            Preset::new("later", "The later deck", "After playtests, two standard sites of size 10 became massive ones of size 11.")
                .set("sites.massive.11", 2)
                .set("sites.standard.10", 2),
        ],
    }
}
