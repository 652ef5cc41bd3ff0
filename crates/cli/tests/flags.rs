//! Whatever is given is either used or refused.

#![allow(clippy::unwrap_used)]

mod common;

use common::{FIREFIGHT, data, refusal, text};
use serde_json::json;

fn file(name: &str, text: &str) -> String {
    let path = format!("{}/flags-{name}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, text).unwrap();
    path
}

#[test]
fn values_count_on_both_sides_of_the_command() {
    let linked =
        data(&["--set", "a.ce=10", "--set", "b.ce=5", "link", FIREFIGHT, "--set", "b.ce=20"]);
    assert_eq!(linked["scenario"]["values"], json!({ "a.ce": 10, "b.ce": 20 }));
    assert!(refusal(&["list", "--set", "a.ce=10"]).contains("Name an experiment"));
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    assert!(refusal(&["--json", "check", FIREFIGHT, "--blank"]).contains("only CSV"));
    assert!(refusal(&["roster", "simplicity/battle", "a", "--json"]).contains("only CSV"));
    assert!(refusal(&["sweep", FIREFIGHT, "--profile", "Elite:ce=55"]).contains("No axis uses"));
    assert!(refusal(&["replay", FIREFIGHT, "--dice", "bots:3,5"]).contains("no bots"));
    let variants = String::from_iter((1..=6).map(|nth| format!("variant.{nth}=V{nth}&")));
    let full = format!("#v1/{FIREFIGHT}?{variants}engine=2");
    assert!(refusal(&["compare", &full, "--set", "a.ce=9"]).contains("no room"));
}

#[test]
fn a_link_keeps_its_frame_and_gives_no_value_twice() {
    let framed = format!("#v1/{FIREFIGHT}?embed=a.ce&theme=dark&engine=2");
    assert!(text(&["link", &framed]).trim().ends_with(&framed));
    assert!(refusal(&["run", &format!("#v1/{FIREFIGHT}?a.ce=4&value.a.ce=50")]).contains("twice"));
}

#[test]
fn compared_scenarios_keep_their_seeds_unless_they_share_one() {
    let [five, other] = [5, 99].map(|seed| format!("#v1/{FIREFIGHT}?seed={seed}&runs=10&engine=2"));
    let reports = &data(&["compare", &five, &other, &five, "--sample"])["reports"];
    assert_eq!([0, 1, 2].map(|at| reports[at]["seed"].clone()), [5, 99, 6]);
}

#[test]
fn counts_that_only_begin_like_row_numbers_are_counts() {
    let rows = String::from_iter([1, 2, 3, 4, 5, 6, 40].map(|count| format!("a,{count}\n")));
    let sheet = file("counts.csv", &format!("winner,count\n{rows}"));
    assert_eq!(data(&["check", FIREFIGHT, "--results", &sheet])["trials"], 61);
}

#[test]
fn a_tie_is_a_draw() {
    let sheet = file("ties.csv", "result\ntie\ndrawn\ndraw\n");
    let checked = data(&["check", "battle-cards/game", "--runs", "200", "--results", &sheet]);
    assert_eq!(checked["outcomes"]["draw"]["observed"], 3);
}

#[test]
fn a_script_cannot_take_a_name_that_the_tool_uses() {
    for rules in ["input variants = 1", "unit a:\n    input profiles = 1", "measure outcome = 1"] {
        assert!(
            refusal(&["run", &file("names.rules", rules)]).contains("keeps for itself"),
            "{rules}"
        );
    }
}
