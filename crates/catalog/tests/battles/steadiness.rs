//! A result must describe the scenario, and not an accident of its deployment.

use sandtable_scenario::{Pick, Side, Span};

use crate::{Battle, RULESETS, fairness};

/// `RUNS=4000` tries every row of every ready scenario, and `--nocapture` shows the worst.
fn thorough() -> Option<u32> {
    std::env::var("RUNS").ok().map(|runs| runs.parse().unwrap())
}

/// For some rows or all: by how much a change to one of its cells helps its side, and the standard error of that.
fn effects(column: &str, step: impl Fn(f32) -> f64) -> Vec<(String, f64, f64)> {
    let (runs, mut all) = (thorough().unwrap_or(500), vec![]);
    let battles =
        if thorough().is_some() { fairness::ready() } else { RULESETS.map(Battle::ready).into() };
    for battle in battles {
        let (game, before) = (battle.game(), battle.report(runs));
        let map = game.setup().map.as_ref().unwrap();
        let rows = map.stands.chunk_by(|a, b| a.row == b.row).map(|row| &row[0]);
        for stand in rows.take(if thorough().is_some() { usize::MAX } else { 1 }) {
            let key = format!("{}.{column}", stand.row);
            let value = game.setup().field(&key).unwrap().value.number().unwrap() + step(map.depth);
            let after =
                battle.but(&key, format!("{value:.2}").trim_end_matches(".00")).report(runs);
            let [was, is] = [&before, &after].map(|it| it.outcomes[stand.side.letter()].p);
            let error = ((was * (1.0 - was) + is * (1.0 - is)) / f64::from(runs)).sqrt();
            all.push((format!("{} {key}", battle.0.experiment), is - was, error));
        }
    }
    all.sort_by(|a, b| a.1.total_cmp(&b.1));
    println!("{column}, {} rows: from {:?} to {:?}", all.len(), &all[..3], all[all.len() - 1]);
    all
}

#[test]
fn moving_a_row_by_a_hundredth_of_the_table_changes_under_five_points() {
    for (row, change, error) in effects("y", |depth| f64::from(depth) / 100.0) {
        assert!(change.abs() < 0.05 + 2.0 * error, "{row}: {change}");
    }
}

#[test]
fn one_more_copy_does_no_harm() {
    for (row, change, error) in effects("copies", |_| 1.0) {
        assert!(change > -3.0 * error, "{row}: {change}");
    }
}

#[test]
fn troops_that_are_far_away_change_nothing() {
    let late =
        Battle::ready("simplicity").set("a.army.musketeers.arrives", 30).set("turn_limit", 20);
    let ends =
        |copies: u32| late.but("a.army.musketeers.copies", copies).report(200).outcomes["b"].count;
    assert!(ends(4) > Some(150));
    assert_eq!(ends(4), ends(12));
}

#[test]
fn each_battle_has_its_own_deployment_and_tempers_unless_the_spreads_are_nil() {
    let kinds = |battle: &Battle| {
        let of = |told: crate::Told| {
            format!("{:?}", told.all("deploys").find(|it| it.side == Some(Side::B)).unwrap())
        };
        std::collections::BTreeSet::from_iter(battle.trials(8).map(of)).len()
    };
    let ready = Battle::ready("sepoys");
    assert!(kinds(&ready.but("temper", 0)) == 8 && kinds(&ready.but("scatter", 0)) > 3);
    assert_eq!(kinds(&ready.set("temper", 0).set("scatter", 0)), 1);
}

#[test]
fn what_a_commander_has_rehearsed_before_changes_no_battle() {
    for battle in
        RULESETS.map(Battle::ready).into_iter().chain(["brigade", "hoplites"].map(Battle::script))
    {
        let (span, practised) = (Span { first: 41, count: 10 }, battle.game());
        practised.roll(Span { first: 1, count: 40 }).finish().unwrap();
        assert_eq!(
            practised.roll(span).finish().unwrap(),
            battle.game().roll(span).finish().unwrap()
        );
    }
}

#[test]
fn a_battle_that_takes_over_anothers_notes_keeps_its_own_names() {
    let (first, pick) = (Battle::script("brigade"), Pick::Trial(1));
    let renamed = first.but("a.army.guard.name", "Grenadiers").game().knowing(&first.game());
    let story = renamed.replay(&pick, usize::MAX).finish().unwrap();
    assert!(story.events.iter().any(|event| event.text.contains("Grenadiers")));
}

#[test]
fn the_map_says_which_terrain_has_no_effect() {
    let labels =
        |battle: Battle| Vec::from_iter(battle.told(1).map.features.iter().map(|it| it.label()));
    assert_eq!(
        labels(Battle::ready("sepoys")),
        ["Camp", "Village (no effect)", "Grove (no effect)"]
    );
    assert_eq!(
        labels(Battle::ready("sepoys").set("terrain_slows", true)),
        ["Camp", "Village", "Grove"]
    );
}
