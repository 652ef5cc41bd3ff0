//! Each file in `tests/mistakes/` holds a beginner's mistake, and the snapshot has what they are told.

use std::fmt::Write;
use std::fs;

use sandtable_scenario::Scenario;
use sandtable_words::Problem;

use crate::solve;

fn in_place(level: &str, problem: &Problem) -> String {
    let excerpt = problem.excerpt.as_ref().unwrap();
    let marks = format!(
        "{}{}",
        " ".repeat(excerpt.column as usize - 1),
        "^".repeat(excerpt.width as usize)
    );
    let mut text = format!(
        "{level} on line {}: {}\n  {}\n  {marks}\n",
        excerpt.line, problem.message, excerpt.text
    );
    problem.hint.iter().for_each(|hint| writeln!(text, "{hint}").unwrap());
    text
}

#[test]
fn each_mistake_has_its_message() {
    let files = Vec::from_iter(
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mistakes"))
            .unwrap()
            .map(|file| file.unwrap().path()),
    );
    assert!(files.len() >= 40);
    for path in files {
        let told: String = match sandtable_interpreter::open(&Scenario::script(
            &fs::read_to_string(&path).unwrap(),
        )) {
            Err(problem) => {
                problem.with_the_rest().iter().map(|it| in_place("error", it)).collect()
            }
            Ok(game) => {
                let warnings = game.setup().written.iter().flat_map(|written| &written.warnings);
                warnings
                    .map(|warning| in_place("warning", warning))
                    .chain(solve(&game).err().map(|failure| failure.to_string()))
                    .collect()
            }
        };
        assert!(!told.is_empty(), "{} passes unremarked", path.display());
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(path.file_stem().unwrap().to_str().unwrap(), told);
        });
    }
}
