use sandtable_scenario::Kind;
use sandtable_studies::{Balance, Balanced, Metric};

use crate::{FIREFIGHT, experiments, firefight, open, solve, study_run};

fn balance(link: &str, must_roll: bool) -> Balanced {
    let (game, study) = open(link);
    let balance = Balance::new(game.setup(), &study).unwrap();
    balance.finding(&study_run(&balance, must_roll))
}

fn of_firefight(query: &str) -> Balanced {
    balance(&format!("{FIREFIGHT}?{query}"), false)
}

fn best(found: &Balanced) -> (String, f64) {
    let tried = &found.tried[found.best.unwrap()];
    (tried.value.to_string(), tried.estimate.as_ref().unwrap().value)
}

#[test]
fn the_default_firefight_is_even_at_47() {
    for query in ["study.vary=b.ce&study.goal=a=0.5", "study.goal=a=50%25", ""] {
        let found = of_firefight(query);
        let (value, achieved) = best(&found);
        assert!(value == "47" && (achieved - 0.4964).abs() < 5e-5 && found.is_reachable);
        assert_eq!(
            Vec::from_iter(found.neighbours().map(|at| found.value_in_words(at))),
            ["45", "46", "47", "48", "49"]
        );
    }
}

#[test]
fn a_goal_out_of_reach_gives_the_closest() {
    let found = of_firefight("study.vary=a.cl&study.goal=turns=40");
    assert_eq!((best(&found).0.as_str(), found.is_reachable), ("10", false));
    assert!(
        found.sentences()[0].starts_with(
            "No value of French line’s Cohesion (CL) gives 40 turns. The closest is 10."
        )
    );
}

#[test]
fn a_curve_that_turns_back_has_its_other_answer_named() {
    let found = balance("sepoys/firefight?study.vary=a.bases&study.goal=turns=4.7", false);
    let values = [found.best.unwrap()]
        .into_iter()
        .chain(found.also.clone())
        .map(|at| found.value_in_words(at));
    assert_eq!(Vec::from_iter(values), ["5", "2"]);
}

#[test]
fn of_values_that_do_equally_well_the_least_change_wins() {
    // Every 22 or 23 men are one point of CE.
    assert_eq!(best(&of_firefight("study.vary=a.men")).0, "911");
    assert_eq!(best(&of_firefight("study.vary=a.men&a.men=100")).0, "889");
}

#[test]
fn illegal_values_are_gaps_and_a_choice_can_be_varied() {
    let found = of_firefight("a.hits=7&study.vary=a.cl&study.goal=a=0");
    assert_eq!(
        (best(&found).0.as_str(), found.tried.iter().filter(|t| t.estimate.is_err()).count()),
        ("4", 3)
    );
    assert_eq!(best(&of_firefight("b.ce=45&b.mr=50&study.vary=first&study.goal=b=0.53")).0, "b");
}

#[test]
fn a_long_range_is_refined_to_the_very_value() {
    // The mean is men × 2 × the chance.
    let found =
        balance("ordre-mixte/musketry?men=10&study.vary=hit_percent&study.goal=hits=3.394", false);
    assert!(best(&found).0 == "16.97" && found.tried.len() < 400);
    assert!(found.sentences()[1].starts_with("Of 10,001 values"));
    assert_eq!(
        best(&balance(
            "initiative/streak?base=100&study.vary=turn_limit&study.goal=turns=777",
            false
        ))
        .0,
        "777"
    );
}

#[test]
fn every_solvable_experiment_agrees_with_trying_each_value_by_hand() {
    for id in
        experiments().filter(|id| id != "ordre-mixte/musketry" && !open(id).0.is_only_rolled())
    {
        let (game, _) = open(&id);
        let (setup, metric) = (game.setup(), Metric::or_default(game.setup(), None).unwrap());
        let field = setup.tunable().find(|field| matches!(field.kind, Kind::Whole { .. })).unwrap();
        let (min, max) = field.kind.bounds().unwrap();
        let target = if metric.unit.is_some() { 1.3 } else { 0.4 };
        let miss = |value: u32| {
            let mut scenario = setup.scenario();
            scenario.set(&field.key, value.into());
            (metric.estimate(&solve(&scenario)).unwrap().value - target).abs()
        };
        let least = (min as u32..=max as u32).map(miss).fold(f64::INFINITY, f64::min);
        let goal = metric.key.replace('+', "%2B");
        let found =
            balance(&format!("{id}?study.vary={}&study.goal={goal}={target}", field.key), false);
        assert!(((best(&found).1 - target).abs() - least).abs() < 1e-9, "{id}");
    }
}

#[test]
fn a_game_of_bots_is_balanced_by_sampling() {
    let query = "runs=2000&study.vary=rout_points&study.goal=by_rout=0.17";
    let found = balance(&format!("battle-cards/game?{query}"), false);
    assert_eq!(best(&found).0, "6");
    assert!(found.sentences()[1].starts_with("It was sampled"));
}

#[test]
fn sampling_spends_most_near_the_answer_and_owns_its_doubt() {
    let mut covered = 0;
    for seed in 1..=20 {
        let found = balance(&format!("{FIREFIGHT}?runs=4000&seed={seed}"), true);
        let runs = |at: usize| found.tried[at].estimate.as_ref().unwrap().runs.unwrap();
        assert_eq!([runs(found.best.unwrap()), runs(0), runs(99)], [4000, 250, 250]);
        let (low, high) = found.doubt.unwrap();
        assert!(high - low <= 4 && found.sentences()[1].starts_with("It was sampled"));
        covered += u32::from((low..=high).contains(&46));
    }
    assert!(covered >= 19, "{covered}");
}

#[test]
fn a_bad_goal_is_named() {
    let complaint = |query: &str| {
        let (game, study) = firefight(query);
        Balance::new(game.setup(), &study).err().unwrap().to_string()
    };
    assert!(complaint("study.goal=a=50").contains("0.5 or 50%"));
    assert!(complaint("study.goal=a=150%25").contains("0% to 100%"));
    assert!(complaint("study.goal=turns=6%25").contains("a number of turns"));
    assert!(complaint("study.goal=trns=6").contains("Did you mean “turns”?"));
    assert!(complaint("study.goal=a%2Ba=0.5").contains("no outcome or measure"));
    assert!(complaint("study.vary=a.name").contains("no value called"));
}
