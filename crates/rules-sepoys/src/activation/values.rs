//! The values of the cards, and their outcomes and measures.

use sandtable_engine::Plan;
use sandtable_scenario::Mark::Stated;
use sandtable_scenario::{Focus, Form, Measure, Outcome, Side, Tone};
use sandtable_words::Noun;
use sandtable_words::grammar::{does, possessive};

use super::rules::Activation;

pub(crate) fn plan(form: &mut Form) -> Plan {
    let names = [form.name(Side::A, "Company army"), form.name(Side::B, "Mahratta army")];
    let cards = Side::BOTH.map(|side| {
        form.whole(&side.key("cards"), 8, 1..=26)
            .label("Cards")
            .help("One for each unit and each general.")
            .mark(Stated)
            .read()
    });
    let forced_moves = Side::BOTH.map(|side| {
        form.whole(&side.key("compulsory"), 0, 0..=cards[side] - 1).dependent()
            .label("Forced moves")
            .help("Moves that the side must make use up its first cards. At least one card must be left over.")
            .mark(Stated)
            .read()
    });

    let outcomes = Side::BOTH.map(|side| {
        Outcome::new(side.letter(), &does(&names[side], "acts first"), Tone::Won(side))
    });
    let measures = Side::BOTH.map(|side| {
        let label = format!("{} longest run", possessive(&names[side]));
        Measure::new(&side.key("longest"), &label, Noun::new("action", "actions")).side(side)
    });
    let focus = Focus::mean("a.longest", &format!("{} averages", measures[Side::A].label));
    let [cards, forced_moves] = [cards, forced_moves].map(|pair| pair.map(|count| count as u16));
    Plan::solvable(Activation { names, cards, forced_moves }, Noun::new("shuffle", "shuffles"))
        .outcomes(outcomes)
        .measures(measures)
        .focus(focus)
}
