//! What people stored with format 1 must open for good. Never edit the files in `tests/formats/1/`.

use std::fs;

use sandtable_scenario::{Link, Saved};
use serde::Deserialize;

use crate::open;

#[derive(Deserialize)]
struct Case {
    link: String,
    file: String,
    outcome: String,
    p: f64,
}

fn stored(name: &str) -> String {
    fs::read_to_string(format!("{}/../../tests/formats/1/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

#[test]
fn links_files_and_a_shelf_open_as_the_same_scenarios_with_the_same_answers() {
    let cases: Vec<Case> = serde_json::from_str(&stored("cases.json")).unwrap();
    let shelf = Saved::read(&stored("shelf.json")).unwrap();
    assert!(shelf.len() == cases.len() && cases.iter().any(|case| case.link.contains("packed=")));
    for (case, shelved) in cases.iter().zip(shelf) {
        let (link, file) =
            (Link::read(&case.link).unwrap(), Saved::read(&stored(&case.file)).unwrap().remove(0));
        let game = open(&link.scenario);
        assert!((game.solve().finish().unwrap().outcomes[&case.outcome].p - case.p).abs() < 1e-9);
        for other in [file.link, shelved.link] {
            assert_eq!(
                (open(&other.scenario).setup(), &other.study, &other.view),
                (game.setup(), &link.study, &link.view)
            );
        }
    }
}

#[test]
fn scripts_open_with_the_same_answers() {
    let cases: Vec<serde_json::Value> = serde_json::from_str(&stored("scripts.json")).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let from_file = Saved::read(&case["scenario"].to_string()).unwrap().remove(0).link;
        for link in [Link::read(case["link"].as_str().unwrap()).unwrap(), from_file] {
            let report = open(&link.scenario).solve().finish().unwrap();
            assert!(
                (report.outcomes[case["outcome"].as_str().unwrap()].p
                    - case["p"].as_f64().unwrap())
                .abs()
                    < 1e-9
            );
        }
    }
}

#[test]
fn battles_open_with_the_same_armies_on_the_same_ground() {
    let cases: Vec<serde_json::Value> = serde_json::from_str(&stored("battles.json")).unwrap();
    assert_eq!(cases.len(), 3);
    for case in cases {
        let from_file = Saved::read(&case["scenario"].to_string()).unwrap().remove(0).link;
        for link in [Link::read(case["link"].as_str().unwrap()).unwrap(), from_file] {
            let game = open(&link.scenario);
            game.check().unwrap();
            for (list, name) in game.setup().lists.iter().zip(["a", "b", "terrain"]) {
                assert_eq!(
                    list.write(&list.sheet(&game.setup().fields, |cell| cell.value.to_string())),
                    case["lists"][name]
                );
            }
        }
    }
}
