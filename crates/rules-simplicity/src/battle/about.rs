//! The battle's rules in words, and its presets.

use sandtable_battlefield::{COMMANDERS, TABLE, VICTORY};
use sandtable_scenario::Mark::{Assumed, Reported, Stated};
use sandtable_scenario::{About, Mark, Preset, Rule};

use super::ready::{MEETING, REARGUARD};
use crate::melee::about::MELEE;
use crate::volley::about::FIRE;

const MOVEMENT: &[(Mark, &str)] = &[
    (
        Stated,
        "One player moves, fires and fights, and then the other. All units have the same frontage, and there are no formations.",
    ),
    (
        Stated,
        "Each type has its own move. Light units turn for free, and others pay for it. Rough ground slows close-order infantry, and cavalry cannot enter it.",
    ),
    (Reported, "Infantry move 10 cm, and a turn or rough ground costs 5."),
    (
        Assumed,
        "Artillery moves as close-order infantry do, light cavalry 25 cm, and other cavalry 20. Muskets reach 12 cm, light infantry 16, carbines 10 and guns 50.",
    ),
    (
        Stated,
        "Light infantry may pass through friends. They may move and then fire, or fire and then move.",
    ),
    (Assumed, "Any other unit that moves or turns does not fire."),
];

const AFTERMATH: &[(Mark, &str)] = &[
    (
        Stated,
        "More friends near the melee is an advantage. So is being mounted against light infantry in the open.",
    ),
    (Reported, "Near is within 10 cm."),
    (
        Assumed,
        "So is being on the enemy’s flank or rear, being in cover when he is not, heavy cavalry against lighter, and anything against artillery.",
    ),
    (
        Stated,
        "The loser takes 2 DP and retreats 10 cm. A unit that is forced through another is eliminated, unless it is light infantry among friends. A unit routs at 4 DP.",
    ),
];

pub(crate) fn about(id: String) -> About {
    let rearguard = Preset::new(
        "rearguard",
        "A rearguard holds a village",
        "Eleven units attack six, and two more come to help in turn 3.",
    );
    About {
        id,
        question: "Who wins a battle?".to_owned(),
        rules: Rule::list(&[MOVEMENT, FIRE, MELEE, AFTERMATH, TABLE, VICTORY]),
        notes: COMMANDERS.map(str::to_owned).into(),
        presets: vec![
            Preset::new(
                "meeting",
                "Equal armies meet at a village",
                "Each army is the other’s mirror image, so only the dice divide them.",
            ),
            REARGUARD.instead_of(&MEETING, rearguard),
        ],
    }
}
