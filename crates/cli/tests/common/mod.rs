//! Runs the program.

use std::process::{Command, Output};

use serde_json::Value;

pub(crate) const FIREFIGHT: &str = "ordre-mixte/firefight";

fn sandtable(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_sandtable")).args(args).output().unwrap()
}

#[track_caller]
pub(crate) fn text(args: &[&str]) -> String {
    let output = sandtable(args);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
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
