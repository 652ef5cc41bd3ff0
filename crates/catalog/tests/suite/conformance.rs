//! What must hold of any experiment, over seeded random legal values.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use sandtable_engine::Game;
use sandtable_report::{Cell, Count, Failure, Headline, Report, Tally};
use sandtable_scenario::{Ending, Field, Kind, Link, Measure, Pick, Scenario, Study, Value, View};

use crate::{assert_agree, experiments, open, replay, roll};

const SCENARIOS: usize = 24;

/// The ends of a range come up often, because that is where rules break.
fn legal_value(kind: &Kind, rng: &mut impl Rng) -> Value {
    let share = match rng.next_u32() % 8 {
        0 => 0.0,
        1 => 1.0,
        _ => f64::from(rng.next_u32()) / f64::from(u32::MAX),
    };
    match *kind {
        Kind::Whole { min, max } => (min as f64 + ((max - min) as f64 * share).round()).into(),
        Kind::Decimal { min, max } => (min + (max - min) * share).into(),
        Kind::Choice(ref all) => all[rng.next_u32() as usize % all.len()].value.clone(),
        Kind::Flag => (share < 0.5).into(),
        Kind::Dice | Kind::Rolls => ["2", "d6", "2d3-1"][rng.next_u32() as usize % 3].into(),
        Kind::Name | Kind::Text => "<b>Ünit</b> & {co}".into(),
        Kind::List => unreachable!("a list is varied by its cells"),
    }
}

/// The tests in `battles/` make up armies, terrain and tables that fit each other.
fn is_varied(field: &Field) -> bool {
    !field.is_of_a_list() && !field.key.starts_with("table.")
}

/// The first is the default, and the last changes everything.
pub(crate) fn varied(blank: Scenario, count: usize) -> impl Iterator<Item = Scenario> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..count).map(move |nth| {
        let mut scenario = blank.clone();
        scenario.set("seed", rng.next_u32().into());
        // Each value is chosen after the ones before it, which may set its range.
        let mut at = 0;
        let mut game = open(&scenario);
        while let Some(field) = game.setup().fields.get(at) {
            if is_varied(field) && rng.next_u32() as usize % (count - 1) < nth {
                scenario.set(&field.key, legal_value(&field.kind, &mut rng));
                game = open(&scenario);
            }
            at += 1;
        }
        scenario
    })
}

/// The gallery's scripts are held to the same standard.
fn games() -> impl Iterator<Item = (Scenario, Game)> {
    static ALL: LazyLock<Vec<(Scenario, Game)>> = LazyLock::new(|| make_games().collect());
    ALL.iter().cloned()
}

fn make_games() -> impl Iterator<Item = (Scenario, Game)> {
    let built_in = experiments().flat_map(|about| varied(Scenario::new(&about.id), SCENARIOS));
    let written = sandtable_catalog::gallery()
        .into_iter()
        .flat_map(|example| varied(Scenario::script(&example.rules), 4));
    built_in
        .chain(written)
        .map(|scenario| {
            let game = open(&scenario);
            (scenario, game)
        })
        .filter(|(scenario, _)| !is_unplayable(scenario))
}

