//! Games whose best play is known, what is said of it, and what goes wrong.

use sandtable_engine::Game;
use sandtable_report::{Chooser, Exception, Failure, Report, Skill, Stakes, contradiction};
use sandtable_scenario::{Effort, Moves, Pick, Scenario, Side};
use serde_json::Value;

use crate::{open, replay, sample, solve};

fn given(name: &str, values: &[(&str, f64)]) -> Game {
    let mut scenario =
        Scenario::script(&std::fs::read_to_string(format!("../../tests/choices/{name}")).unwrap());
    values.iter().for_each(|(key, value)| scenario.set(key, (*value).into()));
    sandtable_interpreter::open(&scenario).unwrap()
}

#[track_caller]
fn assert_value(game: &Game, truth: f64) -> Report {
    let exact = solve(game).unwrap();
    let aim = exact.aim.unwrap();
    let (low, high) = (aim.low.unwrap(), aim.high.unwrap());
    assert!(
        low <= truth && truth <= high && high - low <= 1e-9 && aim.play == Skill::Best,
        "{aim:?} for {truth}"
    );
    exact
}

#[test]
fn each_reference_game_has_its_value_and_a_batch_agrees() {
    let answers: Vec<Value> =
        serde_json::from_str(include_str!("../../../../tests/choices/answers.json")).unwrap();
    for answer in answers {
        let values = Vec::from_iter(
            answer["values"]
                .as_object()
                .unwrap()
                .iter()
                .map(|(key, it)| (key.as_str(), it.as_f64().unwrap())),
        );
        let game = given(answer["script"].as_str().unwrap(), &values);
        let exact = assert_value(&game, answer["aim"].as_f64().unwrap());
        for (key, p) in answer["outcomes"].as_object().unwrap() {
            assert!((exact.outcomes[key].p - p.as_f64().unwrap()).abs() < 1e-9, "{answer}");
        }
        assert_eq!(contradiction(game.setup(), &exact, &sample(&game, 4000).unwrap()), None);
    }
}

#[test]
fn a_slow_chain_is_solved_however_slow() {
    // After Haddad and Monmege: an end is reached only by n steps in a row, and each slip goes back.
    let chain = |steps: u32| {
        format!(
            "aim most \"left\"\nat = 0\nwhile abs(at) < {steps}:\n    if at == 0:\n        at = -1 if choose([6, 7, 3]) >= d10 else 1\n    elif d2 == 1:\n        at += 1 if at > 0 else -1\n    else:\n        at = 0\nend \"left\" if at < 0 else \"right\""
        )
    };
    for steps in [5, 30, 80] {
        assert_value(&open(&chain(steps)), 0.7);
    }
    let game = open(&chain(80));
    assert!(game.solve_and_check(20_000).finish().is_ok());
    assert!(matches!(sample(&game, 1), Err(Failure::Fault { .. })));
    let rare = "input turn_limit = 100000 in 1..100000\naim most \"win\"\neach turn:\n    if choose([1, 2]) >= d10000: end \"win\"\n    if d10000 == 1: end \"lose\"";
    let (win, on) = (2e-4, (1.0 - 2e-4) * (1.0 - 1e-4_f64));
    assert_value(&open(rare), win * (1.0 - on.powi(100_000)) / (1.0 - on));
}

#[test]
fn the_first_of_equal_options_is_taken_unless_it_would_go_round_for_ever() {
    for repeat in ["while True", "each turn"] {
        let game = open(&format!(
            "aim most \"pass\"\nway = choose([\"hall\", \"gate\"])\n{repeat}:\n    if way == \"gate\" or choose([\"wait\", \"go\", \"run\"]) != \"wait\":\n        end \"pass\" if d3 == 1 else \"fail\""
        ));
        assert_eq!(assert_value(&game, 1.0 / 3.0).outcomes["unfinished"].p, 0.0);
        let choices = replay(&game, Pick::Trial(1)).events.into_iter().filter_map(|it| it.choice);
        assert_eq!(Vec::from_iter(choices.map(|it| it.taken.unwrap())), [0, 1]);
    }
}

