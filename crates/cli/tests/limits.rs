//! Each limit in the docs, just within it and just past it.
//!
//! Those that need no command line are tried beside their code: a batch's bins, a sweep's points,
//! a link's size, a file of results' size, an army's units, the page's events and the solver's limits.

#![allow(clippy::unwrap_used)]

mod common;

use std::fs;

use crate::common::{FIREFIGHT, data, refusal, text};

/// `args` for the limit must be taken, and those for one more refused in these `words`.
#[track_caller]
fn edge(limit: usize, words: &str, args: impl Fn(usize) -> Vec<String>) {
    let run = |size: usize, how: fn(&[&str]) -> String| {
        how(&Vec::from_iter(args(size).iter().map(String::as_str)))
    };
    run(limit, text);
    let refused = run(limit + 1, refusal);
    assert!(refused.contains(words), "{refused}");
}

fn words(line: &str) -> Vec<String> {
    line.split(' ').map(str::to_owned).collect()
}

/// The same for a file called `name`, which `{}` stands for in the command.
#[track_caller]
fn file_edge(
    (command, name): (&str, &str),
    limit: usize,
    refused: &str,
    content: impl Fn(usize) -> String,
) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    edge(limit, refused, |size| {
        fs::write(&path, content(size)).unwrap();
        words(command).iter().map(|word| word.replace("{}", path.to_str().unwrap())).collect()
    });
}

