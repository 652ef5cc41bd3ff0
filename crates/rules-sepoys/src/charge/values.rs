//! The charge's values, outcomes and measure.

use sandtable_engine::Plan;
use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::Side::{A, B};
use sandtable_scenario::{Choice, Focus, Form, Measure, Outcome, Tone};
use sandtable_words::Noun;
use sandtable_words::grammar::does;

use super::rules::{Arm, Onset};
use crate::nerve::values::nerve;
use crate::unit::{Strength, Unit};

pub(crate) fn plan(form: &mut Form) -> Plan {
    let units = Unit::declare_both(form);
    let strengths = Strength::declare(form, [4, 4]);
    let [a, b] = units.each_ref().map(|unit| unit.name.clone());
    let arms = [
        (Arm::Cavalry, Choice::new("cavalry", "Cavalry").mark(Stated)),
        (Arm::Infantry, Choice::new("infantry", "Infantry").mark(Assumed)),
    ];
    let arm = form
        .choice("arm", Arm::Cavalry, arms)
        .label(&does(&a, "charges as"))
        .help("Infantry never reach contact: they drive the enemy off or are stopped. We give them the same tests as cavalry.")
        .read();
    let in_the_flank = form
        .flag("flank", false)
        .label("Charge in the flank")
        .help("The defender must pass one more test to stand.")
        .mark(Stated)
        .read();

    let charge = Onset { units, strengths, arm, in_the_flank, nerve: nerve(form) };
    let hits = Measure::new("hits", "Hits on each side in contact", Noun::new("hit", "hits"));
    Plan::solvable(charge, Noun::new("charge", "charges"))
        .outcomes([
            Outcome::new("a", &does(&a, "wins in contact"), Tone::Won(A)),
            Outcome::new("b", &does(&b, "wins in contact"), Tone::Won(B)),
            Outcome::new("both", "Both are destroyed", Tone::Level),
            Outcome::new("refused", &does(&a, "will not charge"), Tone::Nothing),
            Outcome::new("gave-way", &does(&b, "gives way"), Tone::Favours(A)),
            Outcome::new("stopped", &does(&a, "is stopped"), Tone::Favours(B)),
        ])
        .measures([if arm == Arm::Cavalry { hits } else { hits.uncharted() }])
        .focus(Focus::chance("a+gave-way", &does(&a, "carries the position in")))
        .script(include_str!("script.rules"))
}
