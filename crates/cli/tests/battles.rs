//! Battles on the command line.

#![allow(clippy::unwrap_used)]

mod common;

use std::fs;

use crate::common::{data, refusal, text};

const BATTLE: &str = "initiative/battle";

#[test]
fn a_roster_goes_out_and_comes_back_as_a_spreadsheet_saves_it() {
    let folder = tempfile::tempdir().unwrap();
    let (path, change) = (folder.path().join("french.txt"), ["--set", "a.army.légère.stands=6"]);
    let printed = text(&[&["roster", BATTLE, "a"][..], &change].concat());
    let saved =
        format!("\u{feff}The French\r\n\r\n{}", printed.replace(',', "\t").replace('\n', "\r\n"));
    fs::write(&path, Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    let roster = format!("a={}", path.display());
    let run = |flags: &[&str]| data(&[&["run", BATTLE, "--runs", "20"], flags].concat());
    assert_eq!(run(&["--roster", &roster]), run(&change));
    assert_eq!(run(&["--roster", &roster, "--set", "a.army.légère.stands=4"]), run(&[]));
    assert_ne!(run(&change), run(&[]));

    fs::write(&path, "name,type,x\nGuards,battalion,80\nJumbo,elephants,1\n").unwrap();
    let complaint = refusal(&["run", BATTLE, "--roster", &roster]);
    assert!(
        complaint.contains("from 0 to 72, not “80”. What does it mean? (row 2)")
            && complaint.contains("--means elephants=cavalry"),
        "{complaint}"
    );
    assert!(
        !refusal(&["run", BATTLE, "--roster", &roster, "--set", "table.width=90"])
            .contains("(row 2)")
    );
    assert!(refusal(&["run", BATTLE, "--roster", "c=x.csv"]).contains("no list called “c”"));
    assert!(refusal(&["run", "initiative/melee", "--roster", &roster]).contains("Only a battle"));
}

#[test]
fn a_battles_tables_read_well_and_its_map_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    insta::assert_snapshot!(text(&[
        "run",
        BATTLE,
        "--runs",
        "200",
        "--svg",
        folder.path().to_str().unwrap()
    ]));
    assert!(
        fs::read_to_string(folder.path().join("breaks.svg")).unwrap().matches("<circle").count()
            > 40
    );
}
