//! Keeps the guide true.

use sandtable_engine::Library;
use sandtable_report::Headline;
use sandtable_scenario::Scenario;

const GUIDE: &str = include_str!("../../../docs/adding-a-ruleset.md");

#[test]
fn the_guides_code_is_the_crates() {
    let blocks: Vec<_> =
        GUIDE.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(include_str!("../src/lib.rs").ends_with(&blocks.join("\n")));
    assert_eq!(blocks.len(), 4);
}

#[test]
fn the_answer_is_the_one_worked_out_by_hand() {
    let game = sandtable_rules_example::EXPERIMENTS.open(&Scenario::new("escalade/storm")).unwrap();
    let report = game.solve().finish().unwrap();
    // The wall holds only if 3 + 2 + 1 dice all miss.
    assert!((report.outcomes["held"].p - (5.0_f64 / 6.0).powi(6)).abs() < 1e-12);
    assert!(GUIDE.contains(&Headline::new(game.setup(), &report).unwrap().to_string()));
}
