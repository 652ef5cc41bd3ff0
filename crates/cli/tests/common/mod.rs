//! Runs the program.

#![allow(dead_code, reason = "each test file uses only some of these")]

use std::process::{Command, Output};

use serde_json::Value;

pub(crate) const FIREFIGHT: &str = "ordre-mixte/firefight";

fn sandtable(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_sandtable")).args(args).output().unwrap()
}

/// Standard output and standard error.
#[track_caller]
pub(crate) fn text_and_notes(args: &[&str]) -> (String, String) {
    let Output { status, stdout, stderr } = sandtable(args);
    let notes = String::from_utf8(stderr).unwrap();
    assert!(status.success(), "{notes}");
    (String::from_utf8(stdout).unwrap(), notes)
}

#[track_caller]
pub(crate) fn text(args: &[&str]) -> String {
    let (text, notes) = text_and_notes(args);
    assert_eq!(notes, "");
    text
}

#[track_caller]
pub(crate) fn data(args: &[&str]) -> Value {
    serde_json::from_str(&text(&[args, &["--json"]].concat())).unwrap()
}

#[track_caller]
pub(crate) fn refusal(args: &[&str]) -> String {
    let output = sandtable(args);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{args:?}");
    String::from_utf8(output.stderr).unwrap()
}
