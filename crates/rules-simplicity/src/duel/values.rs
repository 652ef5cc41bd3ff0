//! The duel's values, outcomes and measures.

use sandtable_engine::Plan;
use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::{Form, Measure, Outcome, Side};
use sandtable_words::Noun;

use super::rules::Duel;
use crate::unit::{Size, Troops, Unit};
use crate::{melee, volley};

pub(crate) fn plan(form: &mut Form) -> Plan {
    let troops = Side::BOTH.map(|side| Troops::declare(form, &side.key("type")));
    let units = [(Side::A, "Prussian unit"), (Side::B, "Austrian unit")].map(|(side, name)| Unit {
        side: Some(side),
        name: form.name(side, name),
        size: Size::declare(form, &side.key("size")),
    });
    let in_cover = Side::BOTH.map(|side| {
        form.flag(&side.key("cover"), false)
            .label("In cover")
            .help("Cover gives a saving roll against fire. If it helps in melee too, count it as an advantage.")
            .mark(Stated)
            .read()
    });
    let advantages = Side::BOTH.map(|side| melee::values::advantages(form, side, 0));
    let volleys = form
        .whole("volleys", 2, 0..=1000)
        .label("Turns of fire before melee")
        .help("How long the units shoot at each other before they close.")
        .mark(Assumed)
        .read();

    form.fold("Grade and losses");
    let rout_at = Side::BOTH.map(|side| {
        form.whole(&side.key("rout_at"), 4, 1..=8)
            .label("DP that rout it")
            .help("The rules say 4. Other numbers stand in for unit grades, which the review does not describe.")
            .mark(Stated)
            .read()
    });
    let starting_dp = Side::BOTH.map(|side| {
        form.whole(&side.key("dp"), 0, 0..=rout_at[side] - 1)
            .dependent()
            .label("DP already taken")
            .help("For a unit that comes to the fight worn. It must be fewer than rout it.")
            .mark(Assumed)
            .read()
    });

    form.fold("House rules");
    let melee = melee::values::melee(form, "House rules");
    form.fold("House rules");
    let fire = volley::values::fire(form, &troops);
    form.fold("Longest duel");
    let turn_limit = form.turn_limit();

    let outcomes = Side::BOTH.map(|side| Outcome::win(side, &units[side].name));
    let [on_a, on_b] = Side::BOTH.map(|side| {
        let label = format!("DP on {}", units[side].name);
        Measure::new(&side.key("dp"), &label, Noun::new("DP", "DP")).side(side)
    });
    let duel =
        Duel { units, troops, in_cover, advantages, starting_dp, rout_at, volleys, fire, melee };
    Plan::solvable(duel, Noun::new("duel", "duels"))
        .outcomes(outcomes)
        .measures([Measure::turns("Turns until a unit routs"), on_a, on_b])
        .turn_limit(turn_limit)
        .script(include_str!("script.rules"))
}
