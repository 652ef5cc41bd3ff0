//! The values of melee, and its outcomes and measure.

use sandtable_engine::Plan;
use sandtable_scenario::Mark::{Assumed, HouseRule, Inferred, Stated};
use sandtable_scenario::{Choice, Form, Measure, Outcome, Side, Tone};
use sandtable_words::Noun;
use sandtable_words::grammar::{does, possessive};

use super::rules::{Clash, Melee, System, Ties};
use crate::unit::{Size, Unit};

pub(crate) fn plan(form: &mut Form) -> Plan {
    let advantages = [advantages(form, Side::A, 1), advantages(form, Side::B, 0)];
    let units = [(Side::A, "Attacker"), (Side::B, "Defender")].map(|(side, name)| Unit {
        side: Some(side),
        name: form.name(side, name),
        size: Size::declare(form, &side.key("size")),
    });
    let melee = melee(form, "Ties");
    for side in Side::BOTH {
        let (count, _) = melee.throw(&units[side], advantages[side]);
        form.derive(&side.key("dice"), "Dice rolled", Some(side), count.into());
    }
    let [a, b] = units.each_ref().map(|unit| &unit.name);
    let outcomes = [
        Outcome::win(Side::A, a),
        Outcome::win(Side::B, b),
        Outcome::new("tie", "A tie", Tone::Level).lead("It is a tie in"),
    ];
    let margin = Measure::new(
        "margin",
        &format!("{} lead on the dice", possessive(a)),
        Noun::new("point", "points"),
    )
    .note(&format!("Below 0, {} the higher total.", does(b, "has")));
    Plan::solvable(Clash { melee, units, advantages }, Noun::new("melee", "melees"))
        .outcomes(outcomes)
        .measures([margin])
}

pub(crate) fn advantages(form: &mut Form, side: Side, default: u32) -> u32 {
    form.whole(&side.key("advantages"), default, 0..=5)
        .label("Advantages in melee")
        .help("Such as having more friends near, or being mounted against light infantry in the open.")
        .mark(Stated)
        .read()
}

/// The rule for ties goes in the part of the form called `fold`.
pub(crate) fn melee(form: &mut Form, fold: &str) -> Melee {
    let systems = [
        (System::TwoDice, Choice::new("two-dice", "Two more dice").mark(Stated)),
        (System::OneDie, Choice::new("one-die", "One more die").mark(HouseRule)),
        (System::PlusTwo, Choice::new("plus-two", "+2 to the total").mark(HouseRule)),
        (System::SingleD6, Choice::new("single-d6", "+1 on a single d6").mark(HouseRule)),
    ];
    let system = form
        .choice("melee", System::TwoDice, systems)
        .label("Each advantage gives")
        .help("The review tries three ways to make melee less certain. With a single d6, a small unit takes −1 and a tiny one −2.")
        .read();
    form.fold(fold);
    let ways = [
        (Ties::Coin, Choice::new("coin", "Toss a coin").mark(Inferred)),
        (Ties::Reroll, Choice::new("reroll", "Roll again").mark(Assumed)),
        (Ties::Stand, Choice::new("stand", "Nobody loses").mark(Assumed)),
    ];
    let ties = form
        .choice("ties", Ties::Coin, ways)
        .label("Level totals")
        .help("The review does not say. Its figures fit best if half of the ties go each way.")
        .read();
    form.unfold();
    Melee { system, ties }
}
