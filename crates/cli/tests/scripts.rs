//! `.rules` files.

#![allow(clippy::unwrap_used)]

mod common;

use std::fs;

use common::{FIREFIGHT, data, refusal, text, text_and_notes};
use serde_json::json;

/// Runs `check` with the path of a script.
fn with_file(name: &str, bytes: impl AsRef<[u8]>, check: impl FnOnce(&str)) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    check(path.to_str().unwrap());
}

#[test]
fn a_mistake_is_shown_under_its_line() {
    with_file("morale.rules", "morale = 7\nif True:\n\tx = 2d6 > moral\n", |path| {
        assert_eq!(
            refusal(&["run", path]),
            "error: Nothing is called `moral`.\n3 |     x = 2d6 > moral\n  |               ^^^^^\nhint: Did you mean `morale`?\n"
        );
    });
}

#[test]
fn a_measure_may_be_a_fraction_or_a_text_and_be_read_for_one_outcome() {
    let rules = "input need = 3 in 2..4\nr = d4\nmeasure half = r / 2\nmeasure kind = \"odd\" if r % 2 else \"even\"\nend \"hit\" if r >= need else \"miss\"";
    with_file("kinds.rules", rules, |path| {
        let measures = &data(&["run", path, "--exact"])["measures"];
        assert_eq!(measures["half"]["distribution"][0], json!([0.5, 0.25]));
        assert_eq!(measures["kind"]["distribution"], json!([["odd", 0.5], ["even", 0.5]]));
        let found = data(&["balance", path, "--vary", "need", "--goal", "half@hit=1.5"]);
        assert_eq!((&found["value"], &found["achieved"]), (&json!(2), &json!(1.5)));
    });
}

#[test]
fn odds_gives_each_roll_and_points_at_a_bad_one() {
    let rolls = &data(&["odds", "d4, 4d6kh3", "2d6 >= 7"])["rolls"];
    assert_eq!(rolls[0]["distribution"], json!([[1, 0.25], [2, 0.25], [3, 0.25], [4, 0.25]]));
    assert_eq!(rolls[1]["text"], "4d6kh3");
    assert!((rolls[1]["mean"].as_f64().unwrap() - 15869.0 / 1296.0).abs() < 1e-12);
    assert!((rolls[2]["mean"].as_f64().unwrap() - 7.0 / 12.0).abs() < 1e-12);
    assert!(text(&["odds", "d4", "d6"]).contains("\n5       0%     16.7%\n"));
    assert!(refusal(&["odds", "3d6", "2d6 +* 1"]).contains("2 | 2d6 +* 1\n"));
}

#[test]
fn odds_samples_a_pool_that_is_too_large_and_says_so() {
    let (json, notes) = text_and_notes(&["odds", "100d100kh50", "--runs", "200", "--json"]);
    assert!(json.contains("sampled") && notes.contains("use fewer dice or sides"), "{notes}");
}

#[test]
fn a_fault_names_its_line_and_what_to_replay() {
    with_file("table.rules", "x = [1, 2][d3 - 1]\nmeasure m = x", |path| {
        assert!(
            refusal(&["run", path, "--exact"])
                .ends_with("from [0] to [1]. See it with `replay --dice '3'`.\n")
        );
        assert!(refusal(&["run", path]).contains("on line 1, item [2]"));
        assert!(
            text(&["replay", path, "--dice", "3"])
                .contains("Line 1 rolls for “x = [1, 2][d3 - 1]”")
        );
    });
}

#[test]
fn a_script_is_read_as_people_save_it() {
    let source = "input on = 4 in 2..6\r\nif d6 >= on:\r\n\tend \"Touché\"\r\nend \"Miss\"";
    let utf16 =
        Vec::from_iter(format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes));
    let saved = [
        ("a.rules", source.into()),
        ("A.RULES", utf16),
        ("a.rules.txt", source.chars().map(|c| c as u8).collect()),
    ];
    for (name, bytes) in saved {
        with_file(name, bytes, |path| {
            assert!(
                text_and_notes(&["run", path, "--set", "on=2", "--exact"])
                    .0
                    .starts_with("“Touché” in 83.3%")
            )
        });
    }
}

#[test]
fn a_built_in_becomes_a_script_and_a_script_a_link() {
    with_file(
        "firefight.rules",
        text(&["script", FIREFIGHT, "--set", "a.ce=44", "--set", "b.ce=38"]),
        |path| {
            assert_eq!(
                data(&["list", path])["values"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .find(|value| value["key"] == "b.ce")
                    .unwrap()["default"],
                38
            );
            assert!(text(&["run", text(&["link", path]).trim(), "--exact"]).contains("69.2%"));
        },
    );
    assert!(refusal(&["script", "sepoys/nerve"]).contains("These have one: ordre-mixte/firefight"));
}

#[test]
fn outcomes_that_are_only_signs_survive_a_sheet() {
    with_file("signs.rules", "end pick([\"+1\", \"-1\", \"-1\", \"=a,b\"])", |rules| {
        let sheet = text(&["trials", rules, "--runs", "400"]);
        assert!(sheet.contains("\"'=a,b\""));
        with_file("trials.csv", sheet, |results| {
            let told = text(&["check", rules, "--results", results]);
            assert!(told.contains("400") && !told.contains("not an outcome"), "{told}");
        });
    });
}

#[test]
fn every_study_works_under_best_play_and_balance_solves_each_value_anew() {
    const FIRE: &str = "../../tests/choices/hold-your-fire.rules";
    let share_of_red = |bases: u64| {
        let report = data(&["run", FIRE, "--set", &format!("red.bases={bases}"), "--exact"]);
        let [red, blue] = ["red", "blue"].map(|key| report["outcomes"][key]["p"].as_f64().unwrap());
        red / (red + blue)
    };
    let found = data(&["balance", FIRE, "--vary", "red.bases", "--goal", "even"]);
    let nearest = (1..=8)
        .min_by(|a, b| (share_of_red(*a) - 0.5).abs().total_cmp(&(share_of_red(*b) - 0.5).abs()));
    assert_eq!((found["value"].as_u64(), &found["method"]), (nearest, &json!("exact")));

    let swept = data(&["sweep", FIRE, "--over", "play.b"]);
    let [best, random] = [0, 1].map(|at| swept["points"][at]["aim"]["value"].as_f64().unwrap());
    assert!((best + 0.36896601855125855).abs() < 1e-9 && random > best + 0.01);
    assert_eq!(data(&["sensitivity", FIRE])["method"], "exact");
    assert_eq!(data(&["compare", FIRE, FIRE, "--sample"])["reports"][0]["aim"]["play"], "best");
    with_file("played.csv", "winner\nred\nblue\nblue\n", |sheet| {
        assert_eq!(data(&["check", FIRE, "--results", sheet])["method"], "exact")
    });
    assert!(text(&["run", FIRE]).contains("Redcoats gain "));
}
