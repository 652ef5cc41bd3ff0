//! The command line, text in and text out.

#![allow(clippy::unwrap_used)]

mod common;

use std::fs;

use serde_json::json;

use crate::common::{FIREFIGHT, data, refusal, text, text_and_notes};

#[test]
fn tables_read_well() {
    let commands: [&[&str]; 5] = [
        &["list"],
        &["list", FIREFIGHT],
        &["run", FIREFIGHT, "--exact"],
        &["run", "ordre-mixte/musketry", "--runs", "10,000"],
        &["replay", FIREFIGHT, "--preset", "sample-5"],
    ];
    insta::assert_snapshot!(
        commands.map(|args| format!("$ {}\n{}\n", args.join(" "), text(args))).concat()
    );
}

#[test]
fn bad_input_is_named() {
    let flags: [&[&str]; 9] = [
        &["--set", "a.ce=0"],
        &["--set", "a.ce=abc", "--set", "b.mr=101"],
        &["--set", "a.cee=4"],
        &["--set", "a.ce"],
        &["--set", "a.cl=2", "--set", "a.hits=4"],
        &["--runs", "0"],
        &["--runs", "1000000001"],
        &["--seed", "-1"],
        &["--preset", "ten-fight"],
    ];
    let others: [&[&str]; 7] = [
        &["run", "firefight"],
        &["run", "https://example.org/#v9/x/y"],
        &[
            "run",
            "ordre-mixte/musketry",
            "--exact",
            "--set",
            "men=5000",
            "--set",
            "minutes=10",
            "--set",
            "rounds=5",
        ],
        &["replay", FIREFIGHT],
        &["replay", FIREFIGHT, "--trial", "0"],
        &["replay", FIREFIGHT, "--dice", "12,77"],
        &["replay", FIREFIGHT, "--dice", "12,101"],
    ];
    let commands = flags
        .map(|flags| [&["run", FIREFIGHT], flags].concat())
        .into_iter()
        .chain(others.map(Vec::from));
    let said: String =
        commands.map(|args| format!("$ {}\n{}\n", args.join(" "), refusal(&args))).collect();
    insta::assert_snapshot!(said);
}

#[test]
fn json_keeps_its_contract() {
    let exact = data(&["run", FIREFIGHT, "--exact"]);
    assert_eq!((&exact["method"], exact["outcomes"]["a"].get("low")), (&json!("exact"), None));
    assert_eq!(exact["measures"]["turns"]["distribution"][0][0], 2);

    let rolled = data(&["run", FIREFIGHT]);
    assert_eq!(
        json!([rolled["method"], rolled["runs"], rolled["seed"]]),
        json!(["sampled", 100_000, 1])
    );
    for (figure, key) in [(&rolled["outcomes"]["a"], "p"), (&rolled["measures"]["turns"], "mean")] {
        assert!(
            figure["low"].as_f64() < figure[key].as_f64()
                && figure[key].as_f64() < figure["high"].as_f64()
        );
    }

    let story = data(&["replay", FIREFIGHT, "--set", "b.cl=1", "--dice", "5"]);
    assert_eq!((&story["outcome"], &story["measures"]["b.hits"]), (&json!("a"), &json!(4)));
    assert_eq!(story["events"][0]["rolls"], json!([{ "die": { "sides": 100, "face": 5 } }]));

    let listed = data(&["list", FIREFIGHT]);
    assert_eq!(data(&["list"])["experiments"][0], listed);
    assert_eq!(
        json!([listed["values"][1]["key"], listed["values"][1]["max"]]),
        json!(["a.ce", 100])
    );
}

#[test]
fn threads_do_not_change_the_result() {
    let on =
        |threads| data(&["run", FIREFIGHT, "--runs", "1e6", "--seed", "7", "--threads", threads]);
    assert_eq!(on("1"), on("4"));
}

#[test]
fn units_that_cannot_hit_are_unfinished() {
    let report = data(&["run", FIREFIGHT, "--set", "a.ce=10", "--set", "b.ce=10", "--runs", "100"]);
    assert_eq!(report["outcomes"]["unfinished"]["p"], 1.0);
}

#[test]
fn a_link_runs_as_its_scenario() {
    let flags = ["--set", "a.name=95th Rifles & co.", "--set", "range=50", "--seed", "9"];
    let link =
        text(&[&["link", FIREFIGHT, "--base", "https://example.org/st/#old"], &flags[..]].concat());
    assert!(link.starts_with("https://example.org/st/#v1/"));
    assert_eq!(text(&["run", link.trim()]), text(&[&["run", FIREFIGHT], &flags[..]].concat()));
}

#[test]
fn files_are_read_as_people_save_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scenario.json");
    let run = ["run", path.to_str().unwrap(), "--exact"];
    let source =
        "{\r\n\"experiment\": \"ordre-mixte/firefight\",\r\n\"values\": {\"a.name\": \"Légère\"}}";
    let marked = format!("\u{feff}{source}");
    let saved: [Vec<u8>; 5] = [
        source.into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        source.chars().map(|c| c as u8).collect(),
    ];
    for bytes in saved {
        fs::write(&path, bytes).unwrap();
        assert!(text_and_notes(&run).0.starts_with("Légère wins 61.2%"));
    }
    assert!(text_and_notes(&run).1.contains("is read as windows-1252 text"));
    fs::write(&path, Vec::from_iter(source.encode_utf16().flat_map(u16::to_be_bytes))).unwrap();
    assert!(refusal(&run).contains("save it as UTF-8"));
    fs::write(&path, &source[..40]).unwrap();
    assert!(refusal(&run).contains("scenario.json: This is not valid JSON. Line 2"));
    fs::write(&path, source.to_owned() + &" ".repeat(256 * 1024)).unwrap();
    assert!(refusal(&run).contains("256 KB"));
    fs::remove_file(&path).unwrap();
    assert!(refusal(&run).contains("cannot be read"));
}

#[test]
fn charts_are_written_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    text(&["run", FIREFIGHT, "--set", "a.name=<script>", "--svg", folder.path().to_str().unwrap()]);
    let svg = fs::read_to_string(folder.path().join("a.hits.svg")).unwrap();
    assert!(svg.contains("Hits on &lt;script&gt;") && !svg.contains("<script"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
}
