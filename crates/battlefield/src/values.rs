//! The values that every battle has.

use sandtable_scenario::Mark::Assumed;
use sandtable_scenario::{Form, Mark, Side};

use crate::Ready;
use crate::score::Victory;

/// A ruleset's lengths, words and defaults.
pub struct Conventions<'a> {
    /// What lengths are in: "cm".
    pub length: &'a str,
    pub table: (u32, u32, Mark),
    /// What one point of damage is called, and more than one.
    pub damage: [&'static str; 2],
    /// How near an enemy must be to deny an objective.
    pub contest: u32,
    pub hold_for: u32,
    /// In percent.
    pub charge_at: u32,
    /// The default scenario.
    pub ready: Ready<'a>,
}

/// Troops count towards their army's strength from this many turns before they arrive.
const IN_SIGHT: u32 = 3;

/// `arrivals` has the turn in which each of a side's troops comes on.
pub(crate) fn victory(
    form: &mut Form,
    conventions: &Conventions,
    arrivals: &[Vec<u32>; 2],
) -> Victory {
    form.fold("Victory");
    let mut number = |key: &str, default, range, label: &str, help: &str| {
        form.whole(key, default, range).label(label).help(help).mark(Assumed).read()
    };
    let percents = Side::BOTH.map(|side| {
        let help = "An army gives up when this percentage of its units have broken. Generals do not count, nor do units that are more than 3 turns away.";
        number(&side.key("break_at"), 50, 1..=100, "Army breaks at (% of units)", help)
    });
    let break_points = |turn: u32| {
        Side::BOTH.map(|side| {
            let troops =
                arrivals[side].iter().filter(|arrives| **arrives <= turn + IN_SIGHT).count();
            (troops as u32 * percents[side])
                .div_ceil(100)
                .max(u32::from(!arrivals[side].is_empty()))
        })
    };
    let last = arrivals.iter().flatten().copied().max().unwrap_or(1);
    let break_points = (0..=last).map(break_points).collect();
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
            .help("Of the harm that a charge is expected to do to both units, this much must be the enemy’s. He settles for less when the unit has waited.")
            .mark(Assumed)
            .read();
        percent as f32 / 100.0
    })
}

/// How far a commander's temper may stray, from 0 to 1, and a unit's place, as a share of the table's depth.
pub(crate) fn spreads(form: &mut Form) -> [f32; 2] {
    let temper = form
        .whole("temper", 10, 0..=30)
        .label("Tempers differ by (points)")
        .help("In each battle a commander is bolder or warier by up to this much: he charges at worse or better odds, and minds the enemy’s reply less or more.")
        .mark(Assumed)
        .read();
    let scatter = form
        .whole("scatter", 4, 0..=15)
        .label("Deployment varies by (% of depth)")
        .help("In each battle an army, and then each of its rows, is set down up to this far from its place. Units in cover or on an objective stay there. At 0, one alignment of ranges may decide every battle.")
        .mark(Assumed)
        .read();
    [temper, scatter].map(|percent| percent as f32 / 100.0)
}
