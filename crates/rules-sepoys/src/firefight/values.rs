//! The firefight's values, outcomes and measures.

use sandtable_engine::Plan;
use sandtable_model::Mark::Assumed;
use sandtable_model::{Form, Measure, Noun, Outcome, Side, Table};

use super::rules::Firefight;
use crate::nerve::values::nerve;
use crate::unit::{Grade, Strength, Unit};

pub(super) fn plan(form: &mut Form) -> Plan {
    let units = Unit::declare_both(form);
    let strength = Strength::declare(form, [4, 6]);
    let to_hit = to_hit(form, units.each_ref().map(|unit| unit.grade));
    let nerve = nerve(form);
    form.fold("Losses");
    let bases_for_a_test = form
        .whole("bases_for_test", 1, 1..=12)
        .label("Bases lost that force a test")
        .help("A unit tests its nerve, once, after a volley that costs it this many.")
        .mark(Assumed)
        .read();
    form.fold("Longest fight");
    let turn_limit = form.turn_limit();

    let outcomes = Side::BOTH.map(|side| Outcome::win(side, &units[side].name));
    let [on_a, on_b] = Side::BOTH.map(|side| {
        let label = format!("Hits on {}", units[side].name);
        Measure::new(&side.key("hits"), &label, Noun::new("hit", "hits")).side(side)
    });
    let firefight = Firefight { units, strength, to_hit, bases_for_a_test, nerve };
    Plan::solvable(firefight, Noun::new("fight", "fights"))
        .outcomes(outcomes)
        .measures([Measure::turns("Turns until a unit is beaten"), on_a, on_b])
        .turn_limit(turn_limit)
}

/// Declares the whole table, and gives the number that each side reads from it.
fn to_hit(form: &mut Form, grades: [Grade; 2]) -> [u32; 2] {
    let table = Table::new("Roll needed to hit", "Firer", "Target");
    let mut needs = [0; 2];
    for firer in Grade::BEST_FIRST {
        for target in Grade::BEST_FIRST {
            let reads =
                Side::BOTH.map(|side| (grades[side], grades[side.other()]) == (firer, target));
            let (from, at) = (firer.key(), target.key());
            let number = form
                .whole(&format!("to_hit.{from}.{at}"), assumed_number(firer, target), 2..=6)
                .label(&format!("Roll to hit: {from} at {at}"))
                .help("Each die that shows this or more is a hit. The notes say that it depends on both grades, but give no numbers.")
                .mark(Assumed)
                .cell(&table, [firer.label(), target.label()], reads.contains(&true))
                .read();
            Side::BOTH
                .into_iter()
                .filter(|side| reads[*side])
                .for_each(|side| needs[side] = number);
        }
    }
    needs
}

/// 5 between equals, one easier for each grade that the target is lower, and 6 against any higher.
fn assumed_number(firer: Grade, target: Grade) -> u32 {
    (firer as u32).checked_sub(target as u32).map_or(6, |lower_by| 5 - lower_by)
}
