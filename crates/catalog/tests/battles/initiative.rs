//! Each stated rule of the initiative game, acting on the table.

use sandtable_report::Event;
use sandtable_scenario::{Ground, Side, Symbol};

use crate::{Battle, Told};

fn battle(a: &str, b: &str) -> Battle {
    Battle::of("initiative", "name,type,x,y,order,stands,copies", a, b).set("first", "a")
}

/// Six battalions a side, in range and with no wish to charge.
fn lines() -> Battle {
    let lines = battle("Blue,battalion,36,20,hold,5,6", "Red,battalion,36,26,hold,5,6");
    lines.set("move.battalion", 0).set("markers_per_stand", 5)
}

fn shots(bound: &[Event], side: Side) -> usize {
    bound.iter().filter(|event| event.kind == "aim" && event.side == Some(side)).count()
}

fn active(bound: &[Event]) -> Side {
    bound.iter().find(|event| event.kind == "bound").unwrap().side.unwrap()
}

#[test]
fn twelve_battalions_and_three_batteries_a_side_fight_for_a_line_of_towns() {
    let map = Battle::ready("initiative").told(1).map;
    for side in Side::BOTH {
        let of = |symbol| {
            map.stands.iter().filter(move |stand| stand.side == side && stand.symbol == symbol)
        };
        assert_eq!((of(Symbol::Foot).count(), of(Symbol::Guns).count()), (12, 3));
        assert!(of(Symbol::Foot).all(|stand| (3..=6).contains(&stand.strength)));
    }
    let towns =
        Vec::from_iter(map.features.iter().filter(|feature| feature.ground == Ground::Town));
    assert!(
        towns.len() == 3
            && towns.iter().all(|town| town.wanted_by == [Side::A] && town.holder == Some(Side::B))
    );
    let taken = |told: Told| told.all("objective").any(|event| event.side == Some(Side::A));
    let stronger =
        Battle::ready("initiative").set("a.army.grenadiers.copies", 8).set("b.break_at", 100);
    assert!(
        stronger.trials(10).any(taken)
            && stronger.report(50).measures["ends.objectives"].mean > 0.2
    );
}

#[test]
fn stands_raise_the_poh_and_a_town_lowers_it() {
    let needs = |stands: u32, terrain: &str| {
        let duel =
            battle(&format!("Blue,battalion,36,20,hold,{stands}"), "Red,battalion,36,26,hold,5")
                .set("move.battalion", 0);
        duel.on(terrain)
            .told(1)
            .all("shot")
            .next()
            .unwrap()
            .text
            .split(' ')
            .nth(3)
            .unwrap()
            .to_owned()
    };
    assert_eq!([needs(5, ""), needs(3, ""), needs(5, "town,36,27,8,4")], ["65", "55", "55"]);
}

#[test]
fn a_bound_is_move_reaction_defensive_fire_fire_and_melee() {
    let mut seen = std::collections::BTreeSet::new();
    for told in Battle::ready("initiative").trials(5) {
        for bound in told.turns() {
            let phases = Vec::from_iter(bound.iter().filter_map(|event| {
                let is_active = event.side == Some(active(bound));
                match (&*event.kind, is_active) {
                    ("move" | "charge", true) => Some(0),
                    ("move" | "charge", false) => {
                        assert_eq!(
                            told.map.stands[event.facts["unit"] as usize].symbol,
                            Symbol::Horse
                        );
                        Some(1)
                    }
                    ("aim", false) => Some(2),
                    ("aim", true) => Some(3),
                    ("fight", _) => Some(4),
                    _ => None,
                }
            }));
            assert!(phases.is_sorted(), "{phases:?}");
            seen.extend(phases);
        }
    }
    assert_eq!(seen.len(), 5);
}

#[test]
fn cavalry_react_in_the_enemys_bound_and_infantry_do_not() {
    let reacts = |troops: &str, sequence: &str| {
        let battle = battle("Guns,battery,36,20,hold,3", &format!("Unit,{troops},36,26,attack,5"))
            .set("sequence", sequence);
        battle.told(1).in_turn("Unit", 1).contains(&"charge")
    };
    assert!(
        reacts("cavalry", "initiative")
            && !reacts("battalion", "initiative")
            && !reacts("cavalry", "alternate")
    );
}

#[test]
fn the_other_side_fires_two_units_its_best() {
    for (battle, expected) in [(lines(), 2), (lines().set("defensive_fire", 5), 5)] {
        let told = battle.told(1);
        assert!(told.turns().take(10).all(|bound| shots(bound, active(bound).other()) == expected));
    }
    let mixed = battle(
        "Blue,battalion,36,20,hold,5,4",
        "Small,battalion,32,26,hold,3,2;Large,battalion,41,26,hold,6,2",
    );
    let told = mixed.set("move.battalion", 0).told(1);
    assert!(told.all("aim").take(2).all(|event| event.text.starts_with("Large")));
}

#[test]
fn a_miss_ends_the_fire_and_the_initiative_and_hits_keep_both() {
    let (mut kept, mut lost) = (0, 0);
    for told in lines().set("turn_limit", 12).trials(10) {
        let bounds = Vec::from_iter(told.turns());
        for pair in bounds.windows(2) {
            let (bound, side) = (pair[0], active(pair[0]));
            let needed = bound.iter().find(|event| event.kind == "needed").unwrap().facts["needed"];
            let test = Vec::from_iter(
                bound.iter().filter(|event| event.kind == "shot").map(|event| event.facts["hit"]),
            );
            if test.iter().sum::<i64>() == needed {
                assert_eq!((shots(bound, side), active(pair[1])), (6, side));
                kept += 1;
            } else {
                assert_eq!(
                    (shots(bound, side), test.last(), active(pair[1])),
                    (test.len(), Some(&0), side.other())
                );
                lost += 1;
            }
        }
        let longest = bounds.chunk_by(|a, b| active(a) == active(b)).map(<[_]>::len).max().unwrap();
        assert_eq!(told.story.measures["longest_run"], longest as i64);
    }
    assert!(kept > 10 && lost > 10);
}

#[test]
fn in_plain_turns_every_unit_fires_and_the_sides_alternate() {
    let told = lines().set("sequence", "alternate").set("turn_limit", 8).told(1);
    for (bound, side) in told.turns().zip(Side::BOTH.into_iter().cycle()) {
        assert_eq!((shots(bound, side), shots(bound, side.other())), (6, 0));
    }
    assert_eq!(told.story.measures["longest_run"], 1);
}

#[test]
fn melees_are_fought_with_the_markers_that_fire_has_left() {
    let mut with_markers = 0;
    for told in Battle::ready("initiative").set("strike", false).trials(5) {
        let mut markers = vec![0; told.map.stands.len()];
        for (at, event) in told.story.events.iter().enumerate() {
            event
                .scene
                .iter()
                .flat_map(|scene| &scene.pieces)
                .for_each(|piece| markers[piece.unit] = piece.damage);
            let Some(pair) = (event.kind == "fight")
                .then(|| ["unit", "target"].map(|key| event.facts[key] as usize))
            else {
                continue;
            };
            let (a, b) = (pair[0], pair[1]);
            if told.map.stands[a].symbol == Symbol::Foot {
                let score = &told.story.events[at + 1];
                let roll: u32 = score.rolls[0].face().unwrap().parse().unwrap();
                assert_eq!(
                    score.facts["score"],
                    i64::from(roll * (told.map.stands[a].strength + markers[b]))
                );
                with_markers += usize::from(markers[b] > 0);
            }
        }
    }
    assert!(with_markers > 5);
}