/// Whether values that are each legal are refused together, as a deck too small to deal from is.
fn is_unplayable(scenario: &Scenario) -> bool {
    let game = open(scenario);
    let is_legal = |key: &str| {
        game.setup()
            .field(key)
            .is_some_and(|field| scenario.get(key).is_none_or(|given| field.read(given).is_ok()))
    };
    scenario.experiment.starts_with("battle-cards/")
        && !game.setup().problems.is_empty()
        && game.setup().problems.iter().all(|problem| problem.key.as_deref().is_some_and(is_legal))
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

/// Fewer where trials run to thousands of turns, or are played by bots.
fn affordable(game: &Game, trials: u32) -> u32 {
    if game.is_only_rolled() {
        return 3;
    }
    let few = Report::sampled(game.setup(), &roll(game, 1, 3)).unwrap();
    let turns = few.measures.get(Measure::TURNS).map_or(1.0, |turns| turns.mean);
    trials.min((400_000.0 / turns) as u32)
}

/// False if it met a limit of the solver. A game with bots is only ever rolled.
fn assert_sound(scenario: &Scenario, trials: u32) -> bool {
    let game = open(scenario);
    let rolled = Report::sampled(game.setup(), &roll(&game, 1, affordable(&game, trials))).unwrap();
    assert_whole(&rolled, scenario);
    let exact = match game.solve().finish() {
        Ok(exact) => exact,
        Err(Failure::TooBig(_)) => return game.is_only_rolled(),
        Err(failure) => panic!("{failure} in {scenario:?}"),
    };
    assert_whole(&exact, scenario);
    assert_agree(&exact, &rolled, scenario);
    assert!(exact.unresolved.unwrap() <= 1e-12);
    assert!(Headline::new(game.setup(), &exact).is_some());
    true
}

#[test]
fn outcomes_total_one_and_sampling_agrees_with_solving() {
    let unsolved: Vec<_> = games().filter(|(scenario, _)| !assert_sound(scenario, 4000)).collect();
    assert!(unsolved.len() < SCENARIOS / 2, "{} were not solved", unsolved.len());
}

/// Every legal value, or 21 from end to end of a range with more than 101.
fn whole_range(kind: &Kind) -> Vec<Value> {
    let along =
        |min: f64, max: f64| (0..=20).map(move |nth| min + (max - min) * f64::from(nth) / 20.0);
    match *kind {
        Kind::Whole { min, max } if max - min <= 100 => {
            (min..=max).map(|n| Value::from(n as f64)).collect()
        }
        Kind::Whole { min, max } => {
            along(min as f64, max as f64).map(|n| n.round().into()).collect()
        }
        Kind::Decimal { min, max } => along(min, max).map(Value::from).collect(),
        Kind::Choice(ref all) => all.iter().map(|choice| choice.value.clone()).collect(),
        Kind::Flag => vec![false.into(), true.into()],
        Kind::Dice | Kind::Rolls | Kind::Name | Kind::Text | Kind::List => vec![],
    }
}

#[test]
fn each_value_is_solved_over_its_whole_range() {
    for about in experiments() {
        for field in
            open(&Scenario::new(&about.id)).setup().fields.iter().filter(|it| is_varied(it))
        {
            for value in whole_range(&field.kind) {
                let mut scenario = Scenario::new(&about.id);
                scenario.set(&field.key, value);
                assert!(assert_sound(&scenario, 1000), "{scenario:?}");
            }
        }
    }
}

#[test]
fn all_values_at_one_end_are_solved() {
    for about in experiments() {
        for (end, pick) in [
            ("least", <[Value]>::first as fn(&[Value]) -> Option<&Value>),
            ("most", <[Value]>::last),
        ] {
            let mut scenario = Scenario::new(&about.id);
            let mut at = 0;
            while let Some(field) = open(&scenario).setup().fields.get(at) {
                pick(&whole_range(&field.kind))
                    .into_iter()
                    .filter(|_| is_varied(field))
                    .for_each(|value| scenario.set(&field.key, value.clone()));
                at += 1;
            }
            assert!(
                is_unplayable(&scenario) || assert_sound(&scenario, 1000),
                "{} at its {end}",
                about.id
            );
        }
    }
}

#[test]
fn replaying_each_trial_gives_the_batch() {
    for (scenario, game) in games() {
        let trials = if game.is_only_rolled() { 3 } else { 12 };
        let mut replayed = Tally::default();
        for trial in 1..=trials {
            let story = game.replay(&Pick::Trial(trial), 50).finish().unwrap();
            let outcomes = &game.setup().outcomes;
            let outcome =
                outcomes.iter().position(|o| Some(&o.key) == story.outcome.as_ref()).unwrap();
            let weight = Count { trials: 1, first: trial };
            let mut counts = vec![Count::default(); outcomes.len()];
            counts[outcome] = weight;
            let cells = story.measures.values().map(|&value| vec![Cell { value, outcome, weight }]);
            replayed.merge(Tally::new(counts, cells.collect()));
        }
        // The tests in `battles/` check where units break, and the language's check tracks and aims.
        let mut batch = roll(&game, 1, trials);
        batch.breaks.clear();
        batch.tracks.clear();
        batch.aim = None;
        assert_eq!(replayed, batch, "{scenario:?}");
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
        let third = affordable(&game, 300) / 3;
        let mut parts = roll(&game, third + 1, 2 * third);
        parts.merge(roll(&game, 1, third));
        assert_eq!(parts, roll(&game, 1, 3 * third), "{scenario:?}");
    }
    for about in experiments() {
        let game = open(&Scenario::new(&about.id));
        if game.is_only_rolled() {
            continue;
        }
        let mut task = game.solve();
        let in_pieces = std::iter::repeat_with(|| task.advance(7).unwrap()).find(|p| p.is_ready());
        assert_eq!(in_pieces, Some(game.solve().finish().unwrap().into()));
    }
}

#[test]
fn the_solver_finds_dice_for_the_rarest_value_of_each_measure() {
    for about in experiments() {
        let game = open(&Scenario::new(&about.id));
        if game.is_only_rolled() {
            continue;
        }
        for (key, spread) in game.solve().finish().unwrap().measures {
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
fn a_range_that_moves_says_so() {
    for (scenario, game) in games() {
        let mut blank = scenario.clone();
        blank.values.clear();
        let default = open(&blank);
        for field in game.setup().fields.iter().filter(|field| !field.is_dependent) {
            assert_eq!(
                field.kind.bounds(),
                default.setup().field(&field.key).unwrap().kind.bounds(),
                "{}",
                field.key
            );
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
                let Err(Failure::Input(problems)) = open(&scenario).solve().finish() else {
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
            assert!(keys.insert(&field.key) && !Study::owns(&field.key), "{} is taken", field.key);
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
