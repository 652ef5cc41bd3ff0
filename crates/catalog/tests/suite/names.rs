//! A side may be called "Guards" as well as "French line".

use sandtable_scenario::{Pick, Scenario};

use crate::{experiments, open, replay};

/// The verb that follows each mention of the name as a sentence's subject.
fn verbs<'a>(text: &'a str, name: &str) -> impl Iterator<Item = &'a str> {
    let clauses = text.split(". ").flat_map(|sentence| sentence.split(", and "));
    let said = clauses.filter_map(move |clause| clause.strip_prefix(name)?.strip_prefix(' '));
    said.filter_map(|what| what.trim_start_matches("now ").split([' ', ',', '.']).next())
}

#[test]
fn a_plural_name_takes_plural_verbs() {
    let mut seen = 0;
    // The card game's sides are people.
    for about in experiments().filter(|about| !about.id.starts_with("battle-cards/")) {
        let mut scenario = Scenario::new(&about.id);
        if open(&scenario).setup().sides.iter().any(Option::is_none) {
            continue;
        }
        scenario.set("a.name", "Guards".into());
        scenario.set("b.name", "Rebels".into());
        let game = open(&scenario);
        let labels = game.setup().outcomes.iter().map(|outcome| outcome.label.clone());
        let events = (1..=20).flat_map(|trial| replay(&game, Pick::Trial(trial)).events);
        for text in labels.chain(events.map(|event| event.text)) {
            for verb in ["Guards", "Rebels", "Company guns"].iter().flat_map(|it| verbs(&text, it))
            {
                assert!(!verb.ends_with('s') || verb.ends_with("ss"), "{}: {text}", about.id);
                seen += 1;
            }
        }
    }
    assert!(seen > 1000, "{seen}");
}
