//! Answers from an independent implementation.

use std::collections::BTreeMap;

use sandtable_report::Report;
use sandtable_scenario::{Scenario, Values};
use serde::Deserialize;

use crate::{assert_agree, roll};

#[derive(Debug, Deserialize)]
struct Case {
    #[serde(alias = "script")]
    experiment: String,
    values: Values,
    outcomes: BTreeMap<String, f64>,
    means: BTreeMap<String, f64>,
}

#[test]
fn every_case_is_solved_and_sampled() {
    check(include_str!("../../../../tests/reference/cases.json"), Scenario::new);
}

#[test]
fn every_case_of_a_script_is_solved_and_sampled() {
    let gallery = sandtable_catalog::gallery();
    check(include_str!("../../../../tests/reference/scripts.json"), |file| {
        Scenario::script(
            &gallery.iter().find(|example| format!("{}.rules", example.id) == file).unwrap().rules,
        )
    });
}

fn check(cases: &str, blank: impl Fn(&str) -> Scenario) {
    let cases: Vec<Case> = serde_json::from_str(cases).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let mut scenario = blank(&case.experiment);
        scenario.values = case.values.clone();
        let game = sandtable_catalog::open(&scenario).unwrap();
        let exact = game.solve().finish().unwrap();
        assert!(case.outcomes.keys().all(|key| exact.outcomes.contains_key(key)));
        for (key, chance) in &exact.outcomes {
            let expected = case.outcomes.get(key).unwrap_or(&0.0);
            assert!((chance.p - expected).abs() < 1e-9, "{key}: {} in {case:?}", chance.p);
        }
        for (key, expected) in &case.means {
            let mean = exact.measures[key].mean;
            assert!(
                (mean - expected).abs() < 1e-9 * expected.max(1.0),
                "{key}: {mean} in {case:?}"
            );
        }
        let rolled = Report::sampled(game.setup(), &roll(&game, 1, 50_000)).unwrap();
        assert_agree(&exact, &rolled, &case);
    }
}
