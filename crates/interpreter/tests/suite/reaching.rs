//! Tracks, sections, measures of other kinds, mixed lists and Python's habits.

use sandtable_report::Failure;
use sandtable_scenario::Scale;

use crate::{open, sample, solve};

fn mean(rules: &str) -> f64 {
    solve(&open(rules)).unwrap_or_else(|why| panic!("{why}\n{rules}")).measures["m"].mean
}

#[test]
fn each_habit_means_what_it_does_in_python() {
    let cases = [
        (
            "armour = {\"head\": 3, \"body\": 5}\narmour[pick(armour.keys())] -= d2\nmeasure m = sum(armour.values())",
            6.5,
        ),
        (
            "t = {\"a\": [1, 2], \"b\": [3]}\nt[\"b\"] += [4]\nmeasure m = sum(len(v) for k, v in t.items() if k == \"b\")",
            2.0,
        ),
        ("measure m = sum(i * x for i, x in enumerate([5, 7], start=1))", 19.0),
        (
            "measure m = sum(a * b * c for a, b, c in zip([1, 2], reversed([3, 4]), [1, 1, 1]))",
            10.0,
        ),
        ("x = 3\nx **= 2\nmeasure m = -2 ** 2 + 2 ** 3 ** 2 + x", 517.0),
        ("measure m = 2 ** -2 + 1.5 ** 2", 2.5),
        ("measure m = sqrt(2) * sqrt(8) + sqrt(6.25)", 6.5),
        ("unit a:\n    class = 2\n    type = 3\nmeasure m = a.class * a.type", 6.0),
        (
            "bag = [3, 2, \"eye\"]\nm = 0\nfor i in range(2):\n    chit = draw(bag)\n    if chit != \"eye\":\n        m += chit\nmeasure m",
            10.0 / 3.0,
        ),
        (
            "bag = [1] * 3 + [\"eye\"]\nmeasure m = sum([x for x in roll(20, bag) if x != \"eye\"])",
            15.0,
        ),
        (
            "dice = {\"red\": [1, 2, \"hit\"], \"blue\": [\"hit\", 0]}\nmeasure m = pick(dice[\"blue\"]) == \"hit\"",
            0.5,
        ),
        ("input cost = 3\nslain = d2\nmeasure m = slain / cost", 0.5),
        (
            "input turn_limit = 3 in 1..9\neach turn:\n    if d2 == 1:\n        end \"Out\"\nmeasure m = count(turn, d6 >= 4)",
            0.875,
        ),
    ];
    for (rules, expected) in cases {
        assert!((mean(rules) - expected).abs() < 1e-9, "{}\n{rules}", mean(rules));
    }
}

#[test]
fn arithmetic_on_a_symbol_is_a_fault_with_its_line() {
    for using in ["pick(bag) + 1", "sum(bag)", "pick(bag) > 2", "max(roll(9, bag))"] {
        let game = open(&format!("bag = [3, 2, \"eye\"]\nx = {using}\nmeasure x"));
        for failure in [solve(&game).unwrap_err(), sample(&game, 100).unwrap_err()] {
            assert!(
                matches!(&failure, Failure::Fault { line: Some(2), message, .. } if message.contains("symbol")),
                "{failure}"
            );
        }
    }
}

#[test]
fn a_measure_may_be_a_text_and_be_read_for_one_outcome() {
    let game = open(
        "r = d6\nplace = [\"legs\", \"body\", \"body\", \"body\", \"arms\", \"head\"][r - 1]\nmeasure place\nmeasure r\nend \"high\" if r > 4 else \"low\"",
    );
    let (mut report, names) =
        (solve(&game).unwrap(), ["legs", "body", "arms", "head"].map(str::to_owned));
    assert_eq!(game.setup().measures[0].scale, Scale::Names(names.into()));
    assert_eq!(report.measures["place"].mode().0, 1);
    assert!(
        (report.given("r", "low").unwrap().measures["r"].distribution[3].1 - 0.25).abs() < 1e-12
    );
    report.forget_distributions();
    let (mean, sd) = report.mean_given("r", "high").unwrap();
    assert!((mean - 5.5).abs() < 1e-9 && (sd - 0.5).abs() < 1e-9);
}

#[test]
fn a_track_keeps_the_last_value_of_a_trial_that_has_ended() {
    let game = open(
        "input turn_limit = 3 in 1..9\nunit red:\n    bases = 2\neach turn:\n    red.bases -= d2 - 1\n    if red.bases == 0:\n        end \"Gone\"\ntrack red.bases \"Redcoats\"\ntrack share = red.bases / 2",
    );
    let (exact, rolled) = (solve(&game).unwrap(), sample(&game, 20_000).unwrap());
    assert_eq!(exact.tracks["red.bases"].means, [1.5, 1.0, 0.625]);
    assert_eq!(
        (&exact.tracks["share"].means[..], exact.tracks["share"].p75[0]),
        (&[0.75, 0.5, 0.3125][..], 1.0)
    );
    assert!(
        rolled.tracks["red.bases"]
            .means
            .iter()
            .zip([1.5, 1.0, 0.625])
            .all(|(a, b)| (a - b).abs() < 0.02)
    );
}

#[test]
fn a_section_holds_the_inputs_after_it() {
    let game = open(
        "input a = 1\nsection \"Weather\"\ninput b = 1\nsection \"Fine print\" folded\ninput c = 1\nmeasure m = a + b + c",
    );
    let places = game.setup().fields.iter().map(|it| (it.section.as_deref(), it.fold.as_deref()));
    assert_eq!(
        Vec::from_iter(places),
        [(None, None), (Some("Weather"), None), (None, Some("Fine print"))]
    );
}

#[test]
fn a_script_may_use_the_new_words_as_its_own_names() {
    let functions = "pool highest lowest groups straight without explode reroll zip enumerate reversed sqrt choose";
    for word in
        format!("{functions} track section aim most least folded dF d6kh3 items keys values")
            .split(' ')
    {
        let uses = [
            format!("{word} = 2\n{word} += 1\nmeasure m = {word}"),
            format!("input {word} = 3\nmeasure m = {word}"),
            format!("def {word}(x):\n    return x + 1\n{word}(0)\nmeasure m = {word}(2)"),
            format!("unit {word}:\n    {word} = 2\n{word}.{word} += 1\nmeasure m = {word}.{word}"),
            format!(
                "{word} = [1]\n{word}[0] = 2\n{word} and {word}.pop()\nmeasure m = 3 + len({word})"
            ),
        ];
        uses.iter().for_each(|rules| assert_eq!(mean(rules), 3.0, "{rules}"));
    }
}
