//! The studies on the command line.

#![allow(clippy::unwrap_used)]

mod common;

use std::fs;

use serde_json::json;

use crate::common::{FIREFIGHT, data, refusal, text};

const WEAKER: &str = "#v1/ordre-mixte/firefight?a.ce=44&b.ce=38&engine=2";

/// Writes files into a folder of their own, and gives their paths.
fn files<const N: usize>(contents: [&str; N]) -> (tempfile::TempDir, [String; N]) {
    let folder = tempfile::tempdir().unwrap();
    let paths = std::array::from_fn(|nth| {
        let path = folder.path().join(format!("tester@{nth}.csv"));
        fs::write(&path, contents[nth]).unwrap();
        path.to_str().unwrap().to_owned()
    });
    (folder, paths)
}

#[test]
fn tables_read_well() {
    let (folder, [sheet]) = files(["Game,Winner,Turns\n1,a,7\n2,b,9\n3,c,4\n4,a,\n"]);
    let commands: [&[&str]; 7] = [
        &["compare", FIREFIGHT, WEAKER],
        &["sweep", "simplicity/melee", "--preset", "four-systems"],
        &[
            "sweep",
            FIREFIGHT,
            "--over",
            "a.profiles",
            "--over",
            "b.profiles",
            "--profile",
            "Line:ce=45,mr=50",
            "--profile",
            "Elite:ce=55,mr=70",
        ],
        &["balance", FIREFIGHT, "--vary", "b.ce", "--goal", "a=0.5"],
        &["sensitivity", FIREFIGHT, "--of", "turns"],
        &["check", FIREFIGHT, "--results", &sheet, "--means", "c=skip"],
        &["check", FIREFIGHT, "--blank"],
    ];
    let all = commands.map(|args| format!("$ {}\n{}\n", args.join(" "), text(args))).concat();
    insta::assert_snapshot!(
        all.replace(folder.path().to_str().unwrap(), "")
            .split(' ')
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    );
}

#[test]
fn bad_input_is_named() {
    let (folder, [sheet, unknown, workbook]) =
        files(["winner\na\n", "Sieger,Runden\nx,7\n", "PK\x03\x04"]);
    let with_bad_value = format!("{sheet}@a.ce=0");
    let commands: [&[&str]; 12] = [
        &["compare", FIREFIGHT],
        &["compare", FIREFIGHT, WEAKER, WEAKER, WEAKER, WEAKER, WEAKER, WEAKER],
        &["sweep", FIREFIGHT, "--over", "a.ce=0..60"],
        &["sweep", FIREFIGHT, "--over", "a.ce", "--over", "b.ce", "--over", "range"],
        &["sweep", FIREFIGHT, "--over", "a.profiles", "--profile", "Elite:cee=5"],
        &["balance", FIREFIGHT, "--goal", "a"],
        &["sensitivity", FIREFIGHT, "--of", "c"],
        &["check", FIREFIGHT, "--results", "missing.csv"],
        &["check", FIREFIGHT, "--results", &unknown],
        &["check", FIREFIGHT, "--results", &workbook],
        &["check", FIREFIGHT, "--results", &with_bad_value],
        &["check", FIREFIGHT, "--results", &sheet, "--column", "winer=outcome"],
    ];
    let all = commands.map(|args| format!("$ {}\n{}\n", args.join(" "), refusal(args))).concat();
    insta::assert_snapshot!(all.replace(folder.path().to_str().unwrap(), ""));
}

#[test]
fn json_keeps_its_contract() {
    let weaker = data(&["run", WEAKER, "--exact"]);
    let p = weaker["outcomes"]["a"]["p"].as_f64().unwrap();

    let compared = data(&["compare", FIREFIGHT, WEAKER]);
    assert_eq!(compared["reports"][1]["outcomes"], weaker["outcomes"]);
    let difference = compared["differences"][0]["outcomes"]["a"]["difference"].as_f64().unwrap();
    assert!((difference - (p - 0.612_258_781_429)).abs() < 1e-9);

    let swept = data(&["sweep", FIREFIGHT, "--over", "a.ce=43..44", "--over", "b.ce=38,39"]);
    assert_eq!(swept["points"].as_array().unwrap().len(), 4);
    let point = &swept["points"][1];
    assert_eq!(
        (&point["values"], &point["measures"]),
        (&json!({ "a.ce": 44, "b.ce": 38 }), &weaker["measures"])
    );

    let balanced = data(&["balance", FIREFIGHT, "--vary", "b.ce", "--goal", "a=0.5"]);
    assert_eq!(
        json!([balanced["value"], balanced["reachable"], balanced["method"]]),
        json!([47, true, "exact"])
    );
    assert!((balanced["achieved"].as_f64().unwrap() - 0.4964).abs() < 5e-5);

    let largest = &data(&["sensitivity", FIREFIGHT, "--of", "a"])["effects"][0];
    assert_eq!(json!([largest["key"], largest["from"], largest["to"]]), json!(["a.hits", 0, 1]));

    let (_folder, [first, second]) = files(["outcome,turns\na,7\nc,1\n", "Sieger\nb\nb\n"]);
    let second = format!("{second}@a.ce=44,b.ce=38");
    let checked = data(&[
        "check",
        FIREFIGHT,
        "--results",
        &first,
        "--results",
        &second,
        "--column",
        "Sieger=outcome",
        "--means",
        "c=skip",
    ]);
    assert_eq!(
        json!([
            checked["trials"],
            checked["skipped"][0]["line"],
            checked["outcomes"]["b"]["observed"],
            checked["measures"]["turns"]["observed"]
        ]),
        json!([3, 3, 2, 7.0])
    );
    assert!(
        (checked["outcomes"]["a"]["expected"].as_f64().unwrap() - 0.612_258_781_429 - 2.0 * p)
            .abs()
            < 1e-9
    );
    assert!(checked["p_value"].as_f64().unwrap() > 0.05);
}

#[test]
fn threads_do_not_change_a_sampled_study() {
    let on =
        |threads| data(&["balance", FIREFIGHT, "--sample", "--runs", "5000", "--threads", threads]);
    assert_eq!((&on("1")["method"], on("1")), (&json!("sampled"), on("4")));
}

#[test]
fn a_links_study_is_run_and_drawn_and_names_stay_text() {
    let link = "#v1/ordre-mixte/firefight?variant.1=%3Cscript%3E&variant.1.range=50&variant.2=Line&study.over=a.cl&study.by=variants&engine=2";
    assert!(text(&["link", link]).trim().ends_with(link));
    let folder = tempfile::tempdir().unwrap();
    for command in ["compare", "sweep", "balance", "sensitivity"] {
        text(&[command, link, "--svg", folder.path().to_str().unwrap()]);
        let svg = fs::read_to_string(folder.path().join(format!("{command}.svg"))).unwrap();
        assert_eq!(
            (svg.contains("&lt;script&gt;"), svg.contains("<script")),
            (["compare", "sweep"].contains(&command), false)
        );
    }
}
