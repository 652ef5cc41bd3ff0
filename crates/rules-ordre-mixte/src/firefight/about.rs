//! The firefight's rules in words, its presets, and the figures that the thread prints.

use sandtable_scenario::Mark::{Assumed, HouseRule, Stated};
use sandtable_scenario::Quantity::{Chance, Derived, Mean};
use sandtable_scenario::{About, Preset, Rule};

pub(crate) fn about(id: String) -> About {
    About {
        id,
        question: "Who wins a firefight?".to_owned(),
        rules: rules(),
        notes: vec!["The thread also gives each unit an FL of 5. No rule reads it, so it has no control here.".to_owned()],
        presets: situations().into_iter().chain(sample_fights()).collect(),
    }
}

fn rules() -> Vec<Rule> {
    Rule::list(&[&[
        (
            Stated,
            "A unit’s firing value is its CE, less the same share as it is short of 1,000 men, with that loss rounded down. Add 10 at 100 yards, or 20 at 50. It may pass 100.",
        ),
        (
            Stated,
            "A volley is one d100. Each full 10 by which the roll is under the firing value puts a hit on the target.",
        ),
        (
            Stated,
            "After every volley at it, even a miss, a unit with more hits than its cohesion tests morale. It breaks on a d100 above its MR, or without a roll once its hits are double its cohesion.",
        ),
        (
            Stated,
            "In each 12-minute turn the first side fires, then the second, unless it has broken.",
        ),
        (Assumed, "A unit may start with hits already on it. The thread’s units all start fresh."),
        (
            HouseRule,
            "The second side may fire first, a coin may settle the order for the whole fight, or both may fire before either tests. Then both can break.",
        ),
        (HouseRule, "A unit may test only after a volley that hit it."),
    ]])
}

/// The values with which the thread's author ran his ten fights.
fn understrength(preset: Preset) -> Preset {
    preset.set("a.ce", 44).set("b.ce", 38)
}

fn situations() -> Vec<Preset> {
    let ten_fights = Preset::new(
        "ten-fights",
        "Under strength, as printed (CE 44 v 38)",
        "The thread’s figures come from ten fights and ours from every possible one. A gap of this size is ordinary luck in ten.",
    );
    vec![
        Preset::new("line", "French line against Russian line", "The values in the thread’s script."),
        understrength(ten_fights)
            .prints("French wins", Chance("a".into()), 0.6, 0.005)
            .prints("Average turns", Mean("turns".into()), 7.7, 0.05),
        Preset::new(
            "by-the-rule",
            "Under strength, by the rule (880 v 550 men)",
            "The thread takes 45% of 50 as 12.5, which leaves the Russians 38. It comes to 22.5, so the thread’s own rule leaves them 28.",
        )
        .set("a.ce", 50)
        .set("b.ce", 50)
        .set("a.men", 880)
        .set("b.men", 550)
        .prints("CE of 880 French", Derived("a.firing_value".into()), 44.0, 0.0)
        .prints("CE of 550 Russians", Derived("b.firing_value".into()), 38.0, 0.0),
        Preset::new("close", "At 50 yards", "Both sides add 20, so the fight is over in half the time.")
            .set("range", 50),
        Preset::new("equal", "Equal battalions", "All that is left between them is who fires first.")
            .set("b.ce", 45)
            .set("b.mr", 50),
        Preset::new("together", "Equal battalions, firing at once", "A house rule that takes away the edge of firing first.")
            .set("b.ce", 45)
            .set("b.mr", 50)
            .set("first", "together"),
    ]
}

fn sample_fights() -> [Preset; 5] {
    let fight = |number: u32, dice: &str, [turns, on_french, on_russians]: [u32; 3]| {
        Preset::new(
            &format!("sample-{number}"),
            &format!("The thread’s sample fight {number}"),
            "The morale rolls are the thread’s. It prints hits rather than firing rolls, so we chose rolls that score those hits.",
        )
        .dice(dice)
        .prints("Turns", Mean("turns".into()), turns.into(), 0.0)
        .prints("Hits on the French", Mean("a.hits".into()), on_french.into(), 0.0)
        .prints("Hits on the Russians", Mean("b.hits".into()), on_russians.into(), 0.0)
    };
    [
        fight(1, "71,58,90,64,12,83,55,27,67,9,14,29,76,61,82", [7, 4, 6]),
        fight(2, "88,47,52,95,21,60,74,30,18,39,43,7,99,66,33,20,86", [8, 6, 5]),
        fight(3, "31,16,57,80,93,45,28,72,49,54,85,25,63,1,69", [7, 7, 2]),
        understrength(fight(
            4,
            "19,13,70,17,46,24,81,59,53,92,97,41,62,77,40,68,89,50,75,22,94",
            [10, 6, 2],
        )),
        understrength(fight(5, "56,84,78,35,91,62,48,73,30,15,3,51,11,44,6,22", [8, 5, 10])),
    ]
}