#[track_caller]
fn script_edge(limit: usize, refused: &str, script: impl Fn(usize) -> String) {
    file_edge(("run {} --runs 1", "edge.rules"), limit, refused, script);
}

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn a_scenarios_limits() {
    let link = |flags: String| words(&format!("link {FIREFIGHT} {flags}"));
    edge(1_000_000_000, "to 1,000,000,000", |runs| link(format!("--runs {runs}")));
    edge(4_294_967_295, "to 4,294,967,295", |seed| link(format!("--seed {seed}")));
    edge(100_000, "to 100,000", |turns| link(format!("--set turn_limit={turns}")));
    edge(80, "80 characters", |letters| link(format!("--set a.name={}", "é".repeat(letters))));
    edge(256, "1..=256", |threads| link(format!("--threads {threads}")));
    file_edge(("link {}", "edge.json"), 256 * 1024, "256 KB", |bytes| {
        let scenario = format!(r#"{{"experiment": "{FIREFIGHT}"}}"#);
        " ".repeat(bytes - scenario.len()) + &scenario
    });
}

#[test]
fn a_studys_limits() {
    edge(6, "At most 6", |variants| {
        words(&format!("compare{}", format!(" {FIREFIGHT}").repeat(variants)))
    });
    edge(24, "24", |units| {
        words(&format!(
            "sweep {FIREFIGHT} --over a.profiles{}",
            each(units, |nth| format!(" --profile U{nth}:ce={}", 20 + nth))
        ))
    });
    edge(1_000_000, "1,000,000", |runs| words(&format!("trials sepoys/nerve --runs {runs}")));
}

#[test]
fn a_file_of_results_limits() {
    let check = ("check initiative/bound --results {}", "edge.csv");
    file_edge(check, 1000, "1,000 different sets of values", |sets| {
        "outcome,base,battery_poh\n".to_owned()
            + &each(sets, |nth| format!("lost,{},{}\n", nth % 50, nth / 50))
    });
    file_edge(check, 1 << 20, "over 1 MB long", |bytes| {
        format!("outcome,notes\nlost,\nlost,{}\nlost,\n", "x".repeat(bytes - 5))
    });
    file_edge(check, 200, "200 columns", |columns| {
        format!("outcome{}\nlost\n", each(columns - 1, |nth| format!(",note{nth}")))
    });
    file_edge(check, 49, "What says how each bound ended?", |titles| {
        "A title, of sorts\n".repeat(titles) + "notes,outcome\nfine,lost\n"
    });
    let turns = (&*format!("check {FIREFIGHT} --results {{}}"), "edge.csv");
    file_edge(turns, 100_000, "100,000 different numbers", |numbers| {
        "turns\n".to_owned() + &each(numbers, |nth| format!("{nth}\n"))
    });
    let counted = |results: usize| format!("outcome,count\nlost,{results}\n");
    file_edge(check, 1_000_000_000, "1,000,000,000 results", counted);
    let twice = ("check initiative/bound --results {} {}", "edge.csv");
    file_edge(twice, 500_000_000, "1,000,000,000 results", counted);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("skipped.csv");
    for (rows, unlisted) in [(100_000, 0), (100_001, 1)] {
        fs::write(&path, format!("outcome,notes\nlost\n{}", ",to be played\n".repeat(rows)))
            .unwrap();
        assert_eq!(
            data(&["check", "initiative/bound", "--results", path.to_str().unwrap()])["unlisted"],
            unlisted
        );
    }
}

#[test]
fn a_battles_limits() {
    let terrain = ("run sepoys/battle --runs 1 --roster terrain={}", "edge.csv");
    file_edge(terrain, 60, "limit of 60", |rows| format!("type\n{}", "hill\n".repeat(rows)));
    edge(30, "0 to 30", |copies| {
        words(&format!("run sepoys/battle --runs 1 --set b.army.levy.copies={copies}"))
    });
}

#[test]
fn a_scripts_limits_of_size() {
    script_edge(64 * 1024, "64 KB", |bytes| format!("measure m = 66\n{}", "#".repeat(bytes - 15)));
    script_edge(40, "more than 40 brackets", |deep| {
        format!("measure m = {}6{}", "(".repeat(deep), ")".repeat(deep))
    });
    script_edge(40, "more than 40 blocks", |deep| {
        format!(
            "x = 0\n{}{}x = 1\nmeasure m = x",
            each(deep, |at| format!("{}if d6 > 1:\n", " ".repeat(at))),
            " ".repeat(deep)
        )
    });
    script_edge(5000, "5,000", |count| each(count, |nth| format!("v{nth}=1\n")) + "end \"Done\"");
    // Each line is two parts, and each call is one more.
    script_edge(14_999, "30,000 parts", |lines| {
        let body = "    x = 1\n".repeat(99);
        format!("def f():\n{body}{}{}", "f()\n".repeat(lines / 100), "y = 1\n".repeat(lines % 100))
            + "end \"Done\""
    });
    script_edge(149, "too long", |terms| format!("x = 1{}\nmeasure m = x", "+1".repeat(terms - 1)));
    script_edge(500, "500", |cells| {
        format!("input t = [{}] in 0..9\nmeasure m = sum(t)", vec!["1"; cells].join(","))
    });
    script_edge(1_000_000_000, "a thousand million", |most| {
        format!("input n = 1 in 0..{most}\nmeasure m = n")
    });
    script_edge(64, "64", |count| {
        each(count - 1, |nth| format!("if d6 == 1: end \"{nth}\"\n")) + "end \"Last\""
    });
    script_edge(24, "24", |count| each(count, |nth| format!("measure m{nth} = 6\n")));
    script_edge(80, "80", |letters| format!("measure m = 6 \"{}\"", "x".repeat(letters)));
}

#[test]
fn a_scripts_limits_in_play() {
    script_edge((1 << 53) - 1, "grows past", |whole| {
        format!("x = d1 + {}\nmeasure m = x", whole - 1)
    });
    script_edge(10_000, "10,000 items", |items| format!("measure m = len([0] * {items})"));
    script_edge(100_000, "100,000", |dice| format!("x = {dice}d6\nmeasure m = x"));
    script_edge(100_000, "100,000", |tries| format!("x = count({tries}, d6 > 3)\nmeasure m = x"));
    script_edge(10_000, "10,000", |sides| format!("x = d{sides}\nmeasure m = x"));
    // Ten rolls of this many dice, at 10 steps a die, leave a few hundred steps for the loop.
    script_edge(9999, "10 million steps", |tens| {
        format!("x = 0\nfor i in range(10):\n    x += {}d6\nmeasure m = x", 10 * tens)
    });
}
