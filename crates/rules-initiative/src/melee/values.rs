//! The melee's values, outcomes and matrix.

use sandtable_engine::Plan;
use sandtable_scenario::Mark::{Assumed, Stated};
use sandtable_scenario::{Choice, Form, Matrix, Measure, Outcome, Side, Tone};
use sandtable_words::Noun;
use sandtable_words::grammar::does;

use super::rules::{Clash, FACES, Melee, Ties};
use crate::poh::Poh;

pub(crate) fn plan(form: &mut Form) -> Plan {
    let names = [form.name(Side::A, "French battalion"), form.name(Side::B, "British battalion")];
    let stands = Side::BOTH.map(|side| {
        form.whole(&side.key("stands"), [5, 4][side], 1..=10)
            .label("Stands")
            .help("Each stand raises the battalion’s chance to hit (POH), and multiplies its d10.")
            .mark(Stated)
            .read()
    });
    let markers = Side::BOTH.map(|side| {
        form.whole(&side.key("markers"), 0, 0..=20)
            .label("Casualty markers on it")
            .help("Each marker counts as one more stand for the enemy’s d10.")
            .mark(Stated)
            .read()
    });
    let in_cover = Side::BOTH.map(|side| {
        form.flag(&side.key("cover"), false)
            .label("In cover")
            .help("We take it that cover lowers the enemy’s POH in melee, as it does under fire.")
            .mark(Assumed)
            .read()
    });
    let melee = melee(form, "Strikes and ties");
    let (poh, strike) = (Poh::declare(form), melee.strikes > 0);

    let poh = Side::BOTH.map(|side| poh.of_battalion(stands[side], in_cover[side.other()]));
    for side in Side::BOTH.into_iter().filter(|_| strike) {
        form.derive(&side.key("poh"), "Chance to strike (POH)", Some(side), poh[side].into());
    }
    let [a, b] = Side::BOTH.map(|side| Outcome::win(side, &names[side]));
    let clash = Clash { melee, names: names.clone(), stands, poh, starting_markers: markers };
    Plan::solvable(clash, Noun::new("melee", "melees"))
        .outcomes([a, b, Outcome::new("tie", "A tie", Tone::Level).lead("It is a tie in")])
        .measures([matrix(&names, strike)])
        .script(include_str!("script.rules"))
}

/// All but the first of its values go in the part of the form called `fold`.
pub(crate) fn melee(form: &mut Form, fold: &str) -> Melee {
    let strike = form
        .flag("strike", true)
        .label("Strike before the d10s")
        .help("Each side rolls against its POH, and a hit puts a marker on the other.")
        .mark(Stated)
        .read();

    form.fold(fold);
    let strikes = form
        .whole("strikes", 1, 1..=5)
        .label("Strikes for each side")
        .help("The article does not say how many times a side rolls.")
        .mark(Assumed)
        .read();
    let ways = [
        (Ties::Stand, Choice::new("stand", "Nobody wins")),
        (Ties::Coin, Choice::new("coin", "Toss a coin")),
        (Ties::Reroll, Choice::new("reroll", "Roll the d10s again")),
    ];
    let ties = form
        .choice("ties", Ties::Stand, ways)
        .label("Level scores")
        .help("The article says only that the higher score wins.")
        .mark(Assumed)
        .read();
    Melee { strikes: if strike { strikes } else { 0 }, ties }
}

fn matrix(names: &[String; 2], strike: bool) -> Measure {
    let [row_lead, column_lead] = names.each_ref().map(|name| does(name, "rolls"));
    let matrix = Matrix { row_lead, rows: FACES, column_lead, columns: FACES };
    Measure::matrix("rolls", "Who wins on each pair of d10s", matrix).note(if strike {
        "Every square is as likely as the next. One is split where the strikes or a tie decide it."
    } else {
        "Every square is as likely as the next."
    })
}
