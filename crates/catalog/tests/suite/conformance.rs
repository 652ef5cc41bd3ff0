//! What must hold of any experiment, over seeded random legal values.

use std::collections::BTreeSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use sandtable_engine::Game;
use sandtable_model::{Cell, Count, Ending, Failure, Headline, Kind, Link, Pick, Report};
use sandtable_model::{Scenario, Tally, Value, View};

use crate::{assert_agree, experiments, replay, roll};

const SCENARIOS: usize = 24;

fn open(scenario: &Scenario) -> Game {
    sandtable_catalog::open(scenario).unwrap()
}

/// The ends of a range come up often, because that is where rules break.
fn legal_value(kind: &Kind, rng: &mut impl Rng) -> Value {
    let share = match rng.next_u32() % 8 {
        0 => 0.0,
        1 => 1.0,
        _ => f64::from(rng.next_u32()) / f64::from(u32::MAX),
    };
    match *kind {
        Kind::Whole { min, max } => (min + (f64::from(max - min) * share).round() as u32).into(),
        Kind::Decimal { min, max } => (min + (max - min) * share).into(),
        Kind::Choice(ref all) => all[rng.next_u32() as usize % all.len()].value.clone(),
        Kind::Name => "<b>Ünit</b> & {co}".into(),
    }
}

/// Each value is chosen after the ones before it, which may set its range.
fn games() -> impl Iterator<Item = (Scenario, Game)> {
    experiments().flat_map(|about| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        (0..SCENARIOS).map(move |nth| {
            let mut scenario = Scenario::new(&about.id);
            scenario.set("seed", rng.next_u32().into());
            let mut at = 0;
            while let Some(field) = open(&scenario).setup().fields.get(at) {
                // The first scenario is the default, and the last changes everything.
                if rng.next_u32() as usize % (SCENARIOS - 1) < nth {
                    scenario.set(&field.key, legal_value(&field.kind, &mut rng));
                }
                at += 1;
            }
            let game = open(&scenario);
            (scenario, game)
        })
    })
}

fn assert_whole(report: &Report, scenario: &Scenario) {
    let is_one = |total: f64| (total - 1.0).abs() < 1e-9;
    assert!(is_one(report.outcomes.values().map(|chance| chance.p).sum()), "{scenario:?}");
    for spread in report.measures.values() {
        assert!(is_one(spread.distribution.iter().map(|(_, p)| p).sum()), "{scenario:?}");
        for (key, part) in &spread.by_outcome {
            let total: f64 = part.iter().map(|(_, p)| p).sum();
            assert!((total - report.outcomes[key].p).abs() < 1e-9, "{scenario:?}");
        }
    }
}

#[test]
fn outcomes_total_one_and_sampling_agrees_with_solving() {
    let mut solved = 0;
    for (scenario, game) in games() {
        let rolled = Report::sampled(game.setup(), &roll(&game, 1, 4000)).unwrap();
        assert_whole(&rolled, &scenario);
        match game.solve().and_then(|task| task.finish()) {
            Ok(exact) => {
                assert_whole(&exact, &scenario);
                assert_agree(&exact, &rolled, &scenario);
                assert!(exact.unresolved.unwrap() <= 1e-12);
                assert!(Headline::new(game.setup(), &exact).is_some());
                solved += 1;
            }
            Err(Failure::TooBig(_)) => {}
            Err(failure) => panic!("{failure} in {scenario:?}"),
        }
    }
    assert!(solved > games().count() * 3 / 4, "only {solved} were solved");
}

#[test]
fn replaying_each_trial_gives_the_batch() {
    const TRIALS: u32 = 12;
    for (scenario, game) in games() {
        let mut replayed = Tally::default();
        for trial in 1..=TRIALS {
            let story = game.replay(&Pick::Trial(trial), 50).unwrap().finish().unwrap();
            let outcomes = &game.setup().outcomes;
            let outcome =
                outcomes.iter().position(|o| Some(&o.key) == story.outcome.as_ref()).unwrap();
            let weight = Count { trials: 1, first: trial };
            let mut counts = vec![Count::default(); outcomes.len()];
            counts[outcome] = weight;
            let cells = story.measures.values().map(|&value| vec![Cell { value, outcome, weight }]);
            replayed.merge(Tally::new(counts, cells.collect()));
        }
        assert_eq!(replayed, roll(&game, 1, TRIALS), "{scenario:?}");
    }
}

