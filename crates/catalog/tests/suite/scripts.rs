//! The gallery, and the scripts that "Edit these rules" opens.

use sandtable_report::Report;
use sandtable_scenario::{Ending, Pick, Scale, Scenario};

use crate::conformance::varied;
use crate::{experiments, open, replay};

fn solve(scenario: &Scenario) -> Report {
    open(scenario).solve().finish().unwrap_or_else(|failure| panic!("{failure} in {scenario:?}"))
}

fn assert_no_warning(scenario: &Scenario) {
    assert_eq!(open(scenario).setup().written.as_ref().unwrap().warnings, []);
}

#[test]
fn each_script_of_a_built_in_equals_its_crate() {
    let editable = Vec::from_iter(
        experiments()
            .map(|about| about.id)
            .filter(|id| open(&Scenario::new(id)).setup().script.is_some()),
    );
    assert_eq!(
        editable,
        ["ordre-mixte/firefight", "simplicity/duel", "initiative/melee", "sepoys/charge"]
    );
    for scenario in editable.iter().flat_map(|id| varied(Scenario::new(id), 60)) {
        let written = sandtable_catalog::transcribe(&scenario).unwrap();
        assert_no_warning(&written);
        let (game, script) = (open(&scenario), open(&written));
        let (ours, theirs) = (solve(&written), solve(&scenario));
        assert_eq!(script.setup().sides, game.setup().sides);
        for field in game.setup().tunable() {
            assert_eq!(
                script.setup().field(&field.key).unwrap().default,
                field.value,
                "{}",
                field.key
            );
        }
        for (key, chance) in &theirs.outcomes {
            assert!((ours.outcomes[key].p - chance.p).abs() < 1e-11, "{key} in {scenario:?}");
        }
        for measure in game.setup().measures.iter().filter(|measure| measure.scale == Scale::Count)
        {
            let [ours, theirs] = [&ours, &theirs].map(|report| &report.measures[&measure.key]);
            let chance = |all: &[(i64, f64)], value| {
                all.binary_search_by_key(&value, |(value, _)| *value).map_or(0.0, |at| all[at].1)
            };
            for (value, p) in &theirs.distribution {
                assert!(
                    (chance(&ours.distribution, *value) - p).abs() < 1e-11,
                    "{} in {scenario:?}",
                    measure.key
                );
            }
        }
    }
}

#[test]
fn each_gallery_script_is_solved_and_each_of_its_outcomes_can_be_replayed() {
    let gallery = sandtable_catalog::gallery();
    let files =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../static/gallery")).unwrap();
    assert!(gallery.len() >= 12 && gallery.len() == files.count());
    for example in gallery {
        let scenario = Scenario::script(&example.rules);
        let game = open(&scenario);
        assert_no_warning(&scenario);
        assert_eq!(game.setup().written.as_ref().unwrap().title, Some(example.title));
        // A battle is only ever rolled, and has tests of its own.
        if game.setup().map.is_some() {
            continue;
        }
        for (key, _) in solve(&scenario).outcomes.into_iter().filter(|(_, chance)| chance.p > 0.0) {
            assert_eq!(
                replay(&game, Pick::Ending(Ending::Outcome(key.clone()))).outcome,
                Some(key)
            );
        }
    }
}
