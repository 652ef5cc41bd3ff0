//! Answers from an independent implementation.

use std::collections::BTreeMap;

use sandtable_model::{Report, Scenario, Values};
use serde::Deserialize;

use crate::{assert_agree, roll};

#[derive(Debug, Deserialize)]
struct Case {
    experiment: String,
    values: Values,
    outcomes: BTreeMap<String, f64>,
    means: BTreeMap<String, f64>,
}

#[test]
fn every_case_is_solved_and_sampled() {
    let cases: Vec<Case> =
        serde_json::from_str(include_str!("../../../../tests/reference/cases.json")).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let mut scenario = Scenario::new(&case.experiment);
        scenario.values = case.values.clone();
        let game = sandtable_catalog::open(&scenario).unwrap();
        let exact = game.solve().unwrap().finish().unwrap();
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
