//! A script's battle.

use sandtable_report::Failure;
use sandtable_scenario::{Pick, Scenario, Side, Span};

use crate::fairness::lead;
use crate::{Battle, Told};

fn brigade(changes: &[(&str, &str)]) -> Battle {
    let mut rules = Battle::script("brigade").0.rules.unwrap().to_string();
    for (old, new) in changes {
        assert!(rules.contains(old), "{old}");
        rules = rules.replace(old, new);
    }
    Battle(Scenario::script(&rules))
}

/// One unit a side, which never waits for an order.
fn duel(changes: &[(&str, &str)], a: &str, b: &str) -> Battle {
    let army = |row: &str| format!("name,type,x,y,order,facing\n{}", row.replace(';', "\n"));
    let battle = brigade(changes).set("a.army", army(a)).set("b.army", army(b));
    battle.set("scatter", 0).set("temper", 0).set("command", 12).set("first", "a")
}

fn said(told: &Told) -> Vec<&str> {
    told.all("say").map(|it| it.text.as_str()).collect()
}

#[test]
fn mirrored_armies_are_even_in_every_sequence() {
    for sequence in ["turns", "units", "cards"] {
        let report = brigade(&[]).set("sequence", sequence).report(1500);
        assert!(
            lead(&report).abs() < 3.0 && report.measures["ends.break"].mean > 0.95,
            "{sequence}"
        );
        assert_eq!(Vec::from_iter(report.outcomes.keys()), ["a", "b", "draw", "unfinished"]);
    }
}

#[test]
fn the_sequences_give_each_unit_one_go_in_their_own_order() {
    let goes = |sequence: &str| {
        let told = brigade(&[]).set("sequence", sequence).set("first", "b").told(1);
        String::from_iter(
            told.all("orders").filter(|it| it.turn == 1).map(|it| it.side.unwrap().letter()),
        )
    };
    assert_eq!([goes("turns"), goes("units")], ["b".repeat(9) + &"a".repeat(9), "ba".repeat(9)]);
    assert!(
        goes("cards").matches('a').count() == 9
            && goes("cards").len() == 18
            && ![goes("turns"), goes("units")].contains(&goes("cards"))
    );
}

#[test]
fn a_replay_is_the_battle_that_the_batch_rolled() {
    for battle in ["brigade", "hoplites"].map(Battle::script) {
        let total =
            |key: &str| battle.trials(12).map(|told| told.story.measures[key] as f64).sum::<f64>();
        let report = battle.report(12);
        for key in ["turns", "a.losses", "b.losses"] {
            assert!((total(key) - 12.0 * report.measures[key].mean).abs() < 1e-6, "{key}");
        }
    }
}

#[test]
fn the_melee_rule_changes_how_the_commanders_fight() {
    let charges =
        |changes| brigade(changes).trials(20).map(|told| told.all("charge").count()).sum::<usize>();
    let [never, usual, always] = [
        &[("attacker.bases -= taken", "attacker.bases -= taken + 9")][..],
        &[],
        &[("attacker.bases -= taken", "pass")],
    ]
    .map(charges);
    assert!(2 * never < usual && 5 * usual < 4 * always, "{never} {usual} {always}");
}

#[test]
fn a_shot_has_its_range_cover_flank_and_move() {
    let tell = [(
        "say \"{target} loses {hits}\"",
        "say \"{firer} at {target}: {shot.range} {shot.cover} {shot.flank} {shot.moved}\"",
    )];
    let first = |battle: Battle| said(&battle.set("a.charge_at", 100).told(1))[0].to_owned();
    let guns = |enemy: &str| duel(&tell, "Guns,battery,36,10,hold,0", enemy);
    assert_eq!(first(guns("Foot,line,36,32,hold,180")), "Guns at Foot: 21 False False False");
    assert_eq!(
        first(guns("Foot,line,36,32,hold,90").on("walls,36,32,8,8")),
        "Guns at Foot: 20 True True False"
    );
    assert_eq!(
        first(
            duel(&tell, "Foot,line,36,10,attack,0", "Horse,hussars,36,27,hold,180")
                .set("units.hussars.move", 0)
        ),
        "Foot at Horse: 10 False False True"
    );
}

