//! The layout's values, outcomes and measures.

use sandtable_engine::Plan;
use sandtable_scenario::{Focus, Form, Measure, Outcome, Tone};
use sandtable_words::Noun;

use super::rules::Layout;
use crate::sites::{Kind, Sites};

pub(crate) fn plan(form: &mut Form) -> Plan {
    let battles = Sites::battles(form);
    let sites = Sites::declare(form, battles);
    let deck = Kind::ALL.map(|kind| {
        sites.held().filter(|(site, _)| site.kind == kind).map(|(_, count)| count).sum()
    });
    let measure = |kind: Kind| {
        Measure::new(kind.key(), &kind.label(), Noun::new(kind.one(), &format!("{}s", kind.one())))
    };
    Plan::solvable(Layout { deck, battles }, Noun::new("layout", "layouts"))
        .outcomes([
            Outcome::new("some-massive", "A massive battle", Tone::Success),
            Outcome::new("no-massive", "No massive battle", Tone::Nothing),
        ])
        .measures(Kind::ALL.map(measure))
        .focus(Focus::chance("some-massive", "There is a massive battle in"))
}
