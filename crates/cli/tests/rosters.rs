//! A script's roster, from a sheet to prices.

#![allow(clippy::unwrap_used)]

mod common;

use common::{data, refusal, text, text_and_notes};

const SKIRMISH: &str = "../../tests/rosters/skirmish.rules";
const ARMIES: &str = "../../tests/rosters/armies.rules";
const SMALL: [&str; 4] = ["--set", "red.models=4", "--set", "blue.models=4"];

#[test]
fn tables_read_well() {
    let (roster, notes) = text_and_notes(&[
        "roster",
        SKIRMISH,
        "units",
        "--roster",
        "units=../../tests/rosters/units-as-kept.xlsx",
        "--rows",
        "5,7-10",
    ]);
    insta::assert_snapshot!(
        [
            notes + &roster,
            text(&[&["prices", SKIRMISH, "--units", "levy,archers,guard"][..], &SMALL].concat()),
            text(&[&["prices", SKIRMISH, "--csv"][..], &SMALL].concat()),
            text(
                &[
                    &["sweep", SKIRMISH, "--over", "red", "--over", "blue", "--of", "red"][..],
                    &SMALL
                ]
                .concat()
            ),
            text(&[
                "strongest",
                ARMIES,
                "--side",
                "blue",
                "--set",
                "blue.limit=80",
                "--runs",
                "1000"
            ]),
            text_and_notes(&[
                "script",
                "../../tests/rosters/units-as-kept.csv",
                "--means",
                "Save:-=7"
            ])
            .0,
            refusal(&["run", ARMIES, "--roster", "units=../../tests/rosters/units-clean.csv"]),
            refusal(&["run", ARMIES, "--set", "red.ogre=3"]),
            refusal(&["prices", SKIRMISH, "--number", "modles"]),
            refusal(&["strongest", ARMIES, "--side", "green"]),
        ]
        .join("\n")
    );
}

#[test]
fn the_answers_do_not_depend_on_the_threads() {
    for command in
        [&["prices", SKIRMISH, "--sample"][..], &["strongest", ARMIES, "--set", "red.limit=70"]]
    {
        let on = |threads| data(&[command, &["--runs", "200", "--threads", threads]].concat());
        assert_eq!(on("1"), on("3"));
    }
}

#[test]
fn a_cell_can_be_balanced() {
    let found = data(
        &[
            &["balance", SKIRMISH, "--vary", "units.archers.hit_on", "--set", "blue=archers"][..],
            &SMALL,
        ]
        .concat(),
    );
    assert_eq!(found["value"], 6, "{found}");
}
