//! Each stated rule of Simplicity in Practice, acting on the table.

use sandtable_scenario::Side;

use crate::{Battle, assert_near};

/// An enemy that is far off, and stays there.
const DISTANT: &str = "Enemy,close-order,90,115,hold";

fn battle(a: &str, b: &str) -> Battle {
    Battle::of("simplicity", "name,type,x,y,order,facing", a, b)
        .set("first", "a")
        .set("a.break_at", 100)
        .set("b.break_at", 100)
}

fn first_move(battle: &Battle) -> f32 {
    battle.told(1).first("Unit", "move").unwrap().distance()
}

#[test]
fn one_player_moves_fires_and_fights_and_then_the_other() {
    let ready =
        Battle::ready("simplicity").set("a.army.jägers.copies", 0).set("b.army.grenzers.copies", 0);
    for first in Side::BOTH {
        let mut seen = std::collections::BTreeSet::new();
        for told in ready.but("first", first.letter()).trials(5) {
            for turn in told.turns() {
                let phases = Vec::from_iter(turn.iter().filter_map(|event| {
                    let phase = [&["move", "charge"][..], &["aim"], &["fight"]]
                        .iter()
                        .position(|kinds| kinds.contains(&&*event.kind))?;
                    Some((event.side != Some(first), phase))
                }));
                assert!(phases.is_sorted(), "{phases:?}");
                seen.extend(phases);
            }
        }
        assert_eq!(seen.len(), 6);
    }
}

#[test]
fn every_unit_has_the_one_frontage_and_needs_a_gap_that_wide() {
    let map = Battle::ready("simplicity").set("frontage", 6).told(1).map;
    assert!(map.stands.iter().all(|stand| stand.frontage == 6.0));
    let ford = battle("Unit,dragoons,90,20", DISTANT).on("marsh,42,60,84,10;marsh,138,60,84,10");
    let crosses = |frontage: u32| {
        ford.but("frontage", frontage).told(1).deeds("Unit").iter().any(|deed| deed.to.y > 65.0)
    };
    assert!(crosses(10) && !crosses(14));
}

#[test]
fn each_type_moves_at_its_own_rate() {
    let rates = [
        ("close-order", 10),
        ("light-infantry", 10),
        ("dragoons", 20),
        ("light-cavalry", 25),
        ("heavy-cavalry", 20),
        ("artillery", 10),
    ];
    for (troops, rate) in rates {
        let alone = battle(&format!("Unit,{troops},90,10"), DISTANT);
        assert_near(first_move(&alone), rate as f32);
        assert_near(first_move(&alone.but(&format!("move.{troops}"), 7)), 7.0);
    }
}

#[test]
fn light_units_turn_for_free_and_others_pay() {
    for (troops, left) in [
        ("light-infantry", 10.0),
        ("light-cavalry", 25.0),
        ("close-order", 5.0),
        ("dragoons", 15.0),
    ] {
        assert_near(first_move(&battle(&format!("Unit,{troops},90,10,attack,90"), DISTANT)), left);
    }
}

#[test]
fn rough_ground_slows_close_order_infantry_and_bars_cavalry() {
    let in_a_marsh =
        |troops: &str| battle(&format!("Unit,{troops},90,10"), DISTANT).on("marsh,90,20,180,40");
    assert_near(first_move(&in_a_marsh("close-order")), 5.0);
    assert_near(first_move(&in_a_marsh("light-infantry")), 10.0);
    let furthest = |terrain: &str| {
        let told = battle("Unit,dragoons,90,10", DISTANT).on(terrain).told(1);
        told.deeds("Unit").iter().map(|deed| deed.to.y).fold(0.0, f32::max)
    };
    assert!(furthest("marsh,90,60,180,10") < 55.0 && furthest("walls,90,60,180,10") > 65.0);
}

#[test]
fn cover_gives_the_save() {
    let open = battle("Guns,artillery,90,20,hold", "Enemy,close-order,90,60,hold")
        .set("move.close-order", 0);
    let covered = open.clone().on("walls,90,60,20,10");
    assert!(
        open.told(1).all("saves").next().is_none() && covered.told(1).all("saves").next().is_some()
    );
    assert!(
        covered.report(300).measures["turns"].mean > 1.3 * open.report(300).measures["turns"].mean
    );
}

#[test]
fn only_light_infantry_pass_through_friends() {
    let passes = |troops: &str| {
        let told =
            battle(&format!("Unit,{troops},90,25;Wall,close-order,90,30,hold"), DISTANT).told(1);
        told.first("Unit", "move").is_some_and(|deed| deed.to.y > 34.0 && deed.to.x == 90.0)
    };
    assert!(passes("light-infantry") && !passes("close-order") && !passes("dragoons"));
}

