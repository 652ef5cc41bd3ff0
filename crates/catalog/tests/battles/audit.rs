//! Random armies on random ground, with every event checked by geometry of the test's own.

use std::collections::BTreeSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use sandtable_report::{Piece, Status};
use sandtable_scenario::{Feature, Ground, Kind, List, Pose, Setup, Side, Stand, Symbol};

use crate::{Battle, RULESETS, Told};

/// The depth of an overlap that is only rounding.
const SLACK: f64 = 0.005;

type Corners = [(f64, f64); 4];

/// `BATTLES=2000` tries more.
fn how_many() -> u64 {
    std::env::var("BATTLES").map_or(80, |count| count.parse().unwrap())
}

fn random_rows(list: &List, rows: u32, rng: &mut impl Rng) -> String {
    let mut text = Vec::from_iter(list.columns.iter().map(|column| &*column.key)).join(",");
    for row in 0..rows {
        let mut cells: Vec<String> = vec![];
        for column in &list.columns {
            let mut below = |bound: usize| rng.next_u32() as usize % bound;
            cells.push(match (&*column.key, &column.kind) {
                ("name", _) => format!("{} {row}", list.key),
                ("copies", _) => (1 + below(3)).to_string(),
                ("arrives", _) => [1, 1, 1, 2, 5][below(5)].to_string(),
                ("grade", _) if !["infantry", "cavalry"].contains(&&*cells[1]) => {
                    "active".to_owned()
                }
                // An army needs more than generals.
                ("type", Kind::Choice(all)) if row == 0 => all[below(3)].value.to_string(),
                (_, Kind::Choice(all)) => all[below(all.len())].value.to_string(),
                (key, kind) => {
                    let (min, max) = kind.bounds().unwrap();
                    let max = if ["width", "depth"].contains(&key) { max / 4.0 } else { max };
                    (min as usize + below((max - min) as usize + 1)).to_string()
                }
            });
        }
        text += &format!("\n{}", cells.join(","));
    }
    text
}

fn random_battle(ruleset: &str, seed: u64) -> Battle {
    let (mut rng, mut battle) = (Xoshiro256PlusPlus::seed_from_u64(seed), Battle::ready(ruleset));
    let game = battle.game();
    for list in &game.setup().lists {
        let rows = rng.next_u32() % 8 + u32::from(list.side.is_some());
        battle = battle.set(&list.key, random_rows(list, rows, &mut rng));
    }
    for field in game.setup().fields.iter().filter(|field| field.listed.is_none()) {
        match &field.kind {
            Kind::Flag => battle = battle.set(&field.key, rng.next_u32() % 2),
            Kind::Choice(all) => {
                battle = battle.set(&field.key, &all[rng.next_u32() as usize % all.len()].value)
            }
            _ => {}
        }
    }
    battle.set("seed", seed)
}

fn corners(Pose { x, y, facing }: Pose, width: f32, depth: f32) -> Corners {
    let (sin, cos) = f64::from(facing).to_radians().sin_cos();
    let (width, depth) = (f64::from(width) / 2.0 - SLACK, f64::from(depth) / 2.0 - SLACK);
    [(-width, -depth), (width, -depth), (width, depth), (-width, depth)].map(|(right, ahead)| {
        (f64::from(x) + right * cos + ahead * sin, f64::from(y) + ahead * cos - right * sin)
    })
}

/// Whether anything of `a` is left when it is cut down to each edge of `b`.
fn overlap(a: &Corners, b: &Corners) -> bool {
    let mut left = a.to_vec();
    for (p, q) in (0..4).map(|at| (b[at], b[(at + 1) % 4])) {
        let inside = |r: (f64, f64)| (q.0 - p.0) * (r.1 - p.1) - (q.1 - p.1) * (r.0 - p.0);
        let whole = std::mem::take(&mut left);
        for (&r, &s) in whole.iter().zip(whole.iter().cycle().skip(1)) {
            left.extend((inside(r) >= 0.0).then_some(r));
            if (inside(r) >= 0.0) != (inside(s) >= 0.0) {
                let along = inside(r) / (inside(r) - inside(s));
                left.push((r.0 + (s.0 - r.0) * along, r.1 + (s.1 - r.1) * along));
            }
        }
    }
    !left.is_empty()
}

