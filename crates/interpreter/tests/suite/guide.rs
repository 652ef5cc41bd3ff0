//! The manual's examples are run. A `text` block after one holds its headline or its message.

use sandtable_report::{Headline, Report};
use sandtable_scenario::{Scenario, Span};

use crate::solve;

#[test]
fn every_example_gives_what_the_manual_says() {
    let blocks = Vec::from_iter(
        include_str!("../../../../docs/language.md").split("```").skip(1).step_by(2),
    );
    let mut examples = 0;
    for (at, rules) in blocks
        .iter()
        .enumerate()
        .filter_map(|(at, block)| Some((at, block.strip_prefix("rules\n")?)))
    {
        let told = match sandtable_interpreter::open(&Scenario::script(rules)) {
            Err(problem) => problem.to_string(),
            Ok(game) => {
                assert_eq!(game.setup().written.as_ref().unwrap().warnings, [], "{rules}");
                let report = if game.is_only_rolled() {
                    let tally = game.roll(Span { first: 1, count: game.setup().runs() });
                    Report::sampled(game.setup(), &tally.finish().unwrap()).unwrap()
                } else {
                    solve(&game).unwrap()
                };
                Headline::new(game.setup(), &report).unwrap().to_string()
            }
        };
        assert_eq!(blocks[at + 1], format!("text\n{told}\n"), "{rules}");
        examples += 1;
    }
    assert!(examples >= 8);
}