#[test]
fn a_melee_has_its_supports_and_goes_on_until_one_retreats() {
    let melee = |ending: &'static str| {
        let changes = [
            (
                "defender.bases -= dealt",
                "say \"{attacker} {clash.supports} {clash.flank} {clash.cover}\"",
            ),
            ("attacker.bases -= taken", "defender.bases -= 1"),
            ("retreat(defender if dealt > taken else attacker, 6)", ending),
            ("dealt = ", "_a = "),
            ("taken = ", "_b = "),
        ];
        let battle = duel(
            &changes,
            "Horse,hussars,36,20,attack,0;Guns,battery,41,26,hold,270",
            "Foot,line,36,26,hold,180",
        );
        battle
            .set("units.battery.range", 0)
            .set("units.battery.move", 0)
            .set("units.line.range", 0)
            .set("sequence", "turns")
            .set("turn_limit", 2)
            .told(1)
    };
    let told = melee("pass");
    assert_eq!((said(&told), told.all("charge").count()), (vec!["Horse 1 False False"; 2], 1));
    crate::assert_near(
        melee("retreat(defender, 5 / 2)").first("Foot", "retreat").unwrap().distance(),
        2.5,
    );
}

#[test]
fn a_unit_that_does_not_obey_stands_and_one_that_rallies_recovers() {
    let idle = brigade(&[("2d6 <= command", "unit in blue and command > 0")]).told(1);
    let movers = |side| idle.all("move").filter(|it| it.side == Some(side)).count();
    assert!(movers(Side::A) == 0 && movers(Side::B) > 0);
    let is_any_hurt = |battle: Battle| {
        let report = battle
            .set("turn_limit", 3)
            .set("a.break_at", 100)
            .set("b.break_at", 100)
            .set("a.army", "type,copies,y\nline,4,20")
            .report(30);
        report.measures["a.losses"].mean > 25.0 * report.measures["a.broken"].mean + 0.5
    };
    let rallies = brigade(&[("def obeys", "def rally(unit):\n    unit.bases = 6\n\ndef obeys")]);
    assert_eq!([rallies, brigade(&[])].map(is_any_hurt), [false, true]);
}

#[test]
fn a_fault_in_the_dice_names_its_line_and_trial() {
    let fault = |changes| match brigade(changes).game().roll(Span { first: 1, count: 20 }).finish()
    {
        Err(Failure::Fault { line: Some(line), replay: Some(Pick::Trial(_)), .. }) => {
            format!("line {line}")
        }
        other => format!("{other:?}"),
    };
    for (changes, words) in [
        (&[("target.bases -= hits", "target.bases -= 1 // hits")][..], "line 38"),
        (&[("attacker, 6)", "attacker, -6)")], "line 46"),
        (&[("return 2d6 <= command", "return total(50000, d6) <= command")], "line 32"),
        (&[("target.bases -= hits", "while True:\n        hits = hits * 1")], "line 38"),
    ] {
        assert_eq!(fault(changes), words);
    }
}

#[test]
fn an_army_keeps_to_its_cap_and_a_fresh_unit_has_strength() {
    let refusal = |battle: Battle| battle.game().check().unwrap_err().to_string();
    let capped = brigade(&[("\"Red army\" from units", "\"Red army\" from units up to 100")]);
    assert!(capped.game().check().is_ok());
    assert_eq!(
        refusal(capped.but("a.army.line.copies", 6)),
        "Red army costs 110 points, over its limit of 100."
    );
    assert!(
        refusal(brigade(&[]).set("units.guard.bases", 0))
            .starts_with("“Guard” starts with a strength of 0.")
    );
}

