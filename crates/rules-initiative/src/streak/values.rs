//! The streak's values, outcome and measure.

use sandtable_engine::Plan;
use sandtable_scenario::{Focus, Form, Measure, Outcome, Tone};
use sandtable_words::Noun;

use super::rules::Streak;
use crate::bound::values::bound;

pub(crate) fn plan(form: &mut Form) -> Plan {
    let streak = Streak(bound(form));
    form.fold("Longest streak");
    let bounds = Measure::new(Measure::TURNS, "Bounds in a row", Noun::new("bound", "bounds"))
        .note("The bound that loses the initiative is counted.");
    Plan::solvable(streak, Noun::new("streak", "streaks"))
        .outcomes([Outcome::new("lost", "The initiative passes", Tone::Success)])
        .measures([bounds])
        .focus(Focus::mean(Measure::TURNS, "The average streak lasts"))
        .turn_limit(form.turn_limit())
}
