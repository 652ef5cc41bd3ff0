//! The bound's values, outcomes and measure.

use sandtable_engine::Plan;
use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::{Focus, Form, Measure, Outcome, Tone, ValueTable};
use sandtable_words::Noun;

use super::arm::Arm;
use super::rules::{Bound, Test};
use crate::poh::Poh;

pub(crate) fn plan(form: &mut Form) -> Plan {
    Plan::solvable(bound(form), Noun::new("bound", "bounds"))
        .outcomes([
            Outcome::new("kept", "Initiative kept", Tone::Success),
            Outcome::new("lost", "Initiative lost", Tone::Nothing),
        ])
        .measures([Measure::new("hits", "Hits in the bound", Noun::new("hit", "hits")).note("It comes in two humps, because either an early miss stops all fire or every unit fires.")])
        .focus(Focus::chance("kept", "The side keeps the initiative in"))
}

pub(crate) fn bound(form: &mut Form) -> Bound {
    let mut count = |key, default, range, label, help| {
        form.whole(key, default, range).label(label).help(help).mark(Stated).read()
    };
    let battalions =
        count("battalions", 12, 0..=40, "Battalions", "The article’s game has about 12 a side.");
    let stands = count(
        "stands",
        5,
        1..=10,
        "Stands in a battalion",
        "The article’s battalions have 3 to 6.",
    );
    let batteries = count("batteries", 3, 0..=20, "Batteries", "The article’s game has 3 a side.");
    let at_cover = form
        .flag("cover", false)
        .label("Targets in cover")
        .help("Cover lowers the chance to hit (POH) of every unit that fires.")
        .mark(Stated)
        .read();

    let test = test(form);
    let poh = Poh::declare(form);
    let battery_poh = battery_poh(form);

    let battalions =
        Arm { is_artillery: false, units: battalions, poh: poh.of_battalion(stands, at_cover) };
    let batteries =
        Arm { is_artillery: true, units: batteries, poh: poh.less_cover(battery_poh, at_cover) };
    form.derive("poh", "A battalion’s chance to hit (POH)", None, battalions.poh.into());
    Bound::new(battalions, batteries, test)
}

pub(crate) fn test(form: &mut Form) -> Test {
    let table = ValueTable::new("Units that must hit", "On a d100 of", "");
    let bands =
        [("need_low", "1 to 33", 2), ("need_mid", "34 to 66", 3), ("need_high", "67 to 100", 4)];
    let needed = bands.map(|(key, band, default)| {
        form.whole(key, default, 1..=20)
            .label(&format!("Units that must hit, on {band}"))
            .help("A d100 says how many units in a row must hit to keep the initiative.")
            .mark(Stated)
            .cell(&table, [band, ""], true)
            .read()
    });
    Test::new(needed)
}

pub(crate) fn battery_poh(form: &mut Form) -> u32 {
    form.whole("battery_poh", 50, 0..=100)
        .label("A battery’s POH")
        .help("The article says only that units were around 50.")
        .mark(Assumed)
        .read()
}