#[test]
fn battle_and_retreat_are_still_names() {
    let script = "battle = 2\nretreat = battle + d6\nbattle += 1\nmeasure retreat";
    assert!(sandtable_catalog::open(&Scenario::script(script)).unwrap().check().is_ok());
}

#[test]
fn what_the_table_takes_from_the_roster_cannot_be_set() {
    let slowed = brigade(&[("target.bases -= hits", "target.move -= hits")]);
    let refusal = sandtable_catalog::open(&slowed.0).err().unwrap().to_string();
    assert!(refusal.contains("The rules set a unit’s `move`"), "{refusal}");
}

#[test]
fn dice_that_only_return_their_hits_are_refused() {
    let idle =
        brigade(&[("target.bases -= hits\n    say \"{target} loses {hits}\"", "return hits")]);
    let refusal = sandtable_catalog::open(&idle.0).err().unwrap().to_string();
    assert!(refusal.contains("no use of what `shoot` returns"), "{refusal}");
    assert_eq!(Battle::script("brigade").game().setup().warnings(), []);
}

#[test]
fn a_misspelt_function_is_told_its_name() {
    let game = brigade(&[("def obeys", "def obey")]).game();
    assert!(
        game.setup()
            .warnings()
            .iter()
            .any(|it| it.hint.as_deref() == Some("Did you mean `obeys`?"))
    );
}

#[test]
fn a_fault_in_a_rehearsal_names_the_units() {
    let game = brigade(&[("-= dealt", "-= dealt // defender.shots")]).game();
    let failure = game.roll(Span { first: 1, count: 20 }).finish().unwrap_err().to_string();
    assert!(
        failure.contains("as a commander weighed a charge by") && failure.contains("Hussars"),
        "{failure}"
    );
}

#[test]
fn the_armies_follow_a_renamed_row_and_say_what_stands_in_for_rows_that_have_gone() {
    let units = |battle: &Battle| battle.told(1).map.stands.len();
    let renamed = Battle::script("brigade").set("units.line.name", "Fusiliers");
    assert_eq!((units(&renamed), renamed.game().setup().warnings().len()), (18, 0));

    let sheet = "name,arm,move,range,bases,shots,fight,points\nPikes,foot,6,0,6,0,2,9\nShot,foot,6,12,4,1,1,9";
    let own = Battle::script("brigade").set("units", sheet);
    let warnings = |battle: &Battle| {
        Vec::from_iter(battle.game().setup().warnings().iter().map(|it| it.message.clone()))
    };
    assert_eq!((units(&own), warnings(&own).len()), (4, 2));
    assert_eq!(
        warnings(&own.set("a.army", "type\npikes")),
        ["The roster has none of the rows that Blue army names."]
    );
}

#[test]
fn a_red_army_is_not_drawn_in_blue() {
    let swaps = |battle: Battle| battle.game().setup().swaps_colours();
    assert!(swaps(Battle::script("brigade")) && !swaps(Battle::script("hoplites")));
    assert!(!swaps(Battle::script("brigade").set("a.name", "Blue").set("b.name", "Red")));
}

#[test]
fn a_length_in_another_unit_than_the_tables_is_refused() {
    let opens = |range: &str, scale: &str| {
        let battle =
            brigade(&[("guns,  4,    30,", &format!("guns,  4,    {range},")), ("\"in\"", scale)]);
        sandtable_catalog::open(&battle.0).map(drop).map_err(|problem| problem.to_string())
    };
    assert!(
        opens("30 cm", "\"in\"")
            .unwrap_err()
            .contains("has “30 cm”, but the table’s scale is “in”")
    );
    assert!(opens("30\"", "\"cm\"").is_err());
    assert_eq!((opens("30 cm", "\"cm\""), opens("30\"", "\"in\"")), (Ok(()), Ok(())));
}
