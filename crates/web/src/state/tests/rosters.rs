//! A script's roster and its armies, as the page edits them.

use sandtable_scenario::Link;

use super::*;

const ARMIES: &str = include_str!("../../../../../tests/rosters/armies.rules");
const SKIRMISH: &str = include_str!("../../../../../tests/rosters/skirmish.rules");

/// Nothing is solved or rolled but for a study.
fn opened(rules: &str, view: View, values: &[(&str, &str)]) -> Bench {
    let mut scenario = Scenario::script(rules);
    values.iter().for_each(|(key, value)| scenario.set(key, (*value).into()));
    let mut bench = Bench::open("");
    bench.settle().is_wanted = |job| matches!(job, Job::Describe(_) | Job::Study(_));
    bench.act(Action::Arrived(Link::new(scenario, view).to_string())).settle();
    bench
}

fn keys(bench: &Bench) -> Vec<&str> {
    bench.state.draft.as_ref().unwrap().scenario.values.keys().map(String::as_str).collect()
}

#[test]
fn a_row_that_goes_takes_its_copies_with_it_and_leaves_the_others() {
    let mut bench = opened(ARMIES, View::Roster, &[("red.ogre", "1"), ("red.levy", "3")]);
    bench.act(Action::EditList("units".into(), ListEdit::Remove("ogre".into()))).settle();
    assert_eq!(keys(&bench), ["red.levy", "units"]);
    assert_eq!(bench.state.work.setup.as_ref().unwrap().problems, []);
}

#[test]
fn a_loaded_sheet_outlasts_an_edit_of_the_scripts_own_rows() {
    let sheet = include_str!("../../../../../tests/rosters/units-clean.csv");
    let mut bench = opened(SKIRMISH, View::Results, &[("units", sheet), ("red", "knights")]);
    bench.act(Action::Write(SKIRMISH.replace("Levy", "Mob"))).settle();
    assert_eq!(keys(&bench), ["units", "red"]);
}

#[test]
fn an_army_over_its_cap_can_still_be_given_the_strongest_list() {
    let mut bench = opened(ARMIES, View::Prices, &[("red.limit", "20"), ("runs", "200")]);
    assert_eq!(bench.state.work.setup.as_ref().unwrap().problems.len(), 1);
    let Some(Finding::Strongest(found)) = &bench.state.open_study.finding else { panic!() };
    let values = found.applied.clone();
    bench.act(Action::Load(values)).settle();
    assert_eq!(bench.state.work.setup.as_ref().unwrap().problems, []);
}

const BRIGADE: &str = include_str!("../../../../../static/gallery/brigade.rules");

#[test]
fn a_table_outlasts_a_cut_and_paste_of_its_battle_and_an_edit_of_its_armies() {
    let values =
        [("a.army.guard.x", "50"), ("terrain", "type,x,y\nwood,20,20"), ("terrain.wood.x", "30")];
    let mut bench = opened(BRIGADE, View::Armies, &values);
    let block = &BRIGADE[BRIGADE.find("battle from").unwrap()..BRIGADE.find("army red").unwrap()];
    bench.act(Action::Write(BRIGADE.replace(block, ""))).settle();
    assert_eq!(keys(&bench), [""; 0]);
    for rules in [BRIGADE.to_owned(), BRIGADE.replacen("\"Line\" = 5", "\"Line\" = 3", 1)] {
        bench.act(Action::Write(rules)).settle();
        assert_eq!(keys(&bench), values.map(|(key, _)| key));
        assert_eq!(bench.state.work.setup.as_ref().unwrap().problems, []);
    }
}

#[test]
fn a_battles_row_that_goes_takes_its_place_on_the_map_with_it() {
    let mut bench =
        opened(BRIGADE, View::Roster, &[("a.army.guard.x", "50"), ("a.army.line.y", "12")]);
    bench.act(Action::EditList("units".into(), ListEdit::Remove("guard".into()))).settle();
    assert_eq!(keys(&bench), ["a.army.line.y", "units"]);
    assert_eq!(bench.state.work.setup.as_ref().unwrap().problems, []);
}
