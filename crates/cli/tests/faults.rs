//! Inputs that once gave a wrong answer or had no bound on their cost.

#![allow(clippy::unwrap_used)]

mod common;

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

use crate::common::{FIREFIGHT, data, refusal, text, text_and_notes};

const PROGRAM: &str = env!("CARGO_BIN_EXE_sandtable");

fn fault(name: &str) -> String {
    format!("{}/../../tests/faults/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn piped(args: &[&str], input: &[u8]) -> String {
    let mut child = Command::new(PROGRAM)
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let Output { status, stdout, .. } = child.wait_with_output().unwrap();
    assert!(status.success(), "{args:?}");
    String::from_utf8(stdout).unwrap()
}

fn headline(text: &str) -> &str {
    text.lines().next().unwrap()
}

#[test]
fn a_comprehension_over_dice_is_solved_rightly() {
    assert!(headline(&text(&["run", &fault("wrong-exact.rules"), "--exact"])).contains("80.1%"));
    let report = data(&["run", &fault("list-from-roll.rules"), "--exact"]);
    let means = Vec::from_iter(
        report["measures"].as_object().unwrap().values().map(|it| it["mean"].as_f64().unwrap()),
    );
    assert!((means[0] - 1.5).abs() < 1e-9);
}

#[test]
fn a_question_names_its_flag_and_the_verdict_says_first_what_was_read() {
    let check = ["check", FIREFIGHT, "--results", &fault("other-name.csv")];
    assert!(refusal(&check).contains("--means France=a"));
    let verdict = text(&[&check[..], &["--means", "France=a"]].concat());
    assert!(verdict.starts_with("60 fights: 33 "), "{verdict}");
}

#[test]
fn a_workbook_is_read_and_a_damaged_or_huge_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club").display().to_string();
    let check = |path: &str| refusal(&["check", FIREFIGHT, "--results", path]);
    for name in ["club.xlsx", "club.ods"] {
        assert!(
            data(&["check", FIREFIGHT, "--results", &fault(name)])["trials"].as_u64() > Some(0)
        );
        let bytes = fs::read(fault(name)).unwrap();
        fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
        assert!(check(&path).contains("damaged"));
        fs::OpenOptions::new().write(true).open(&path).unwrap().set_len(21 << 20).unwrap();
        assert!(check(&path).contains("20 MB"));
    }
    fs::write(&path, "winner\na\n").unwrap();
    fs::OpenOptions::new().write(true).open(&path).unwrap().set_len(201 << 20).unwrap();
    assert!(check(&path).contains("200 MB"));
}

#[test]
fn a_dash_is_standard_input_and_a_script_needs_no_extension() {
    assert!(piped(&["run", "-", "--exact"], b"x = 2d6\nmeasure x").contains("averages 7"));
    assert!(
        piped(&["check", FIREFIGHT, "--results", "-"], b"winner\na\nb\n").starts_with("2 fights")
    );
    let workbook = fs::read(fault("club.xlsx")).unwrap();
    assert!(piped(&["check", FIREFIGHT, "--results", "-"], &workbook).contains("fights"));
}

#[test]
fn a_transcribed_game_has_the_same_headline_figure() {
    let percent =
        |text: &str| headline(text).split(' ').find(|word| word.contains('%')).unwrap().to_owned();
    for (target, figure) in [
        (&["sepoys/charge"][..], "67.3%"),
        (&["initiative/melee", "--preset", "battered"], "63.5%"),
    ] {
        let script = text(&[&["script"], target].concat());
        let built_in = text(&[&["run", "--exact"], target].concat());
        assert_eq!(
            [percent(&built_in), percent(&piped(&["run", "-", "--exact"], script.as_bytes()))],
            [figure; 2]
        );
    }
}

#[test]
fn a_scripts_file_takes_the_values_given() {
    let script =
        "unit a:\n    input n = 2 in 1..9\nunit b like a:\n    n = 3\nmeasure m = a.n * 10 + b.n";
    let written = piped(&["script", "-", "--set", "a.n=7", "--set", "b.n=4"], script.as_bytes());
    let report: Value =
        serde_json::from_str(&piped(&["run", "-", "--exact", "--json"], written.as_bytes()))
            .unwrap();
    assert_eq!(report["measures"]["m"]["mean"], 74.0);
}

#[test]
fn a_scripts_study_watches_its_headline_and_its_warning_is_in_the_json() {
    let script = b"input n = 5 in 2..6\nif d100 == 101:\n    end \"Both break\"\nif d6 >= n:\n    end \"Hit\"\nend \"Miss\"";
    assert!(headline(&piped(&["sweep", "-", "--over", "n"], script)).contains("Miss"));
    let report: Value = serde_json::from_str(&piped(
        &["run", "-", "--json"],
        b"input unused = 1\nx = d6\nmeasure x",
    ))
    .unwrap();
    assert!(report["warnings"][0].to_string().contains("unused"));
}

#[test]
fn a_name_sends_no_escape_code_and_a_d100_may_read_00() {
    let link = "#v1/ordre-mixte/firefight?variant.1=%1B%5B31mRed&variant.1.range=50&engine=2";
    let (shown, notes) = text_and_notes(&["compare", link]);
    assert!(shown.contains("Red") && !(shown + &notes).contains('\u{1b}'));
    assert!(
        piped(&["replay", "-", "--dice", "00", "--json"], b"measure m = 1 + x\nx = d100")
            .contains("101")
    );
}

/// Runs it with 200 MB, and gives whether it ended as it should and how much it printed.
#[cfg(target_os = "linux")]
fn within_200_mb(args: &[&str]) -> (Option<i32>, u64) {
    let limited = ["-c", "ulimit -d 204800 && exec \"$@\" --threads 2", "sh", PROGRAM];
    let mut child = Command::new("sh")
        .args(limited)
        .args(args)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let printed = std::io::copy(&mut child.stdout.take().unwrap(), &mut std::io::sink()).unwrap();
    (child.wait().unwrap().code(), printed)
}

#[test]
#[cfg(target_os = "linux")]
fn endless_and_large_output_needs_little_memory() {
    let (code, printed) = within_200_mb(&["replay", &fault("endless-say.rules"), "--dice", ""]);
    assert!(code == Some(0) && printed < 100_000, "{code:?} {printed}");
    let sweep = ["sweep", FIREFIGHT, "--over", "a.ce=1..50", "--over", "b.ce=1..50", "--json"];
    assert_eq!(within_200_mb(&sweep).0, Some(0));
}
