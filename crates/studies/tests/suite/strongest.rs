//! The strongest army, against trying every list.

use sandtable_engine::Game;
use sandtable_scenario::{Scenario, army_script};
use sandtable_studies::{Strongest, StrongestArmy};

use crate::{ARMIES, SKIRMISH, of_rosters, script, solve, study_run};

fn strongest(game: &Game, side: &str) -> StrongestArmy {
    let plan = Strongest::new(game.setup(), Some(side)).unwrap();
    plan.finding(&study_run(&plan, false))
}

fn share(scenario: &Scenario, [ours, theirs]: [&str; 2]) -> f64 {
    let outcomes = solve(scenario).outcomes;
    outcomes[ours].p / (outcomes[ours].p + outcomes[theirs].p)
}

#[test]
fn it_is_the_best_of_all_lists_and_its_figure_is_not_flattered() {
    for (sides, limit, ogre) in
        [(["red", "blue"], 30, 20), (["blue", "red"], 25, 25), (["red", "blue"], 20, 15)]
    {
        let [ours, theirs] = sides
            .map(|side| ["levy", "spearmen", "ogre", "limit"].map(|key| format!("{side}.{key}")));
        let (limit_text, ogre_text) = (limit.to_string(), ogre.to_string());
        let enemy = [(&*theirs[0], "2"), (&*theirs[1], "2"), (&*theirs[2], "0")];
        let game = script(
            ARMIES,
            &[&enemy[..], &[(&*ours[3], &*limit_text), ("units.ogre.points", &*ogre_text)]]
                .concat(),
        );
        let mut all = vec![];
        for list in (1..7 * 4 * 2).map(|nth: u32| [nth % 7, nth / 7 % 4, nth / 28]) {
            if 5 * list[0] + 10 * list[1] + ogre * list[2] <= limit {
                let mut scenario = game.setup().scenario();
                ours.iter().zip(list).for_each(|(key, copies)| scenario.set(key, copies.into()));
                all.push(share(&scenario, sides));
            }
        }
        let found = strongest(&game, sides[0]);
        let (truth, figure) = (
            share(&game.setup().scenario().with(found.applied.clone()), sides),
            found.share.unwrap(),
        );
        assert_eq!((found.tried, found.is_exhaustive), (all.len(), true));
        assert!(all.iter().all(|other| *other <= truth + figure.margin()), "{:?}", found.army);
        assert!((figure.value - truth).abs() < 2.0 * figure.margin());
    }
}

#[test]
fn among_too_many_lists_it_finds_a_mixture_that_no_single_row_gives() {
    let rows = String::from_iter(
        (0..12).map(|nth| format!("    U{nth}, 10, {}, {}\n", nth % 6, (nth * 5 + 2) % 6)),
    );
    let rules = format!(
        "roster units:\n    name, points, sword, bow\n{rows}army red from units up to 100:\n    \"U0\" = 1\nunit blue:\n    need = 35
if min(sum(m.sword for m in red), sum(m.bow for m in red)) + 3d6 - 10 >= blue.need:\n    end \"red\"\nend \"blue\""
    );
    let found = strongest(&script(&rules, &[]), "a");
    // U3 has 3 and 5, and U5 has 5 and 3. Five of each give 40 of both, and 3d6 of 5 or more then wins.
    assert!(!found.is_exhaustive && found.sentences().concat().contains("not all of them"));
    assert!((found.share.unwrap().value - 212.0 / 216.0).abs() < 0.005, "{:?}", found.army);
}

#[test]
fn what_it_needs_is_named() {
    let refusal = |rules: &str, values: &[(&str, &str)]| {
        Strongest::new(script(rules, values).setup(), None).err().unwrap().message
    };
    assert!(refusal(SKIRMISH, &[]).contains("Neither side"));
    assert!(refusal(&ARMIES.replace(" up to 100", ""), &[]).contains("no cap"));
    assert!(refusal(ARMIES, &[("units.levy.points", "0")]).contains("costs no points"));
    assert!(refusal(ARMIES, &[("red.limit", "4")]).contains("as little as"));
    assert!(refusal(ARMIES, &[("blue.limit", "4")]).contains("Villagers costs"));
}

#[test]
fn a_script_of_two_units_leads_to_one_of_two_armies() {
    let file = Box::new(std::io::Cursor::new(of_rosters("units-clean.csv")));
    let started = sandtable_scenario::start_a_script(file, &[]).unwrap().script.unwrap();
    let edited = started.rules.unwrap().replace("d6 >= model.hit_on", "d8 >= model.hit_on");
    for (rules, is_kept) in [(&*edited, true), (SKIRMISH, false)] {
        let (scenario, has_same_rules) =
            army_script(script(rules, &[("units.archers.points", "7")]).setup()).unwrap();
        let armies = sandtable_catalog::open(&scenario).unwrap();
        assert_eq!((has_same_rules, scenario.rules.unwrap().contains("d8")), (is_kept, is_kept));
        assert_eq!(
            (&armies.setup().problems[..], Strongest::armies(armies.setup()).count()),
            (&[][..], 2)
        );
        assert_eq!(armies.setup().field("units.archers.points").unwrap().value, 7.into());
    }
}