#[test]
fn a_side_that_would_lose_stalls() {
    let rules = |repeat: &str| {
        format!(
            "{repeat}:\n    if choose(\"b\", [\"go\", \"wait\"]) == \"go\":\n        end \"a\" if d3 > 1 else \"b\""
        )
    };
    for game in ["while True", "each turn"].map(|repeat| open(&rules(repeat))) {
        assert_eq!(assert_value(&game, 0.0).outcomes["unfinished"].p, 1.0);
        assert_eq!(sample(&game, 10).unwrap().outcomes["unfinished"].p, 1.0);
        assert_eq!(replay(&game, Pick::Trial(1)).outcome.unwrap(), "unfinished");
    }
    let measured = solve(&open(&(rules("while True") + "\nmeasure m = 1"))).unwrap_err();
    assert!(
        matches!(&measured, Failure::Fault { line: Some(2), message, .. } if message.contains("each turn")),
        "{measured}"
    );
}

#[test]
fn an_aim_may_be_a_mean_and_the_turns_left_may_decide() {
    let cases = [
        // With up to three throws: keep a 5 or a 6, then a 4 too, then anything.
        (
            "input turn_limit = 3 in 1..9\naim most kept\nkept = 0\neach turn:\n    r = d6\n    if choose([True, False]):\n        kept = r\n        break\nmeasure kept",
            14.0 / 3.0,
        ),
        ("aim least turns\neach turn:\n    if choose([0, 1, 2]) >= d6: break", 3.0),
        // Each turn costs 1, so a 3 is worth as much as going on.
        (
            "aim most net\nr = 0\neach turn:\n    r = d6\n    if choose([True, False]): break\nmeasure net = r - turn",
            3.0,
        ),
        // Its positions have no end, and waiting costs nothing but never gets there.
        (
            "aim least paid\npaid = 0\nwhile True:\n    sides = choose([0, 4, 6])\n    if sides > 0:\n        paid += 1\n        if d(sides) == 1: break\nmeasure paid",
            4.0,
        ),
        ("aim most half\nmeasure half = x / 2\nx = max(choose([1, 3]) - d2, d2)", 0.875),
    ];
    for (rules, truth) in cases {
        let game = open(rules);
        let exact = assert_value(&game, truth);
        assert_eq!(
            contradiction(game.setup(), &exact, &sample(&game, 4000).unwrap()),
            None,
            "{rules}"
        );
    }
}

#[test]
fn the_advice_names_false_choices_and_gives_a_rule_with_its_cost() {
    let game = open(
        "aim most m\nhat = choose([\"red\", \"blue\"], \"Hat\")\nm = d6\nplan = choose([\"keep\", \"again\", \"nought\"], \"Keep it?\")\nif plan != \"keep\":\n    m = d6 if plan == \"again\" else 0\nmeasure m",
    );
    let (advice, setup) = (game.advise().finish().unwrap(), game.setup());
    assert_eq!(
        advice.on_skill(setup),
        [
            "The player gains 1.92 by skill: the average of “M” is 4.25 with best play, and 2.33 with random choices."
        ]
    );
    assert_eq!(
        advice.on_false_choices(setup),
        [
            "“Hat” (line 2) has nothing at stake: choosing at random loses nothing.",
            "“Keep it?” (line 4): “nought” is never the best option."
        ]
    );
    let keeping = &advice.choices[1];
    assert_eq!(
        keeping.on_play(setup)[1],
        "A rule of thumb: take “keep” when m is 4 or more, and otherwise “again”. That is as good as best play."
    );
    assert_eq!(keeping.map.as_ref().unwrap().cells, [1, 1, 1, 0, 0, 0].map(Some));
    assert!((keeping.options[0].taken - 0.5).abs() < 1e-12);
}