#[test]
fn the_audit_tells_an_overlap_from_a_unit_in_line() {
    let unit = |x: f32, y: f32, facing: f32| corners(Pose { x, y, facing }, 4.0, 2.0);
    assert!(
        overlap(&unit(9.0, 9.0, 0.0), &unit(12.9, 9.0, 0.0))
            && overlap(&unit(9.0, 9.0, 0.0), &unit(9.0, 9.0, 90.0))
    );
    assert!(
        !overlap(&unit(9.0, 9.0, 0.0), &unit(13.0, 9.0, 0.0))
            && !overlap(&unit(9.0, 9.0, 45.0), &unit(12.0, 6.0, 45.0))
    );
}

fn value(setup: &Setup, key: &str) -> f32 {
    setup.field(key).unwrap().value.number().unwrap() as f32
}

fn greatest_move(setup: &Setup, stand: &Stand) -> f32 {
    let kind = setup.field(&format!("{}.type", stand.row)).unwrap().value.to_string();
    let kind = match &*kind {
        "matchlocks" | "rockets" => "infantry",
        "general" => "cavalry",
        other => other,
    };
    value(setup, &format!("move.{kind}"))
}

fn assert_legal_place(setup: &Setup, told: &Told, pieces: &[Piece], id: usize) {
    let (map, stand) = (&told.map, &told.map.stands[id]);
    let shape = |id: usize| corners(pieces[id].pose, map.stands[id].frontage, map.stands[id].depth);
    let is_there = |id: usize| {
        pieces[id].status == Status::Fighting && map.stands[id].symbol != Symbol::General
    };
    let points = if is_there(id) {
        shape(id)
    } else {
        [(pieces[id].pose.x.into(), pieces[id].pose.y.into()); 4]
    };
    for (x, y) in points {
        let within = |at: f64, end: f32| (-SLACK..=f64::from(end) + SLACK).contains(&at);
        assert!(within(x, map.width) && within(y, map.depth), "{} is off the table", stand.name);
    }
    for other in (0..pieces.len()).filter(|other| *other != id && is_there(*other) && is_there(id))
    {
        assert!(
            !overlap(&shape(id), &shape(other)),
            "{} at {:?} is on {} at {:?}",
            stand.name,
            shape(id),
            map.stands[other].name,
            shape(other)
        );
    }
    let is_barred =
        is_there(id) && stand.symbol == Symbol::Horse && !setup.experiment.starts_with("sepoys");
    let is_rough = |it: &&Feature| {
        is_barred && matches!(it.ground, Ground::Town | Ground::Wood | Ground::Marsh)
    };
    for it in map.features.iter().filter(is_rough) {
        let ground = corners(Pose { x: it.x, y: it.y, facing: 0.0 }, it.width, it.depth);
        assert!(!overlap(&shape(id), &ground), "{} is in {}", stand.name, it.name);
    }
}

/// Gives how many moves it checked.
fn audit(setup: &Setup, told: &Told) -> usize {
    let stands = &told.map.stands;
    let mut pieces = told.first_pieces();
    (0..pieces.len()).for_each(|id| assert_legal_place(setup, told, &pieces, id));
    let retreat = value(setup, "retreat");
    let mut moves = BTreeSet::new();
    for event in &told.story.events {
        if event.kind == "deploys" {
            let scatter = value(setup, "scatter") / 100.0 * told.map.depth;
            for piece in &event.scene.as_ref().unwrap().pieces {
                let old = std::mem::replace(&mut pieces[piece.unit], *piece).pose;
                assert!(
                    (piece.pose.x - old.x).abs() <= scatter + 0.01
                        && (piece.pose.y - old.y).abs() <= 2.0 * scatter + 0.01
                );
            }
            if event.side == Some(Side::B) {
                (0..pieces.len()).for_each(|id| assert_legal_place(setup, told, &pieces, id));
            }
            continue;
        }
        for piece in event.scene.iter().flat_map(|scene| &scene.pieces) {
            let (old, stand) =
                (std::mem::replace(&mut pieces[piece.unit], *piece), &stands[piece.unit]);
            let is_its_own = event.facts.get("unit") == Some(&(piece.unit as i64));
            let far = (piece.pose.x - old.pose.x).hypot(piece.pose.y - old.pose.y);
            let may_go = match &*event.kind {
                "arrives" => f32::MAX,
                // A general goes where his unit does.
                _ if stand.symbol == Symbol::General && !is_its_own && event.kind != "end" => {
                    f32::MAX
                }
                "move" | "charge" | "joins" if is_its_own => {
                    assert!(
                        moves.insert((event.turn, piece.unit)),
                        "{} moves twice: {}",
                        stand.name,
                        event.text
                    );
                    greatest_move(setup, stand)
                }
                "retreat" => retreat,
                _ => 0.0,
            };
            assert!(far <= may_go + 0.01, "{far} is too far: {}", event.text);
            assert!(
                old.status != Status::Broken || *piece == old,
                "{} is broken: {}",
                stand.name,
                event.text
            );
            assert!((old.damage..=stand.strength).contains(&piece.damage), "{}", event.text);
            assert_legal_place(setup, told, &pieces, piece.unit);
        }
    }
    moves.len()
}