#[test]
fn a_trials_dice_play_it_again() {
    for (scenario, game) in games() {
        let story = replay(&game, Pick::Trial(1));
        assert_eq!(replay(&game, Pick::Dice(story.dice.clone())), story, "{scenario:?}");
    }
}

#[test]
fn splitting_or_pausing_changes_nothing() {
    for (scenario, game) in games() {
        let mut parts = roll(&game, 101, 200);
        parts.merge(roll(&game, 1, 100));
        assert_eq!(parts, roll(&game, 1, 300), "{scenario:?}");
    }
    for about in experiments() {
        let game = open(&Scenario::new(&about.id));
        let Ok(mut task) = game.solve() else { continue };
        let in_pieces = std::iter::repeat_with(|| task.advance(7).unwrap()).find(|p| p.is_ready());
        assert_eq!(in_pieces, Some(game.solve().unwrap().finish().unwrap().into()));
    }
}

#[test]
fn the_solver_finds_dice_for_the_rarest_value_of_each_measure() {
    for about in experiments() {
        let game = open(&Scenario::new(&about.id));
        let Ok(task) = game.solve() else { continue };
        for (key, spread) in task.finish().unwrap().measures {
            let (low, _) = *spread.distribution.last().unwrap();
            let high = low + spread.bin_width - 1;
            let story = replay(
                &game,
                Pick::Ending(Ending::Measure { key: key.clone(), low, high, outcome: None }),
            );
            assert!((low..=high).contains(&story.measures[&key]), "{} {key}", about.id);
        }
    }
}

#[test]
fn a_link_opens_the_same_setup() {
    for (scenario, game) in games() {
        let link = Link::read(&Link::new(scenario, View::Results).to_string()).unwrap();
        assert_eq!(open(&link.scenario).setup(), game.setup());
    }
}

#[test]
fn a_bad_value_is_named_and_nothing_runs() {
    for about in experiments() {
        for field in &open(&Scenario::new(&about.id)).setup().fields {
            let beyond =
                field.kind.bounds().into_iter().flat_map(|(min, max)| [min - 1.0, max + 1.0]);
            for bad in beyond.map(Value::from).chain(["".into(), "x".repeat(99).as_str().into()]) {
                let mut scenario = Scenario::new(&about.id);
                scenario.set(&field.key, bad);
                let Err(Failure::Input(problems)) = open(&scenario).solve() else {
                    panic!("{scenario:?}")
                };
                let keys: Vec<_> = problems.iter().map(|problem| problem.key.as_deref()).collect();
                assert_eq!(keys, [Some(field.key.as_str())]);
            }
        }
    }
}

#[test]
fn declarations_are_complete_and_keys_are_distinct() {
    for about in experiments() {
        let game = open(&Scenario::new(&about.id));
        let setup = game.setup();
        let mut keys = BTreeSet::from(Link::RESERVED);
        for field in &setup.fields {
            assert!(keys.insert(&field.key), "{} is taken", field.key);
            assert!(field.label != field.key && !field.help.is_empty(), "{}", field.key);
            assert_eq!(field.read(&field.default).as_ref(), Ok(&field.default));
        }
        let mut keys = BTreeSet::new();
        let reported =
            setup.outcomes.iter().map(|o| &o.key).chain(setup.measures.iter().map(|m| &m.key));
        reported.for_each(|key| assert!(keys.insert(key), "{key} is taken"));
        for preset in &about.presets {
            // The page recognises a preset by its values, so they must be legal and no defaults.
            let scenario = preset.scenario(&about.id);
            assert_eq!(open(&scenario).setup().scenario(), scenario, "{}", preset.id);
        }
    }
}