#[test]
fn a_rule_of_thumb_costs_what_the_same_habit_written_out_does() {
    let game = given("pig.rules", &[("goal", 60.0)]);
    let advice = game.advise().finish().unwrap();
    let (choice, best) = (&advice.choices[0], solve(&game).unwrap().aim.unwrap().value);
    let rule = choice.rule.as_ref().unwrap();
    let Exception { number, at_least: least, option, .. } = rule.unless.clone().unwrap();
    assert_eq!((number.as_str(), choice.options[option].option.as_str()), ("pot", "hold"));
    let value_with = |options: &str| {
        let text = game.setup().rules.as_ref().unwrap().replace("goal = 100", "goal = 60");
        let text = text.replace(
            "[\"roll\", \"hold\"]",
            &format!("[\"roll\", \"hold\"] if player == blue else [{options}]"),
        );
        solve(&open(&text)).unwrap().aim.unwrap().value
    };
    assert!(
        (best - rule.cost - value_with(&format!("\"hold\" if pot >= {least} else \"roll\""))).abs()
            < 1e-9
    );
    assert!((best - choice.worth - value_with("pick([\"roll\", \"hold\"])")).abs() < 1e-9);
    assert!(
        rule.cost > 0.0 && choice.map.as_ref().unwrap().axes.iter().any(|(name, _)| name == "pot")
    );
}

#[test]
fn each_side_of_pig_has_a_map_with_a_boundary() {
    for goal in [50.0, 60.0] {
        for choice in given("pig.rules", &[("goal", goal)]).advise().finish().unwrap().choices {
            let map = choice.map.unwrap();
            assert!(map.axes.iter().any(|(name, _)| name == "pot"), "{goal}");
            assert!(map.cells.contains(&Some(0)) && map.cells.contains(&Some(1)), "{goal}");
        }
    }
}

#[test]
fn a_reader_plays_a_side_and_learns_what_a_mistake_cost() {
    let game = open(
        "aim most \"hit\"\nneed = choose([5, 3], \"Range\")\nend \"hit\" if d6 >= need else \"miss\"",
    );
    let waiting = replay(&game, Pick::Played(Moves::new(Side::A, 1)));
    let asked = waiting.events.last().unwrap().awaited().unwrap();
    assert!(waiting.outcome.is_none() && waiting.fault.is_none() && asked.worths.is_empty());
    let played = replay(&game, Pick::Played(Moves { options: vec![0], ..Moves::new(Side::A, 1) }));
    assert_eq!(
        played.events[0].text,
        "Range: You choose “5”. Chance of “hit”: “3” 66.7%, “5” 33.3%."
    );
    let (better, cost) = played.events[0]
        .choice
        .as_ref()
        .unwrap()
        .mistake(Stakes::new(game.setup(), Side::A).unwrap())
        .unwrap();
    assert!(better == "3" && (cost - 1.0 / 3.0).abs() < 1e-12 && played.outcome.is_some());
}

#[test]
fn past_the_limits_the_sides_look_ahead_and_it_is_never_called_best() {
    let game = given("pig.rules", &[("goal", 50.0)]).with_effort(Effort::Quick);
    assert!(matches!(solve(&game), Err(Failure::TooBig(_))));
    let rolled = sample(&game, 20).unwrap();
    assert!(rolled.is_by_look_ahead() && rolled.aim.unwrap().low.is_none());
    assert_eq!(rolled, sample(&game, 20).unwrap());
    let story = replay(&game, Pick::Trial(3));
    assert!(
        story
            .events
            .iter()
            .filter_map(|it| it.choice.as_ref())
            .all(|it| it.by == Chooser::LookAhead)
    );
    assert_eq!(replay(&game, Pick::Dice(story.dice.clone())), story);

    let mut scenario = game.setup().scenario();
    scenario.set("play.a", "random".into());
    let against_random = sandtable_interpreter::open(&scenario).unwrap().with_effort(Effort::Quick);
    assert!(sample(&against_random, 100).unwrap().outcomes["blue"].p > 0.6);
}

#[test]
fn a_choice_that_cannot_be_made_is_a_fault_with_its_line() {
    let cases = [
        ("aim most m\nm = choose(range(d3 - 1))\nmeasure m", "no options"),
        ("aim most m\nm = choose(pick([\"a\", \"c\"]), [1, 2])\nmeasure m", "two sides"),
    ];
    for (rules, words) in cases {
        for failure in [solve(&open(rules)).unwrap_err(), sample(&open(rules), 10).unwrap_err()] {
            assert!(
                matches!(&failure, Failure::Fault { line: Some(2), message, .. } if message.contains(words)),
                "{failure}"
            );
        }
    }
}
