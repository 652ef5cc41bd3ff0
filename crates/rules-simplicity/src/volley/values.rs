//! The values of fire, and the volley's outcomes and measure.

use sandtable_engine::Plan;
use sandtable_scenario::Mark::{Assumed, HouseRule, Inferred, Stated};
use sandtable_scenario::{Choice, Focus, Form, Mark, Measure, Outcome, Tone, ValueTable};
use sandtable_words::{Noun, several};

use super::rules::{Fire, NO_FIRE, System, Volley};
use crate::unit::{Size, Troops, Unit};

pub(crate) fn plan(form: &mut Form) -> Plan {
    let troops = Troops::declare(form, "firer");
    let size = Size::declare(form, "size");
    let at_cover = form
        .flag("cover", false)
        .label("Target in cover")
        .help("Cover gives a saving roll against each hit.")
        .mark(Stated)
        .read();
    let fire = fire(form, &[troops]);
    let firer = Unit { side: None, name: "The unit".to_owned(), size };
    Plan::solvable(Volley { fire, firer, troops, at_cover }, Noun::new("volley", "volleys"))
        .outcomes([
            Outcome::new("dp", "Inflicts a DP", Tone::Success),
            Outcome::new("none", "No DP", Tone::Nothing),
        ])
        .measures([Measure::new("hits", "Hits, after saves", Noun::new("hit", "hits"))])
        .focus(Focus::chance("dp", "The target takes damage (a DP) in"))
}

/// `firing` are the troops on the table.
pub(crate) fn fire(form: &mut Form, firing: &[Troops]) -> Fire {
    let systems = [
        (System::Pool, Choice::new("pool", "A handful of dice").mark(Stated)),
        (System::SingleDie, Choice::new("single-die", "A single die").mark(HouseRule)),
    ];
    let system = form
        .choice("fire", System::Pool, systems)
        .label("Fire is rolled with")
        .help("As written, hits are rolled and then a roll turns them into a DP. The house rule makes one die do both, at −1 for a small unit and −2 for a tiny one.")
        .read();
    let is_pool = system == System::Pool;

    form.fold("Firing numbers");
    let table = ValueTable::new("Roll needed to hit", "Troops", "");
    let to_hit = Troops::ALL.map(|troops| {
        let (default, highest, mark) = number_to_hit(troops);
        form.whole(&format!("to_hit.{}", troops.key()), default, 2..=highest)
            .label(&format!("Roll to hit: {}", troops.label().to_lowercase()))
            .help("Each die that shows this or more is a hit. Heavy cavalry’s 7 means that it does not fire.")
            .mark(mark)
            .cell(&table, [troops.label(), ""], firing.contains(&troops))
            .read()
    });
    let table = ValueTable::new("Roll needed for a DP", "After saves", "");
    let rolls = [(1, 5, Stated), (2, 4, Inferred), (3, 3, Stated), (4, 2, Inferred)];
    let dp_on = rolls.map(|(hits, default, mark)| {
        let row = several(hits, "hit");
        form.whole(&format!("dp_on.{hits}"), default, 2..=6)
            .label(&format!("Roll for a DP with {row}"))
            .help("One die turns the hits into a single DP if it shows this or more.")
            .mark(mark)
            .cell(&table, [&row, ""], is_pool)
            .read()
    });
    let table = ValueTable::new("Cover’s saving roll", "Against", "");
    let mut save = |key, row: &str, mark, is_used| {
        form.whole(key, 4, 2..=6)
            .label(&format!("Cover’s save against {}", row.to_lowercase()))
            .help("Cover stops a hit on this or more.")
            .mark(mark)
            .cell(&table, [row, ""], is_used)
            .read()
    };
    let pool = save("save_on.pool", "A handful of dice", Stated, is_pool);
    let single = save("save_on.single-die", "A single die", Assumed, !is_pool);
    form.unfold();
    Fire { system, to_hit, dp_on, save_on: if is_pool { pool } else { single } }
}

/// The default, the highest that it may be, and its source.
fn number_to_hit(troops: Troops) -> (u32, u32, Mark) {
    match troops {
        Troops::CloseOrder => (3, 6, Inferred),
        Troops::LightInfantry | Troops::Dragoons => (4, 6, Inferred),
        Troops::LightCavalry => (5, 6, Inferred),
        Troops::HeavyCavalry => (NO_FIRE, NO_FIRE, Assumed),
        Troops::Artillery => (4, 6, Assumed),
    }
}
