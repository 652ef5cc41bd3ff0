//! Comparing variants, and single steps.

use sandtable_scenario::Listed;
use sandtable_studies::{Compare, Comparison, Sensitivity};

use crate::{chance_of_a, experiments, firefight, open, study_run};

fn compare(query: &str, must_roll: bool) -> Comparison {
    let (game, study) = firefight(query);
    let compare = Compare::of_pinned(game.setup(), &study).unwrap();
    compare.finding(&study_run(&compare, must_roll))
}

#[test]
fn only_the_values_that_differ_are_listed() {
    let found = compare("a.ce=44&b.ce=38&range=50&variant.1=Line&variant.1.range=50", false);
    let rows = Vec::from_iter(
        found.differences().into_iter().map(|row| format!("{} {}", row.key, row.values.join(" "))),
    );
    assert_eq!(rows, ["a.ce 45 44", "b.ce 42 38"]);
    assert_eq!(
        compare("a.ce=44&b.ce=38&variant.1=Line", false).sentences(),
        ["French line wins: 69.2% in “Now”, which is 7.9 points more than the 61.2% in “Line”."]
    );
}

#[test]
fn the_form_is_not_repeated_and_a_bad_variant_is_named() {
    let found =
        compare("a.ce=44&variant.1=Same&variant.1.a.ce=+44&variant.2=Bad&variant.2.a.ce=0", false);
    assert_eq!(found.variants.len(), 2);
    assert!(found.sentences()[0].starts_with("“Bad” has no answer. Firing (CE) must be"));
}

#[test]
fn luck_is_rarely_taken_for_a_difference_and_a_real_one_is_seen() {
    let is_real = |query: &str, seed: u32| {
        let found = compare(&format!("runs=1000&seed={}&variant.1=Line&{query}", 2 * seed), true);
        found.sentences()[0].ends_with("That is more than luck.")
    };
    // A name changes no odds.
    let false_alarms = (0..400).filter(|seed| is_real("a.name=Other", *seed)).count();
    assert!((8..=32).contains(&false_alarms), "{false_alarms}");
    assert!((0..20).all(|seed| is_real("a.ce=55", seed)));
}

#[test]
fn steps_are_ranked_by_their_effect_and_priced() {
    let (game, _) = firefight("");
    let steps = Sensitivity::new(game.setup(), Some("a")).unwrap();
    let found = steps.finding(&study_run(&steps, false));
    let effect = |key: &str| found.effects.iter().find(|effect| effect.field.key == key).unwrap();
    let by_hand = |query: &str| chance_of_a(query) - chance_of_a("");
    assert_eq!(
        [effect("a.cl").change.size, effect("range").change.size],
        [by_hand("a.cl=6"), by_hand("range=100")]
    );
    assert_eq!(
        (effect("a.men").step_in_words().as_str(), effect("a.men").is_real),
        ("1,000 → 999", false)
    );
    assert!(found.effects.is_sorted_by(|a, b| a.change.size.abs() + 1e-9 >= b.change.size.abs()));
    let rate = format!(
        "French line: +1 Cohesion (CL) is worth about +{:.1} Firing (CE).",
        by_hand("a.cl=6") / by_hand("a.ce=46")
    );
    assert!(found.exchange_rates(game.setup()).contains(&rate));
}

#[test]
fn every_value_of_every_experiment_takes_a_step() {
    for id in experiments() {
        let is_a_battle = open(&id).0.setup().map.is_some();
        let runs = match id.as_str() {
            _ if is_a_battle => "50",
            "battle-cards/game" => "1000&playouts=10",
            _ => "2000",
        };
        let (game, _) = open(&format!("{id}?runs={runs}"));
        let steps = Sensitivity::new(game.setup(), None).unwrap();
        let found = steps.finding(&study_run(&steps, false));
        let stepped = game.setup().tunable().filter(|field| field.listed != Some(Listed::Position));
        assert_eq!(found.effects.len() + found.gaps.len(), stepped.count(), "{id}");
        // The only illegal step is in the grade of troops that are always active.
        assert!(found.gaps.iter().all(|gap| gap.why.ends_with("always active.")), "{id}");
        assert!(
            found.effects[0].is_real && found.sentence().unwrap().contains("matters most"),
            "{id}"
        );
    }
}

#[test]
fn sampled_steps_do_not_rank_noise() {
    let (game, _) = firefight("runs=4000");
    let steps = Sensitivity::new(game.setup(), None).unwrap();
    let found = steps.finding(&study_run(&steps, true));
    let is_real =
        |key: &str| found.effects.iter().any(|effect| effect.field.key == key && effect.is_real);
    assert_eq!(["a.cl", "a.mr", "a.men", "turn_limit"].map(is_real), [true, false, false, false]);
}
