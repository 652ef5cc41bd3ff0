//! The values of the nerve test, and its outcomes and measures.

use sandtable_engine::Plan;
use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::{Focus, Form, Measure, Outcome, Tone};
use sandtable_words::Noun;

use super::rules::{Nerve, Ordeal};
use crate::unit::{Grade, Unit};

pub(crate) fn plan(form: &mut Form) -> Plan {
    let unit = Unit::declare(form, None, "The unit", Grade::Active);
    let tests = form
        .whole("tests", 1, 1..=20)
        .label("Tests in a row")
        .help("The unit holds only if it passes them all.")
        .read();
    let (trial, lead) = match tests {
        1 => (Noun::new("test", "tests"), "The unit keeps its nerve in".to_owned()),
        2 => (Noun::new("try", "tries"), "The unit passes both tests in".to_owned()),
        _ => (Noun::new("try", "tries"), format!("The unit passes all {tests} tests in")),
    };
    Plan::solvable(Ordeal { nerve: nerve(form), unit, tests }, trial)
        .outcomes([
            Outcome::new("holds", "It holds", Tone::Success),
            Outcome::new("breaks", "It breaks", Tone::Nothing),
        ])
        .measures([
            Measure::yes_or_no("general_lost", "General lost"),
            Measure::new("passed", "Tests passed", Noun::new("test", "tests")),
        ])
        .focus(Focus::chance("holds", &lead))
}

pub(crate) fn nerve(form: &mut Form) -> Nerve {
    form.fold("Nerve and generals");
    let nerve = Nerve {
        pass_on: form
            .whole("pass_on", 4, 2..=6)
            .label("A die passes on this or more")
            .help("One die that shows this or more passes the test.")
            .mark(Stated)
            .read(),
        general_risk: form
            .whole("general_risk", 1, 0..=6)
            .label("A general falls on this or less")
            .help("After each re-roll he is lost on a d6 of this or less. The notes say only that he is at risk.")
            .mark(Assumed)
            .read(),
        rerolls: form
            .whole("general_rerolls", 1, 1..=3)
            .label("His re-rolls for one test")
            .help("How many times a general may have the same test rolled again.")
            .mark(Assumed)
            .read(),
    };
    form.unfold();
    nerve
}
