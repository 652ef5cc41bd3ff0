//! The values that every battle has.

use sandtable_scenario::Mark::Assumed;
use sandtable_scenario::{Form, Mark, Side};

use crate::Ready;
use crate::score::Victory;

/// A ruleset's lengths, words and defaults.
pub struct Conventions {
    /// What lengths are in: "cm".
    pub length: &'static str,
    pub table: (u32, u32, Mark),
    /// What one point of damage is called, and more than one.
    pub damage: [&'static str; 2],
    /// How near an enemy must be to deny an objective.
    pub contest: u32,
    pub hold_for: u32,
    /// In percent.
    pub charge_at: u32,
    /// The default scenario.
    pub ready: Ready,
}

pub(crate) fn victory(form: &mut Form, conventions: &Conventions, troops: [u32; 2]) -> Victory {
    form.fold("Victory");
    let mut number = |key: &str, default, range, label: &str, help: &str| {
        form.whole(key, default, range).label(label).help(help).mark(Assumed).read()
    };
    let break_points = Side::BOTH.map(|side| {
        let help = "An army gives up when this percentage of its units have broken. Generals do not count.";
        let percent = number(&side.key("break_at"), 50, 1..=100, "Army breaks at (% of units)", help);
        (troops[side] * percent).div_ceil(100)
    });
    let (hold_for, contest) = (conventions.hold_for, conventions.contest);
    let near = format!("An enemy this near denies one ({})", conventions.length);
    Victory {
        break_points,
        hold_for: number(
            "hold_for",
            hold_for,
            1..=50,
            "Turns to hold the objectives",
            "A side wins when it has held more than half of its objectives at the end of this many turns in a row.",
        ),
        contest: number(
            "contest",
            contest,
            0..=contest * 5,
            &near,
            "An objective is held by infantry on it, unless the middle of an enemy unit is this near its edge.",
        ) as f32,
        lull: number(
            "lull",
            10,
            2..=50,
            "Quiet turns that end it",
            "After this many turns with no loss and no new ground, the side that holds more objectives wins, or it is a draw.",
        ),
    }
}

pub(crate) fn charges_at(form: &mut Form, conventions: &Conventions) -> [f32; 2] {
    form.fold("Commanders");
    Side::BOTH.map(|side| {
        let percent = form
            .whole(&side.key("charge_at"), conventions.charge_at, 0..=100)
            .label("Charges at odds of (%)")
            .help("The commander’s own guess at a charge’s chance must be this good. He settles for less when the unit has waited, or is under fire that it cannot return.")
            .mark(Assumed)
            .read();
        percent as f32 / 100.0
    })
}
