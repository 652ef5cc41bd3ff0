//! The firefight's values, outcomes and measures.

use sandtable_engine::Plan;
use sandtable_scenario::Mark::Assumed;
use sandtable_scenario::{Form, Measure, Outcome, Side, ValueTable};
use sandtable_words::Noun;

use super::rules::{Fire, Firefight};
use crate::nerve::values::nerve;
use crate::unit::{Grade, Strength, Unit};

pub(crate) fn plan(form: &mut Form) -> Plan {
    let units = Unit::declare_both(form);
    let strengths = Strength::declare(form, [4, 6]);
    let [a, b] = units.each_ref().map(|unit| unit.grade);
    let fire = fire(form, |firer, target| [(a, b), (b, a)].contains(&(firer, target)));
    form.fold("Longest fight");
    let turn_limit = form.turn_limit();

    let outcomes = Side::BOTH.map(|side| Outcome::win(side, &units[side].name));
    let [on_a, on_b] = Side::BOTH.map(|side| {
        let label = format!("Hits on {}", units[side].name);
        Measure::new(&side.key("hits"), &label, Noun::new("hit", "hits")).side(side)
    });
    let firefight = Firefight { units, strengths, fire };
    Plan::solvable(firefight, Noun::new("fight", "fights"))
        .outcomes(outcomes)
        .measures([Measure::turns("Turns until a unit is beaten"), on_a, on_b])
        .turn_limit(turn_limit)
}

/// `is_used` says whether a firer of one grade can meet a target of another.
pub(crate) fn fire(form: &mut Form, is_used: impl Fn(Grade, Grade) -> bool) -> Fire {
    let (table, mut to_hit) =
        (ValueTable::new("Roll needed to hit", "Firer", "Target"), [[0; 3]; 3]);
    for firer in Grade::BEST_FIRST {
        for target in Grade::BEST_FIRST {
            let (from, at) = (firer.key(), target.key());
            to_hit[firer as usize][target as usize] = form
                .whole(&format!("to_hit.{from}.{at}"), assumed_number(firer, target), 2..=6)
                .label(&format!("Roll to hit: {from} at {at}"))
                .help("Each die that shows this or more is a hit. The notes say that it depends on both grades, but give no numbers.")
                .mark(Assumed)
                .cell(&table, [firer.label(), target.label()], is_used(firer, target))
                .read();
        }
    }
    let nerve = nerve(form);
    form.fold("Losses");
    let bases_for_a_test = form
        .whole("bases_for_test", 1, 1..=12)
        .label("Bases lost that force a test")
        .help("A unit tests its nerve, once, after a volley that costs it this many.")
        .mark(Assumed)
        .read();
    Fire { to_hit, bases_for_a_test, nerve }
}

/// 5 between equals, one easier for each grade that the target is lower, and 6 against any higher.
fn assumed_number(firer: Grade, target: Grade) -> u32 {
    (firer as u32).checked_sub(target as u32).map_or(6, |lower_by| 5 - lower_by)
}
