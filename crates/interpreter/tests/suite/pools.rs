//! Pools are solved without listing their throws, however a rule is written.

use std::fs;

use sandtable_report::{Failure, Report};
use sandtable_scenario::{Effort, Ending, Pick, Scenario};
use serde_json::Value;

use crate::{open, replay, sample, solve};

/// Within these limits, no pool below can be listed.
fn modestly(rules: &str) -> Report {
    solve(&open(rules).with_effort(Effort::Modest)).unwrap_or_else(|why| panic!("{why}\n{rules}"))
}

fn assert_alike(ways: &[&str]) {
    let first = modestly(ways[0]).measures["m"].clone();
    for way in &ways[1..] {
        let other = &modestly(way).measures["m"];
        assert!(
            (other.mean - first.mean).abs() < 1e-9 && (other.sd - first.sd).abs() < 1e-9,
            "{way}"
        );
    }
}

#[test]
fn the_reference_scripts_have_icepools_answers() {
    let read = |name: &str| {
        fs::read_to_string(format!("{}/../../tests/pools/{name}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    let cases: Vec<Value> = serde_json::from_str(&read("answers.json")).unwrap();
    assert_eq!(cases.len(), 11);
    for case in cases {
        let game = open(&read(case["script"].as_str().unwrap()));
        let report = game.solve_and_check(2000).finish().unwrap();
        for name in ["outcomes", "means", "sds"] {
            let found = |key: &str| match name {
                "outcomes" => report.outcomes[key].p,
                "means" => report.measures[key].mean,
                _ => report.measures[key].sd,
            };
            for (key, expected) in case[name].as_object().into_iter().flatten() {
                assert!(
                    (found(key) - expected.as_f64().unwrap()).abs() < 1e-9,
                    "{key} of {case}: {}",
                    found(key)
                );
            }
        }
    }
}

#[test]
fn keeping_the_best_is_quick_however_it_is_written() {
    assert_alike(&[
        "measure m = 30d10kh3",
        "measure m = 30D10DL27",
        "measure m = sum(roll(30, 10)[:3])",
        "measure m = sum(sorted([d10 for i in range(30)])[-3:])",
        "dice = pool(30, d10)\nmeasure m = dice[0] + dice[1] + dice[2]",
        "a, b, c = highest(3, roll(10, 10) + roll(20, 10))\nmeasure m = a + b + c",
        "measure m = 33 - sum(lowest(3, roll(30, range(1, 11))))",
        "def best(dice):\n    return sum(x for x in reversed(sorted(dice))[:3])\nmeasure m = best(roll(30, 10))",
        "dice = roll(30, 10)\nm = 0\nfor i in range(3):\n    m += dice.pop(0)\nmeasure m",
        "dice = roll(30, 10)\nm = 0\nfor i in range(3):\n    m += max(dice)\n    dice.remove(max(dice))\nmeasure m",
        "input attack = dice \"30d10kh3\"\nmeasure m = attack",
        "unit hero:\n    dice = roll(30, 10)\nmeasure m = sum(highest(3, hero.dice))",
    ]);
}

#[test]
fn pairing_off_is_quick_however_it_is_written() {
    const ROLL: &str = "a = roll(12, 6)\nb = roll(12, 6)\n";
    let ways = [
        "measure m = sum(x > y for x, y in zip(a, b))",
        "measure m = len([1 for i in range(12) if a[i] > b[i]])",
        "m = 0\nfor x, y in zip(sorted(a), sorted(b)):\n    if x <= y:\n        continue\n    m += 1\nmeasure m",
        "m = 0\nfor i in range(min(len(a), len(b))):\n    if a[i] > b[i]:\n        m += 1\nmeasure m",
        "measure m = [p[0] > p[1] for p in zip(a, b)].count(True)",
    ];
    assert_alike(&ways.map(|way| format!("{ROLL}{way}")).each_ref().map(String::as_str));
}

#[test]
fn counts_and_sets_are_quick_however_they_are_written() {
    assert_alike(&[
        "measure m = total(40, pick([-1, 0, 0, 0, 0, 0, 0, 1, 1, 2]))",
        "dice = roll(40, 10)\nmeasure m = len([x for x in dice if x >= 8]) + dice.count(10) - dice.count(1)",
        "m = 0\nfor x in roll(40, 10):\n    if x == 10:\n        m += 2\n    elif x >= 8:\n        m += 1\n    elif x == 1:\n        m -= 1\nmeasure m",
        "score = {\"miss\": 0, \"hit\": 1, \"crit\": 2, \"skull\": -1}\nfaces = [\"miss\"] * 6 + [\"hit\", \"hit\", \"crit\", \"skull\"]\nmeasure m = sum(score[f] for f in roll(40, faces))",
    ]);
    assert_alike(&[
        "measure m = groups(roll(20, 10))[0][0]",
        "measure m = max(size for size, face in groups(roll(20, 10)))",
        "measure m = max(groups(roll(20, 10)))[0]",
    ]);
    assert_alike(&[
        "measure m = count(30, d20 == 20) > 0",
        "measure m = 20 in roll(30, 20)",
        "measure m = any(x == 20 for x in roll(30, 20))",
        "measure m = not all([x < 20 for x in roll(30, 20)])",
    ]);
}

#[test]
fn the_forms_have_the_chances_that_paper_gives() {
    let cases = [
        ("straight(roll(5, 6)) == 5", 240.0 / 7776.0),
        ("[size for size, face in groups(roll(5, 6))] == [3, 2]", 300.0 / 7776.0),
        ("4d6kh3", 15869.0 / 1296.0),
        ("2d20kl", 7.175),
        ("3d6!", 12.6),
        ("d6!=3", 5.0 / 6.0),
        ("d6!==7", 1.0 / 36.0),
        ("4dF == 4", 1.0 / 81.0),
        ("dF", 0.0),
        ("reroll(d6, [1, 2])", 25.0 / 6.0),
        ("explode(2d6)", 7.2),
        ("len(without(roll(2, 2), [1]))", 1.25),
    ];
    for (roll, mean) in cases {
        let found = modestly(&format!("measure m = {roll}")).measures["m"].mean;
        assert!((found - mean).abs() < 1e-9, "{roll}: {found}");
    }
}

#[test]
fn a_pool_too_large_says_why_and_is_still_sampled() {
    let game =
        open("x = 1\ndice = roll(60, 20)\nmeasure m = sum(i * die for i, die in enumerate(dice))")
            .with_effort(Effort::Modest);
    let Err(why @ Failure::TooBig(_)) = solve(&game) else { panic!("it was solved") };
    assert!(
        ["line 3", "too many throws", "fewer dice"]
            .iter()
            .all(|words| why.to_string().contains(words)),
        "{why}"
    );
    assert!(sample(&game, 100).unwrap().measures["m"].mean > 0.0);
}

#[test]
fn a_replay_shows_every_die_and_which_were_kept() {
    let game = open("dice = roll(4, 6)\nbest = highest(2, dice)\nmeasure m = 3d6!kl1");
    let story = replay(&game, Pick::Dice("2, 5, 1, 4, 6, 2, 3, 5".to_owned()));
    let told =
        story.events.iter().map(|event| format!("{} {}", event.rolls_in_words(), event.text));
    assert_eq!(
        Vec::from_iter(told),
        [
            "4d6: 2 5 1 4 Line 1 rolls for “dice = roll(4, 6)”. It comes to [5, 4, 2, 1].",
            " Line 2 keeps [5, 4] for “best = highest(2, dice)”.",
            "4d6: 6 2 3 5 Line 3 rolls for “measure m = 3d6!kl1”. It keeps [3]. It comes to 3."
        ]
    );
}

#[test]
fn dice_are_found_for_an_ending_too_rare_to_roll() {
    let game = open(
        "a = roll(20, 10)\nb = pool(5, d6!)\nmeasure m = sum(highest(3, a)) + len(without(b, a))\nmeasure other = 9d9",
    );
    let rare = |key: &str, low| {
        replay(
            &game,
            Pick::Ending(Ending::Measure { key: key.to_owned(), low, high: low, outcome: None }),
        )
    };
    assert_eq!((rare("m", 4).measures["m"], rare("other", 81).measures["other"]), (4, 81));
}

#[test]
fn the_dice_page_points_at_a_bad_roll_and_answers_the_rest() {
    let game = sandtable_interpreter::open(&Scenario::dice(
        "3d6, 2d6 >= 7\n4d6k3, d6 // (d2 - 1), 10d6 >= 4, d8 + 2 \"Axe\", d2 / 2",
    ))
    .unwrap();
    let (setup, report) = (game.setup(), solve(&game).unwrap());
    let means = setup
        .measures
        .iter()
        .map(|it| (it.label.as_str(), (report.measures[&it.key].mean * 1e3).round()));
    assert_eq!(
        Vec::from_iter(means),
        [("3d6", 10500.0), ("2d6 >= 7", 583.0), ("Axe", 6500.0), ("d2 / 2", 750.0)]
    );
    let left_out = &setup.written.as_ref().unwrap().left_out;
    let places =
        left_out.iter().flat_map(|it| &it.excerpt).map(|it| (it.line, it.column, it.width));
    assert_eq!(Vec::from_iter(places), [(3, 1, 5), (4, 1, 14), (5, 1, 9)]);
    assert!(
        left_out[2].excerpt.as_ref().unwrap().fixes[0].rules.contains("1),count(10, d6 >= 4),d8")
    );
    let beats = report.measures["roll_6"].beats(&report.measures["roll_1"]).unwrap();
    assert!((beats - 207.0 / 1728.0).abs() < 1e-12, "{beats}");
    let script = solve(&open(setup.script.as_ref().unwrap())).unwrap();
    assert_eq!(script.measures, report.measures);
}
