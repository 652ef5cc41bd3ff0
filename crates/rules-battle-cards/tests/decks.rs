//! Decks that cannot work get a message that says why.

use sandtable_engine::Library;
use sandtable_rules_battle_cards::EXPERIMENTS;
use sandtable_scenario::Scenario;

/// `emptied` are the starts of the keys that are set to 0.
fn complaint(experiment: usize, emptied: &[&str], values: &[(&str, u32)]) -> String {
    let mut scenario = Scenario::new(EXPERIMENTS[experiment].id);
    for field in &EXPERIMENTS.open(&scenario).expect("it is listed").setup().fields {
        if emptied.iter().any(|start| field.key.starts_with(start)) {
            scenario.set(&field.key, 0.into());
        }
    }
    values.iter().for_each(|(key, value)| scenario.set(key, (*value).into()));
    EXPERIMENTS
        .open(&scenario)
        .expect("it is listed")
        .check()
        .err()
        .map(|failure| failure.to_string())
        .unwrap_or_default()
}

#[test]
fn too_few_cards_for_the_largest_site() {
    let without_cavalry = |reserve| complaint(0, &["deck.cavalry"], &[("reserve", reserve)]);
    assert_eq!(without_cavalry(4), "");
    assert!(without_cavalry(5).starts_with(
        "The main deck has 44 cards, but needs 46: two reserves of 5, two hands of 12"
    ));
    assert_eq!(complaint(0, &["deck.cavalry", "sites.massive"], &[]), "");
}

#[test]
fn fewer_sites_than_battles() {
    for experiment in [0, 1] {
        let only_sieges = |battles| {
            complaint(
                experiment,
                &["sites.massive", "sites.pursuit", "sites.standard"],
                &[("battles", battles)],
            )
        };
        assert_eq!(only_sieges(8), "");
        assert!(
            only_sieges(9)
                .starts_with("The site deck has 8 cards, which is too few for 9 battles.")
        );
    }
}

#[test]
fn nothing_but_scouts_or_nothing_at_all() {
    let troops = ["deck.infantry", "deck.cavalry", "deck.artillery", "deck.commanders"];
    assert!(complaint(0, &troops, &[]).starts_with("The main deck has nothing but scouts"));
    assert!(complaint(0, &["deck."], &[]).starts_with("The main deck has no cards, but needs 36"));
}