#[test]
fn every_battle_ends_and_every_move_is_legal() {
    for ruleset in RULESETS {
        let mut moves = 0;
        for seed in 0..how_many() {
            let battle = random_battle(ruleset, seed);
            println!("{ruleset}, seed {seed}");
            moves += audit(battle.game().setup(), &battle.told(1));
            assert_eq!(battle.report(10).outcomes["unfinished"].count, Some(0), "{battle:?}");
        }
        assert!(moves as u64 > 20 * how_many(), "{moves}");
    }
}

#[test]
fn the_ready_scenarios_are_legal_and_their_reports_are_their_replays() {
    for battle in crate::fairness::ready() {
        let (game, trials) = (battle.game(), 10);
        let mut breaks = std::collections::BTreeMap::<_, [u32; 2]>::new();
        for told in battle.trials(trials) {
            assert!(audit(game.setup(), &told) > 20);
            let end = told.story.events.last().unwrap().scene.as_ref().unwrap();
            let troops = || {
                end.pieces
                    .iter()
                    .zip(&told.map.stands)
                    .filter(|(_, it)| it.symbol != Symbol::General)
            };
            for side in Side::BOTH {
                let own = || troops().filter(move |(_, stand)| stand.side == side);
                let (lost, all) = own()
                    .fold((0, 0), |(lost, all), (it, of)| (lost + it.damage, all + of.strength));
                let percent = (100.0 * f64::from(lost) / f64::from(all)).round() as i64;
                assert_eq!(told.story.measures[&side.key("losses")], percent);
                let broken = own().filter(|(piece, _)| piece.status == Status::Broken);
                let square = |at: f32| (at / told.map.square) as u32;
                for place in BTreeSet::from_iter(
                    broken.map(|(it, _)| (square(it.pose.y), square(it.pose.x))),
                ) {
                    breaks.entry(place).or_default()[side] += 1;
                }
            }
            for row in told.map.stands.chunk_by(|a, b| a.row == b.row) {
                let alive = end.pieces.iter().filter(|it| {
                    told.map.stands[it.unit].row == row[0].row && it.status != Status::Broken
                });
                assert_eq!(
                    told.story.measures[&format!("{}.survivors", row[0].row)],
                    alive.count() as i64
                );
            }
        }
        let count = |share: f64| (share * f64::from(trials)).round() as u32;
        let reported = battle.report(trials).breaks.into_iter();
        let reported = reported.map(|it| {
            (((it.y / it.size) as u32, (it.x / it.size) as u32), [count(it.a), count(it.b)])
        });
        assert_eq!(Vec::from_iter(reported), Vec::from_iter(breaks));
    }
}

#[test]
fn the_largest_armies_fight_legally_and_one_unit_more_is_refused() {
    let army = |y: i32, way: i32| {
        let row = |row: i32| format!("Line {row},close-order,25,900,{}", y + way * 20 * row);
        Vec::from_iter((0..8).map(row)).join(";")
    };
    let battle = Battle::of("simplicity", "name,type,copies,x,y", &army(260, -1), &army(340, 1));
    let battle = battle.set("table.width", 1800).set("table.depth", 600);
    assert!(audit(battle.game().setup(), &battle.told(1)) > 400);
    let refused = battle.but("a.army.line-0.copies", 26).game().check().unwrap_err().to_string();
    assert_eq!(refused, "Prussian army has 201 units, over the limit of 200.");
    let crowded = Battle::ready("simplicity")
        .set("a.army", "type,copies\nclose-order,30\ndragoons,30\nartillery,30");
    let crowded = crowded
        .set("b.army", "type\nartillery")
        .on("")
        .set("table.width", 60)
        .set("table.depth", 40);
    assert!(
        crowded
            .game()
            .check()
            .unwrap_err()
            .to_string()
            .starts_with("There is no room on the table for ")
    );
}
