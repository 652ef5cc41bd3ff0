//! What the page says that the commanders do.

use crate::Battle;

fn battle(a: &str, b: &str) -> Battle {
    Battle::of("simplicity", "name,type,x,y,order,rout_at", a, b)
        .set("first", "a")
        .set("a.break_at", 100)
        .set("b.break_at", 100)
}

#[test]
fn an_attacker_closes_to_range_and_then_stands_and_fires() {
    let told = battle("Foot,close-order,90,20", "Guns,artillery,90,100,hold")
        .set("advantage.gunners", false)
        .set("range.artillery", 0)
        .told(1);
    let first_shot = told.first("Foot", "aim").unwrap();
    assert!((96.0 - 12.0..96.0 - 6.0).contains(&first_shot.to.y), "{}", first_shot.to.y);
    assert_eq!(told.in_turn("Foot", first_shot.event.turn + 1), ["aim"]);
}

#[test]
fn it_fires_at_the_open_before_cover_and_the_near_before_the_far() {
    let guns = battle(
        "Guns,artillery,90,20,hold",
        "Left,close-order,75,60,hold;Right,close-order,105,62,hold",
    );
    let target =
        |battle: Battle| battle.told(1).first("Guns", "aim").unwrap().event.facts["target"];
    assert_eq!((target(guns.clone()), target(guns.on("walls,75,60,12,8"))), (1, 2));
}

#[test]
fn it_steps_into_cover_to_fire_from() {
    let told = battle("Foot,close-order,90,50", "Enemy,close-order,90,66,hold")
        .on("walls,90,55,20,6")
        .told(1);
    assert!(
        told.first("Foot", "move").unwrap().event.text.ends_with("into Walled field, for cover.")
    );
}

#[test]
fn it_charges_at_good_odds_and_not_at_bad() {
    let charges = |target: &str| {
        let told = battle("Horse,dragoons,90,50", &format!("Target,{target},90,68,hold")).told(1);
        told.in_turn("Horse", 1).contains(&"charge")
    };
    assert!(charges("light-infantry") && !charges("heavy-cavalry") && !charges("close-order"));
}

#[test]
fn a_second_unit_goes_round_the_first_to_get_a_shot() {
    let battle =
        battle("Front,close-order,90,50;Rear,close-order,90,20", "Enemy,close-order,90,64,hold,8");
    let told = battle.set("a.charge_at", 100).set("to_hit.close-order", 6).told(1);
    assert!((told.first("Rear", "aim").unwrap().to.x - 90.0).abs() > 9.0);
}

#[test]
fn a_second_line_follows_the_first_and_does_not_swerve() {
    let told =
        battle("Front,close-order,90,24;Rear,close-order,93,14", "Enemy,close-order,90,110,hold")
            .told(1);
    let early = Vec::from_iter(told.deeds("Rear").into_iter().filter(|it| it.event.turn <= 3));
    assert!(early.len() == 3 && early.iter().all(|it| it.to.x == 93.0 && it.distance() > 5.0));
}

#[test]
fn foot_leave_horse_that_they_cannot_catch_for_an_enemy_that_they_can() {
    let x_after_two_turns = |near: &str| {
        let enemies = format!("Near,{near},40,50,hold;Far,close-order,150,70,hold");
        let told = battle("Foot,close-order,90,20", &enemies).set("turn_limit", 2).told(1);
        told.deeds("Foot").last().unwrap().to.x
    };
    assert!(x_after_two_turns("heavy-cavalry") > 90.0 && x_after_two_turns("close-order") < 90.0);
}

#[test]
fn a_spent_unit_gets_out_from_under_the_guns() {
    let battle = battle("Guns,artillery,90,20,hold", "Foot,close-order,90,70,hold,8");
    let told = battle.set("turn_limit", 60).told(1);
    assert!(told.deeds("Foot").iter().any(|it| it.event.text.contains("gives ground")));
}

#[test]
fn cavalry_ride_round_a_wood_and_wait_out_of_musket_range() {
    let told = battle("Horse,heavy-cavalry,90,15", "Guns,artillery,90,105,hold")
        .on("wood,90,60,50,30")
        .set("range.artillery", 0)
        .told(1);
    assert!(told.first("Horse", "charge").unwrap().event.turn <= 9);
    let told = battle("Horse,heavy-cavalry,90,15", "Foot,close-order,90,70,hold").told(1);
    assert!(told.first("Horse", "move").is_some());
    let charges = told.first("Horse", "charge").unwrap().event.turn;
    assert!(
        charges > 3 && told.first("Foot", "aim").is_none_or(|it| it.event.turn >= charges),
        "{:#?}",
        told.story.events.iter().map(|it| &it.text).collect::<Vec<_>>()
    );
}

#[test]
fn it_goes_for_an_objective_and_wins_by_holding_it() {
    let battle =
        battle("Foot,close-order,90,20", "Guns,artillery,170,110,hold").set("range.artillery", 0);
    let told = battle.clone().on("open,30,50,16,16,a").told(1);
    assert_eq!(
        (told.story.outcome.as_deref(), told.story.measures["ends.objectives"]),
        (Some("a"), 1)
    );
    let taken = told.all("objective").next().unwrap().turn;
    assert_eq!(told.story.measures["turns"], i64::from(taken) + 2);
    assert!(battle.told(1).deeds("Foot").iter().all(|deed| deed.to.x >= 90.0));
}

#[test]
fn each_order_takes_its_own_way() {
    let widest = |order: &str| {
        let told = battle(
            &format!("Horse,dragoons,100,15,{order};Foot,close-order,80,15,hold"),
            "Guns,artillery,90,100,hold",
        )
        .set("range.artillery", 0)
        .told(1);
        told.deeds("Horse").iter().map(|deed| deed.to.x as u32).max()
    };
    assert_eq!(widest("hold"), None);
    assert!(widest("attack").unwrap() <= 100 && widest("flank").unwrap() >= 105);
}

#[test]
fn armies_that_both_hold_end_in_a_stalemate_that_the_objectives_settle() {
    let battle = battle("Foot,close-order,90,20,hold", "Enemy,close-order,90,100,hold");
    let story = battle.told(1).story;
    assert_eq!((story.outcome.as_deref(), story.measures["ends.stalemate"]), (Some("draw"), 1));
    assert_eq!(battle.on("town,90,100,20,20,a").told(1).story.outcome.as_deref(), Some("b"));
}

#[test]
fn a_wood_or_a_friend_blocks_a_shot_but_a_marsh_does_not() {
    let fires = |friend: &str, terrain: &str| {
        let told =
            battle(&format!("Guns,artillery,90,20,hold{friend}"), "Enemy,close-order,90,65,hold")
                .on(terrain)
                .told(1);
        told.first("Guns", "aim").is_some()
    };
    assert!(fires("", "") && fires("", "marsh,90,40,30,6") && fires("", "wood,90,65,30,12"));
    assert!(
        !fires("", "wood,90,40,30,6")
            && !fires("", "hill,90,40,30,6")
            && !fires(";Foot,close-order,90,30,hold", "")
    );
}