#[test]
fn light_infantry_move_and_then_fire_or_fire_and_then_move() {
    let facing_at = |troops: &str, y: u32| {
        battle(&format!("Unit,{troops},90,50"), &format!("Enemy,close-order,90,{y},hold"))
    };
    assert_eq!(facing_at("light-infantry", 74).told(1).in_turn("Unit", 1)[..2], ["move", "aim"]);
    let told = facing_at("light-infantry", 62).told(1);
    assert_eq!(told.in_turn("Unit", 1)[..2], ["aim", "move"]);
    assert!(told.first("Unit", "move").unwrap().to.y < 50.0);
    let line = facing_at("close-order", 70);
    assert!(!line.told(1).in_turn("Unit", 1).contains(&"aim"));
    assert_eq!(line.but("move_and_fire", true).told(1).in_turn("Unit", 1)[..2], ["move", "aim"]);
}

/// Heavy cavalry charge a unit of these troops, which may have a friend close behind it.
fn charge(troops: &str, behind: &str) -> Battle {
    let battle = battle("Horse,heavy-cavalry,90,45", &format!("Unit,{troops},90,60,hold{behind}"));
    battle.set("a.charge_at", 0).set("advantage.friends", false).set("turn_limit", 1)
}

#[test]
fn the_loser_of_a_melee_takes_two_dp_and_retreats_ten_cm() {
    let battle = charge("dragoons", "");
    for (battle, far) in [(battle.clone(), 10.0), (battle.but("retreat", 4), 4.0)] {
        let told = battle.told(1);
        let retreat = told.first("Unit", "retreat").unwrap();
        assert_near(retreat.to.y - retreat.from.y, far);
        assert_eq!(retreat.event.scene.as_ref().unwrap().pieces[0].damage, 2);
    }
}

#[test]
fn a_unit_forced_through_another_is_eliminated_unless_it_is_light_infantry() {
    let behind = ";Friend,close-order,90,65,hold";
    let told = charge("dragoons", behind).told(1);
    assert_eq!(
        told.first("Unit", "breaks").unwrap().event.text,
        "Unit is forced back through Friend, and is eliminated."
    );
    let told = charge("light-infantry", behind).told(1);
    assert!(
        told.first("Unit", "breaks").is_none()
            && told.first("Unit", "retreat").unwrap().to.y > 69.0
    );
}

/// How many dice the horse roll in their first melee.
fn dice_of_the_horse(battle: &Battle) -> usize {
    battle.told(1).all("total").next().unwrap().rolls.len()
}

#[test]
fn more_friends_near_is_an_advantage() {
    let with_a_friend_at = |x: u32| {
        let battle = battle(
            &format!("Horse,heavy-cavalry,90,45;Friend,artillery,{x},57,hold,270"),
            "Unit,heavy-cavalry,90,60,hold",
        );
        battle.set("a.charge_at", 0).set("move.artillery", 0).set("range.artillery", 0)
    };
    assert_eq!(
        (dice_of_the_horse(&with_a_friend_at(101)), dice_of_the_horse(&with_a_friend_at(103))),
        (6, 4)
    );
    assert_eq!(dice_of_the_horse(&with_a_friend_at(101).but("advantage.friends", false)), 4);
}

#[test]
fn mounted_against_light_infantry_in_the_open_is_an_advantage() {
    let lights = charge("light-infantry", "").set("range.light-infantry", 0);
    assert_eq!((dice_of_the_horse(&lights), dice_of_the_horse(&charge("close-order", ""))), (6, 4));
    assert_eq!(dice_of_the_horse(&lights.on("walls,90,62,20,8")), 4);
}

#[test]
fn the_house_rules_of_the_small_experiments_act_in_a_battle() {
    let lights = charge("light-infantry", "");
    let wins = |system: &str| {
        let won = |told: crate::Told| told.all("melee").next().unwrap().side == Some(Side::A);
        lights.but("melee", system).trials(300).map(won).filter(|won| *won).count()
    };
    assert!(wins("two-dice") > 250 && wins("plus-two") < 220);
    let told = Battle::ready("simplicity").set("fire", "single-die").told(1);
    assert!(
        told.all("volley").count() > 20 && told.all("volley").all(|event| event.rolls.len() == 1)
    );
}

#[test]
fn a_tie_that_is_rolled_for_ever_runs_out_of_given_dice() {
    let game = charge("heavy-cavalry", "").set("ties", "reroll").game();
    let ties = sandtable_scenario::Pick::Dice(["1"; 24].join(","));
    assert!(game.replay(&ties, 100).finish().is_err());
}
