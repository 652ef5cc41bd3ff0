//! Each stated rule of Sepoys & Soldiers, acting on the table.

use std::collections::BTreeSet;

use sandtable_report::{Event, Roll, Status, Stroke};
use sandtable_scenario::Side;

use crate::{Battle, Told, assert_near};

const DISTANT: &str = "Enemy,infantry,36,46,hold";

fn battle(a: &str, b: &str) -> Battle {
    Battle::of("sepoys", "name,type,x,y,order,grade,facing,bases,arrives", a, b)
        .set("a.break_at", 100)
        .set("b.break_at", 100)
}

/// The side whose card this event is the use of.
fn card(event: &Event) -> Option<Side> {
    event.rolls.iter().find_map(|roll| match roll {
        Roll::Draw { kind } => Some(Side::BOTH[*kind as usize - 1]),
        _ => None,
    })
}

fn tests<'a>(told: &'a Told, words: &'a str) -> impl Iterator<Item = &'a Event> {
    told.all("nerve").filter(move |event| event.text.starts_with(words))
}

#[test]
fn the_table_is_six_feet_wide() {
    let refused = battle("Unit,infantry,73,10", DISTANT);
    assert!(refused.game().check().unwrap_err().to_string().contains("off the table"));
    assert!(refused.but("table.width", 96).game().check().is_ok());
    assert_eq!(battle("Unit,infantry,72,10", DISTANT).told(1).map.stands[0].pose.x, 70.0);
}

#[test]
fn infantry_move_eight_inches_and_cavalry_twelve() {
    for (troops, far) in [("infantry", 8.0), ("matchlocks", 8.0), ("cavalry", 12.0)] {
        let told = battle(&format!("Unit,{troops},36,5"), DISTANT).told(1);
        assert_near(told.first("Unit", "move").unwrap().distance(), far);
    }
}

#[test]
fn musketry_reaches_eight_inches_with_a_die_for_each_base() {
    let dice = |y: f32, bases: u32| {
        let facing = battle(
            &format!("Unit,infantry,36,20,hold,active,0,{bases}"),
            &format!("Enemy,cavalry,36,{y},hold"),
        );
        facing.set("move.cavalry", 0).told(1).all("volley").next().map(|event| event.rolls.len())
    };
    // Each unit is 1.8 inches deep.
    assert_eq!([dice(29.7, 3), dice(29.7, 6), dice(29.9, 6)], [Some(3), Some(6), None]);
}

#[test]
fn a_unit_pivots_on_its_centre_before_it_moves_or_by_the_house_rule_after() {
    let sideways = battle("Unit,infantry,36,5,attack,active,90", DISTANT);
    let told = sideways.told(1);
    let first = told.first("Unit", "move").unwrap().to;
    assert_eq!((first.x, first.y, first.facing), (36.0, 13.0, 0.0));
    let told = sideways.but("pivot", "end").told(1);
    let moves = Vec::from_iter(
        told.deeds("Unit").iter().take(2).map(|deed| (deed.to.x, deed.to.y, deed.to.facing)),
    );
    assert_eq!(moves, [(36.0, 5.0, 0.0), (36.0, 13.0, 0.0)]);
}

#[test]
fn there_is_a_card_for_every_unit_and_general_in_a_shuffled_deck() {
    let quiet =
        battle("One,infantry,30,5,hold;Two,cavalry,40,5,hold;General,general,36,2", DISTANT);
    let mut orders = BTreeSet::new();
    for turn in quiet.told(1).turns() {
        let cards = String::from_iter(turn.iter().filter_map(card).map(Side::letter));
        assert_eq!((cards.matches('a').count(), cards.matches('b').count()), (3, 1));
        orders.insert(cards);
    }
    assert!(orders.len() > 2);
}

#[test]
fn a_forced_move_uses_up_the_next_card_even_in_the_next_turn() {
    let (mut used, mut carried_over) = (0, 0);
    for told in Battle::ready("sepoys").trials(60) {
        let mut owed: [Vec<u32>; 2] = Default::default();
        for event in &told.story.events {
            if let Some(side) = card(event) {
                assert_eq!(event.kind == "forced", !owed[side].is_empty(), "{}", event.text);
                carried_over += owed[side].pop().iter().filter(|turn| **turn < event.turn).count();
                used += usize::from(event.kind == "forced");
            }
            let routs = event.text.ends_with(" routs.") || event.text.ends_with(", and rout.");
            if event.kind == "retreat" || routs {
                owed[event.side.unwrap()].push(event.turn);
            }
        }
    }
    assert!(used > 50 && carried_over > 5);
}

