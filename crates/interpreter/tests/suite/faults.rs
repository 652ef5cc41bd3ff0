//! Scripts that once had a wrong answer or a message that missed the cause.

use sandtable_report::Headline;
use sandtable_scenario::{Ending, Pick, Scenario};

use crate::{open, replay, solve};

fn headline(scenario: &Scenario) -> String {
    let game = sandtable_interpreter::open(scenario).unwrap();
    Headline::new(game.setup(), &solve(&game).unwrap()).unwrap().to_string()
}

#[test]
fn a_comprehension_over_a_roll_is_solved_rightly() {
    let critical =
        solve(&open(include_str!("../../../../tests/faults/wrong-exact.rules"))).unwrap();
    assert!((critical.outcomes["Critical"].p - (1.0 / 6.0 + 5.0 / 6.0 * 2.0 / 52.0)).abs() < 1e-12);
    let kept = solve(&open(include_str!("../../../../tests/faults/list-from-roll.rules"))).unwrap();
    assert!((kept.measures["hits"].mean - 1.5).abs() < 1e-12);
}

#[test]
fn a_common_ending_is_found_among_exploding_dice() {
    let game = open(include_str!("../../../../tests/faults/common-ending.rules"));
    for turns in [1, 2, 5, 12] {
        let ending =
            Ending::Measure { key: "turns".to_owned(), low: turns, high: turns, outcome: None };
        assert_eq!(replay(&game, Pick::Ending(ending)).measures["turns"], turns);
    }
}

#[test]
fn an_ending_that_is_too_large_to_search_for_is_taken_from_the_batch() {
    let game = open("x = max(die for _, die in enumerate(roll(60, 100))) // 100\nmeasure x");
    let ending =
        |low| Pick::Ending(Ending::Measure { key: "x".to_owned(), low, high: low, outcome: None });
    assert_eq!(replay(&game, ending(1)).measures["x"], 1);
    let absent = game.replay(&ending(2), 200).finish().unwrap_err().to_string();
    assert!(absent.contains("not among the first 100,000 rolled"), "{absent}");
}

#[test]
fn a_label_may_show_an_input() {
    let mut scenario = Scenario::script(
        "unit a:\n  input type = \"Foot\" in [\"Foot\", \"Horse\"]\n  corps = \"I\"\nunit b like a:\n  corps = \"II\"\n\
         input need = 2 \"Need\" in 2..6\nif d6 >= need:\n  end \"a\" \"{a.type} of {a.corps} win on {need}+\"\nend \"b\" \"{b.type} win\"",
    );
    scenario.set("a.type", "Horse".into());
    assert_eq!(headline(&scenario), "“Horse of I win on 2+” in 83.3% of trials.");
    let changing = Scenario::script(
        "input t = \"x\" in [\"x\", \"y\"]\nif d6 > 3:\n  t = \"y\"\nend \"a\" \"{t} wins\"",
    );
    assert!(
        sandtable_interpreter::open(&changing).err().unwrap().message.contains("cannot change")
    );
}

#[test]
fn the_headline_is_a_sentence_about_what_the_script_names() {
    let endings = "r = d6\nmeasure r \"Score\"\nend [\"Rout\", \"Retire\", \"Stand\", \"Stand\", \"Stand\", \"Charge\"][r - 1]\n";
    let cases = [
        (
            format!("{endings}headline \"Rout\", \"Retire\" \"They give way\""),
            "“They give way” in 33.3% of trials.",
        ),
        (
            format!("{endings}headline \"Rout\", \"Charge\""),
            "“Rout” or “Charge” in 33.3% of trials.",
        ),
        (format!("{endings}headline r"), "“Score” averages 3.50, usually 2 to 5."),
        ("r = 3d6\nmeasure r \"3d6\"".to_owned(), "“3d6” averages 10.5, usually 8 to 13."),
        (
            "headline = d3 - 1\nheadline += 0\nmeasure headline \"Bases lost\"".to_owned(),
            "On average, 1 base lost, usually 0 to 2.",
        ),
    ];
    for (script, sentence) in cases {
        assert_eq!(headline(&Scenario::script(&script)), sentence);
    }
}
