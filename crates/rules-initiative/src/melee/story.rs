//! Melee in words.

use sandtable_report::Event;
use sandtable_scenario::Side;
use sandtable_words::grammar::{agreed, does};
use sandtable_words::several;

use super::fighter::Fighter;

pub(super) fn strike(both: &[Fighter; 2], side: Side, hits: u32, markers: u32) -> Event {
    let (Fighter { name, poh, .. }, enemy) = (&both[side], &both[side.other()].name);
    let result = match hits {
        0 => "misses.".to_owned(),
        _ => format!(
            "scores {}. {} {}.",
            several(hits, "hit"),
            does(enemy, "now has"),
            several(markers, "marker")
        ),
    };
    let (strikes, result) = (does(name, "strikes"), agreed(name, &result));
    Event::new("strike", format!("{strikes}, needing {poh} or less, and {result}"))
        .by(both[side].side)
        .fact("hits", hits)
}

pub(super) fn score(fighter: &Fighter, roll: u32, markers: u32, score: u32) -> Event {
    let stands = several(fighter.stands, "stand");
    let times = match markers {
        0 => stands,
        _ => format!("({stands} + {})", several(markers, "enemy marker")),
    };
    let text = format!("{} {roll} × {times} = {score}.", does(fighter.name, "scores"));
    Event::new("score", text).by(fighter.side).fact("score", score)
}

pub(super) fn won(winner: &Fighter, high: u32, low: u32) -> Event {
    let wins = does(winner.name, "wins");
    let text = if high == low {
        format!("It is {high} each, and {wins} the toss.")
    } else {
        format!("{wins}, by {high} to {low}.")
    };
    Event::new("melee", text).by(winner.side)
}

pub(super) fn tie(score: u32, rolls_again: bool) -> Event {
    let result = if rolls_again { "so both roll again" } else { "and both stand" };
    Event::new("tie", format!("It is {score} each, {result}."))
}