#[test]
fn an_order_changes_only_when_a_general_joins() {
    let units = "Reserve,infantry,66,4,hold;Guns,artillery,36,24,hold";
    let told = battle(units, DISTANT).told(1);
    assert!(told.all("damage").next().is_some() && told.first("Reserve", "move").is_none());
    let told =
        battle(&format!("{units};General,general,40,2"), &format!("{DISTANT},aggressive,,12"))
            .told(1);
    let ordered = told.story.events.iter().position(|event| event.kind == "order").unwrap();
    assert_eq!(told.story.events[ordered - 1].text, "General joins Reserve.");
    assert!(told.first("Reserve", "move").unwrap().event.turn >= told.story.events[ordered].turn);
}

/// The enemy can neither fire nor charge back.
fn charge(attacker: &str, defender: &str) -> Battle {
    let battle = battle(
        &format!("Unit,{attacker}"),
        &format!("Enemy,artillery,36,26,hold,active,{defender}"),
    );
    battle.set("range.artillery", 0).set("a.charge_at", 0).set("turn_limit", 1)
}

#[test]
fn a_charge_is_the_attackers_test_the_defenders_and_for_cavalry_contact() {
    let endings = |troops: &str| {
        let ending = |told: Told| {
            let is_ending = |event: &&Event| {
                ["refused", "gave-way", "stopped", "contact"].contains(&&*event.kind)
            };
            let kind = told.story.events.iter().find(is_ending).unwrap().kind.clone();
            let onward = told.deeds("Unit").into_iter().filter(|deed| deed.event.kind != "retreat");
            let far = onward.map(|deed| deed.distance()).sum::<f32>();
            assert_eq!(
                told.first("Enemy", "breaks").is_some() && kind != "contact",
                kind == "gave-way"
            );
            (kind, far.round() as u32)
        };
        let all = charge(&format!("{troops},36,19"), "180")
            .trials(60)
            .map(ending)
            .collect::<BTreeSet<_>>();
        Vec::from_iter(all.iter().map(|(kind, far)| format!("{kind} {far}")))
    };
    assert_eq!(endings("cavalry"), ["contact 5", "gave-way 5", "refused 0"]);
    assert_eq!(endings("infantry"), ["gave-way 5", "refused 0", "stopped 3"]);
}

#[test]
fn a_charge_in_the_flank_is_one_more_test() {
    let flank_tests = |facing: &str| {
        let count = |told: Told| tests(&told, "Enemy tests its nerve for the flank").count();
        charge("cavalry,36,19", facing).trials(40).map(count).sum::<usize>()
    };
    assert!(flank_tests("90") > 3 && flank_tests("180") == 0);
}

#[test]
fn a_general_gives_his_unit_a_re_roll_and_may_fall() {
    let refusals = |general: &str| {
        let all = Vec::from_iter(
            charge(&format!("cavalry,36,19,attack,passive{general}"), "180")
                .set("general_risk", 3)
                .trials(200),
        );
        let count = |kind: &str| all.iter().filter(|told| told.all(kind).next().is_some()).count();
        (
            count("refused"),
            count("reroll"),
            all.iter()
                .filter(|told| {
                    told.map.stands.len() > 2 && told.first("General", "breaks").is_some()
                })
                .count(),
        )
    };
    // He is listed first, and stands nearest the enemy, so that his card comes before the unit's.
    let (alone, led) = (refusals(""), refusals(";General,general,36,22"));
    assert!(alone.0 > 80 && (alone.1, alone.2) == (0, 0), "{alone:?}");
    assert!(led.0 < 70 && led.1 > 80 && led.2 > 30, "{led:?}");
}

#[test]
fn a_rout_makes_friends_near_test_unless_they_are_of_a_better_grade() {
    let friends = "Equal,artillery,41,26,hold;Worse,cavalry,31,29,hold,passive;Better,cavalry,36,30,hold,aggressive;Far,artillery,50,26,hold";
    let battle = charge("infantry,36,19", &format!("180;{friends}")).set("move.cavalry", 0);
    let (mut tested, mut fled) = (BTreeSet::new(), 0);
    for told in battle.trials(60).filter(|told| told.first("Enemy", "breaks").is_some()) {
        let at_the_rout = told.all("nerve").filter(|event| event.text.contains("at the rout"));
        tested.extend(at_the_rout.map(|event| event.text.split(' ').next().unwrap().to_owned()));
        fled += usize::from(told.first("Worse", "breaks").is_some());
    }
    assert_eq!(Vec::from_iter(tested), ["Equal", "Worse"]);
    assert!(fled > 0);
}

