use sandtable_studies::{StudyRun, Sweep, Swept};

use crate::{chance_of_a, experiments, firefight, open, study_run};

fn sweep(query: &str) -> Swept {
    let (game, study) = firefight(query);
    let sweep = Sweep::new(game.setup(), &study).unwrap();
    sweep.finding(&study_run(&sweep, false))
}

fn stops(axis: &str) -> Result<String, String> {
    let (game, study) = open(&format!("ordre-mixte/musketry?study.over={axis}"));
    let sweep = Sweep::new(game.setup(), &study).map_err(|problem| problem.to_string())?;
    Ok(Vec::from_iter(sweep.over.stops.iter().map(|stop| stop.value.to_string())).join(" "))
}

#[test]
fn each_point_is_its_own_scenarios_answer() {
    let swept = sweep("b.mr=60&study.over=a.ce=44..46&study.by=range");
    assert_eq!(
        (swept.points.len(), swept.sweep.here, swept.sweep.is_map(), swept.method.label()),
        (9, Some(1), false, "Exact")
    );
    assert_eq!(swept.estimate(5).unwrap().value, chance_of_a("b.mr=60&a.ce=46&range=100"));
}

#[test]
fn a_line_is_told_by_its_ends_and_by_where_the_favourite_changes() {
    assert!(chance_of_a("a.ce=40") < 0.5 && chance_of_a("a.ce=41") > 0.5);
    let said = sweep("study.over=a.ce=30..45").sentences();
    assert!(said[0].contains("from 30 to 45, “French line wins” rises from"), "{said:?}");
    assert!(said[0].ends_with(" to 61.2%."), "{said:?}");
    assert_eq!(said[1..], ["The favourite changes between 40 and 41."]);
    assert_eq!(sweep("study.over=a.ce=45..50").sentences().len(), 1);
}

#[test]
fn an_axis_is_read_in_each_of_its_forms() {
    assert_eq!(stops("rounds").unwrap(), "1 2 3 4 5");
    assert_eq!(stops("men=10..35:10").unwrap(), "10 20 30 35");
    assert_eq!(stops("men=7..7").unwrap(), "7");
    assert_eq!(stops("men=9,3,9").unwrap(), "3 9");
    assert_eq!(stops("hit_percent=0.1..0.4:0.1").unwrap(), "0.1 0.2 0.3 0.4");
    assert_eq!(stops("conditions").unwrap(), "ideal battle");
    assert!(stops("men").unwrap().starts_with("50 100 150"));
    for (axis, complaint) in [
        ("men=0..9", "from 1 to 5,000"),
        ("men=9..3", "upwards"),
        ("men=1..9:0", "above 0"),
        ("men=1..9:0.5", "whole number"),
        ("men=1..", "not blank"),
        ("mem", "Did you mean “men”?"),
        ("conditions=wet", "one of ideal, battle"),
        ("variants", "no variants"),
        ("a.profiles", "no sides"),
        ("men&study.by=men", "same value"),
        ("hit_percent=0..100:1e-300", "over the limit"),
    ] {
        assert!(stops(axis).unwrap_err().contains(complaint), "{axis}");
    }
}

#[test]
fn the_limit_is_ten_thousand_points() {
    assert!(stops("men=1..100&study.by=hit_percent=1..100").is_ok());
    assert!(
        stops("men=1..73&study.by=hit_percent=0..68:0.5").unwrap_err().contains("10,001 points")
    );
}

#[test]
fn an_illegal_combination_is_a_gap_with_its_reason() {
    let swept = sweep("study.over=a.hits=9..10&study.by=a.cl=5..6");
    assert_eq!(
        Vec::from_iter((0..4).map(|at| swept.estimate(at).is_some())),
        [true, false, true, true]
    );
    assert!(swept.sentences().concat().ends_with("from 0 to 9, not 10."));
}

#[test]
fn a_variant_replaces_the_values_and_the_other_axis_goes_over_it() {
    let swept = sweep(
        "a.mr=90&variant.1=Weak&variant.1.a.ce=20&variant.1.b.cl=3&study.over=a.ce=50..51&study.by=variants",
    );
    assert_eq!(swept.estimate(1).unwrap().value, chance_of_a("a.ce=51&b.cl=3"));
}

#[test]
fn everyone_meets_everyone() {
    let roster = "profile.1=Line&profile.1.ce=40&profile.1.mr=50&profile.2=Elite&profile.2.ce=55&profile.2.mr=70";
    let swept = sweep(&format!("{roster}&study.over=a.profiles&study.by=b.profiles"));
    assert_eq!((swept.sweep.is_map(), swept.sweep.metric.label.as_str()), (true, "Side A wins"));
    assert_eq!(swept.estimate(1).unwrap().value, chance_of_a("a.ce=55&a.mr=70&b.ce=40&b.mr=50"));
    assert_eq!(swept.is_above_even, [true, true, false, true].map(Some));
    assert!(swept.sentences()[0].contains("whole list: Elite"));
}

#[test]
fn a_stalemate_is_not_taken_for_a_defeat() {
    let swept = sweep("b.ce=5&study.over=a.ce=5,50");
    assert_eq!((&swept.is_stalemate[..], swept.is_above_even[0]), (&[true, false][..], None));
}

#[test]
fn even_odds_leave_ties_out() {
    let (game, study) = open("initiative/melee?b.stands=5&strike=false&study.over=a.stands=4..5");
    let sweep = Sweep::new(game.setup(), &study).unwrap();
    let swept = sweep.finding(&study_run(&sweep, false));
    assert!((swept.estimate(1).unwrap().value - 0.45).abs() < 1e-12);
    assert_eq!(swept.is_above_even, [Some(false), Some(true)]);
}

#[test]
fn every_experiment_has_a_sweep_to_start_from_and_each_presets_sweep_is_legal() {
    for id in experiments() {
        let (game, mut study) = open(&id);
        assert!(Sweep::new(game.setup(), &study).unwrap().over.stops.len() > 1, "{id}");
        for (over, by) in sandtable_catalog::about(&id)
            .unwrap()
            .presets
            .into_iter()
            .filter_map(|preset| preset.sweep)
        {
            (study.over, study.by) = (Some(over), Some(by));
            assert!(Sweep::new(game.setup(), &study).is_ok(), "{id}");
        }
    }
}

#[test]
fn a_scenario_too_big_to_solve_is_rolled_and_says_so() {
    let (game, study) =
        open("ordre-mixte/musketry?runs=500&rounds=5&minutes=10&study.over=men=1,5000");
    let sweep = Sweep::new(game.setup(), &study).unwrap();
    let swept = sweep.finding(&study_run(&sweep, false));
    assert_eq!(
        (swept.method.label(), swept.estimate(0).unwrap().runs, swept.estimate(1).unwrap().runs),
        ("Partly sampled", None, Some(500))
    );
}

#[test]
fn a_stopped_survey_hands_out_only_what_is_missing() {
    let (game, study) = firefight("study.over=a.cl=1..3");
    let mut study_run = StudyRun::new(&Sweep::new(game.setup(), &study).unwrap());
    let firsts = |study_run: &mut StudyRun| {
        Vec::from_iter(std::iter::from_fn(|| study_run.take()).map(|(first, _)| first))
    };
    assert_eq!(firsts(&mut study_run), [0, 1, 2]);
    study_run.give(1, vec![Err("a gap".to_owned())], 1.0);
    study_run.recall();
    assert_eq!((firsts(&mut study_run), study_run.progress()), (vec![0, 2], (1, 3)));
}
