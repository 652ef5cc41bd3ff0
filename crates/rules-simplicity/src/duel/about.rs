//! The duel's rules in words, and its presets.

use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::{About, Mark, Preset, Rule};

use crate::melee::about::MELEE;
use crate::volley::about::FIRE;

const SHAPE: &[(Mark, &str)] = &[
    (
        Assumed,
        "Two units meet alone. In each of the first turns the first side fires, and then the second unless it has routed. Every later turn is one melee.",
    ),
    (Stated, "The loser of a melee takes 2 DP, and a unit routs at 4."),
    (Assumed, "A unit may start with DP on it, or rout at another number to stand for its grade."),
];

pub(crate) fn about(id: String) -> About {
    About {
        id,
        question: "Who wins a duel?".to_owned(),
        rules: Rule::list(&[SHAPE, FIRE, MELEE]),
        notes: vec![
            "On the table a melee’s loser also retreats 10 cm. Here the two close again at once."
                .to_owned(),
        ],
        presets: vec![
            Preset::new(
                "lines",
                "Two lines of close-order foot",
                "Two volleys cannot rout a fresh unit, so firing first is worth nothing.",
            ),
            Preset::new(
                "cavalry",
                "Heavy cavalry with an advantage",
                "It takes two volleys that it cannot return, and then charges.",
            )
            .set("a.type", "heavy-cavalry")
            .set("a.advantages", 1),
            Preset::new(
                "skirmishers",
                "A line against light infantry in cover",
                "Six turns of fire come before the melee.",
            )
            .set("b.type", "light-infantry")
            .set("b.cover", true)
            .set("volleys", 6),
            Preset::new(
                "fewer-dice",
                "The review’s game with fewer dice",
                "A single die for fire, and a single d6 for melee.",
            )
            .set("fire", "single-die")
            .set("melee", "single-d6"),
        ],
    }
}