#[test]
fn matchlocks_artillery_and_rockets_are_active() {
    for troops in ["matchlocks", "artillery", "rockets"] {
        let with = |grade: &str| {
            battle("Horse,cavalry,36,19", &format!("Unit,{troops},36,26,hold,{grade}"))
                .set("a.charge_at", 0)
        };
        assert!(
            with("aggressive")
                .game()
                .check()
                .unwrap_err()
                .to_string()
                .ends_with("are always active.")
        );
        let dice = |told: Told| Vec::from_iter(tests(&told, "Unit").map(|event| event.rolls.len()));
        assert_eq!(BTreeSet::from_iter(with("").trials(5).flat_map(dice)), [2].into());
    }
}

#[test]
fn rockets_fly_an_erratic_path_and_may_come_down_on_a_friend() {
    let battle = battle(
        "Rockets,rockets,36,10,hold;Friend,infantry,30,22,hold",
        "Enemy,infantry,36,32,hold",
    )
    .set("move.infantry", 0);
    let flights = |battle: Battle| {
        let all = Vec::from_iter(battle.set("turn_limit", 1).trials(150));
        let shots = || all.iter().flat_map(|told| told.all("rocket"));
        let end = |event: &Event| match event.scene.as_ref().unwrap().stroke.as_ref().unwrap() {
            Stroke::Fire(path) | Stroke::Clash(path) => path.last().unwrap().0.round() as i32,
        };
        (
            BTreeSet::from_iter(shots().map(end)).len(),
            BTreeSet::from_iter(shots().map(|event| event.facts.get("struck").copied())),
        )
    };
    let (ends, struck) = flights(battle.clone());
    assert!(ends > 15 && struck == [None, Some(1), Some(2)].into(), "{ends} {struck:?}");
    assert_eq!(flights(battle.but("rocket_swerve", 0)), (1, [Some(2)].into()));
}

#[test]
fn unequal_forces_enter_from_any_edge_in_their_turn() {
    let late = "South,infantry,20,6,hold,,0,,2;West,infantry,6,20,hold,,90,,3;North,infantry,10,44,hold,,180,,4;East,infantry,66,20,hold,,270,,5";
    let told = battle(late, "Enemy,infantry,50,46,hold").told(1);
    for (name, turn, x, y) in [
        ("South", 2, 20.0, 0.9),
        ("West", 3, 0.9, 20.0),
        ("North", 4, 10.0, 47.1),
        ("East", 5, 71.1, 20.0),
    ] {
        let arrival = &told.deeds(name)[0];
        assert_eq!((arrival.event.kind.as_str(), arrival.event.turn), ("arrives", turn));
        assert_eq!(arrival.event.scene.as_ref().unwrap().pieces[0].status, Status::Fighting);
        assert_near((arrival.to.x - x).hypot(arrival.to.y - y), 0.0);
    }
}

#[test]
fn an_objective_wins_the_battle_unless_an_enemy_is_near_it() {
    let ending = |x: u32| {
        let battle = battle("Unit,infantry,10,10", &format!("Enemy,cavalry,{x},24,hold"))
            .on("open,10,24,6,6,a");
        battle
            .set("move.cavalry", 0)
            .set("range.infantry", 0)
            .set("a.charge_at", 100)
            .set("lull", 3)
            .told(1)
            .story
            .measures["ends.objectives"]
    };
    assert_eq!((ending(40), ending(20)), (1, 0));
}

#[test]
fn terrain_is_ignored_unless_a_house_rule_heeds_it() {
    let march = battle("Unit,infantry,36,5", DISTANT).on("wood,36,8,20,10");
    for (battle, far) in [(march.clone(), 8.0), (march.but("terrain_slows", true), 4.0)] {
        assert_near(battle.told(1).first("Unit", "move").unwrap().distance(), far);
    }
    let guns = battle("Guns,artillery,36,26,hold", DISTANT).on("hill,36,36,20,2;walls,36,46,10,4");
    let dice = |battle: Battle| battle.told(1).all("volley").next().map(|event| event.rolls.len());
    assert_eq!(
        [
            dice(guns.but("terrain_covers", true)),
            dice(guns.but("terrain_blocks", true)),
            dice(guns)
        ],
        [Some(2), None, Some(4)]
    );
}
