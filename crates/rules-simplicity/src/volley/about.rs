//! The rules of fire in words, and the figures that the review prints.

use sandtable_scenario::Mark::{Assumed, HouseRule, Inferred, Stated};
use sandtable_scenario::Quantity::Chance;
use sandtable_scenario::{About, Mark, Preset, Rule};

use crate::unit::Troops::{self, CloseOrder, Dragoons, LightCavalry, LightInfantry};

pub(crate) const FIRE: &[(Mark, &str)] = &[
    (
        Stated,
        "A unit fires 4 dice, or 2 if it is small and 1 if it is tiny. Each die that reaches its number is a hit.",
    ),
    (
        Inferred,
        "Close-order infantry hit on 3+, light infantry and dragoons on 4+, and light cavalry on 5+. These are the numbers that give the review’s figures.",
    ),
    (Assumed, "Artillery hits on 4+, and heavy cavalry does not fire."),
    (Stated, "A target in cover saves each hit on 4+."),
    (
        Stated,
        "If any hits are left, one more die can inflict a single DP, the game’s mark of damage. It needs 5+ with one hit, and 3+ with three.",
    ),
    (Inferred, "It needs 4+ with two hits, and 2+ with four."),
    (
        HouseRule,
        "Fire may be a single die instead, at −1 for a small unit and −2 for a tiny one. Its hit is a DP with no further roll.",
    ),
    (Assumed, "Cover saves the single die’s hit on 4+ as well."),
];

pub(crate) fn about(id: String) -> About {
    let pool = [(CloseOrder, 0.61), (LightInfantry, 0.48), (Dragoons, 0.48), (LightCavalry, 0.35)];
    let single = [(CloseOrder, 0.66), (LightInfantry, 0.5), (Dragoons, 0.5), (LightCavalry, 0.33)];
    let cover = Preset::new(
        "cover",
        "Close-order foot, at a target in cover",
        "The review gives no figure for cover.",
    )
    .set("cover", true);
    About {
        id,
        question: "Does fire tell?".to_owned(),
        rules: Rule::list(&[FIRE]),
        notes: vec![],
        presets: [pool.map(as_written).into(), single.map(single_die).into(), vec![cover]].concat(),
    }
}

fn as_written((troops, printed): (Troops, f64)) -> Preset {
    let note = "The review has 61% for our 60.9%, 48% for 48.96% and 35% for 35.6%. It seems to have cut the decimals off the last two.";
    firer(Preset::new(troops.key(), troops.label(), note), troops).prints(
        "Chance of a DP, as written",
        Chance("dp".into()),
        printed,
        0.005,
    )
}

fn single_die((troops, printed): (Troops, f64)) -> Preset {
    let (id, title) = (format!("{}-one-die", troops.key()), format!("{}, one die", troops.label()));
    firer(
        Preset::new(
            &id,
            &title,
            "The review gives 66%, 50% and 33%. It writes two in three as 66%.",
        ),
        troops,
    )
    .set("fire", "single-die")
    .prints("Chance of a DP, with a single die", Chance("dp".into()), printed, 0.005)
}

fn firer(preset: Preset, troops: Troops) -> Preset {
    if troops == CloseOrder { preset } else { preset.set("firer", troops.key()) }
}
