//! The rules of melee in words, and the figures that the review prints.

use sandtable_scenario::Mark::{Assumed, HouseRule, Inferred, Stated};
use sandtable_scenario::Quantity::Chance;
use sandtable_scenario::{About, Mark, Preset, Rule};
use sandtable_words::several;

pub(crate) const MELEE: &[(Mark, &str)] = &[
    (
        Stated,
        "In melee each unit totals 4 dice, or 2 if it is small and 1 if it is tiny, with 2 more dice for each advantage. The higher total wins.",
    ),
    (
        Inferred,
        "A coin settles level totals. The review does not say so, but its figures fit that best.",
    ),
    (Assumed, "Level totals may instead be rolled again, or leave both units standing."),
    (HouseRule, "An advantage may give one die instead of two, or 2 points on the total."),
    (
        HouseRule,
        "Or each unit rolls a single d6, with +1 for each advantage, −1 if it is small and −2 if it is tiny.",
    ),
];

pub(crate) fn about(id: String) -> About {
    About {
        id,
        question: "How sure is a melee?".to_owned(),
        rules: Rule::list(&[MELEE]),
        notes: vec![],
        presets: presets(),
    }
}

fn presets() -> Vec<Preset> {
    let wins = || Chance("a".into());
    let written = |advantages| {
        ahead_by(
            advantages,
            "two-dice",
            "as written",
            "This is the review’s complaint: the side with the advantage nearly always wins.",
        )
    };
    let mut presets = vec![
        written(1).says("Attacker wins, as written", wins(), "about 90%", 0.875..=0.925),
        written(2).says("Attacker wins, as written", wins(), "over 99%", 0.99..=1.0),
    ];
    for (advantages, printed) in [(1, 0.75), (2, 0.9), (3, 0.97)] {
        let preset = ahead_by(advantages, "one-die", "one die each", ROUND);
        presets.push(preset.set("melee", "one-die").prints(
            "Attacker wins, with a die an advantage",
            wins(),
            printed,
            0.005,
        ));
    }
    for (advantages, printed) in [(1, 0.66), (2, 0.8), (3, 0.9)] {
        let preset = ahead_by(advantages, "plus-two", "+2 each", ROUND);
        presets.push(preset.set("melee", "plus-two").prints(
            "Attacker wins, with +2 an advantage",
            wins(),
            printed,
            0.005,
        ));
    }
    let single = ahead_by(
        1,
        "single-d6",
        "a single d6",
        "The review says that this comes close to +2 on the total.",
    );
    presets.push(single.set("melee", "single-d6"));
    let all = Preset::new(
        "four-systems",
        "All four systems on one chart",
        "The review’s whole argument.",
    );
    presets.push(all.sweep("a.advantages", "melee"));
    presets
}

const ROUND: &str = "The review seems to round its figures, and does not say what it does with ties. None is more than about a point from ours.";

fn ahead_by(advantages: u32, system: &str, in_words: &str, note: &str) -> Preset {
    let title = format!("{}, {in_words}", several(advantages, "advantage"));
    let preset = Preset::new(&format!("{system}-{advantages}"), &title, note);
    if advantages == 1 { preset } else { preset.set("a.advantages", advantages) }
}
