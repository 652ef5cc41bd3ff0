//! A script's values in words.

use sandtable_engine::Situation;
use sandtable_language::word::{Tag, Word, place};
use sandtable_machine::{Machine, Offer, Program, ratio};
use sandtable_words::grouped;

/// The most of a line or a value that one event shows.
pub(super) const MAX_CHARS: usize = 200;

pub(super) fn shortened(text: &str) -> String {
    text.char_indices()
        .nth(MAX_CHARS)
        .map_or_else(|| text.to_owned(), |(at, _)| format!("{}…", &text[..at]))
}

pub(super) fn show(program: &Program, machine: &Machine, word: Word, into: &mut String) {
    match Tag::of(word) {
        _ if into.len() > 4 * MAX_CHARS => {}
        None => *into += &grouped(word),
        Some(Tag::Text) => *into += &program.script.checked.texts[place(word)],
        Some(Tag::Unit | Tag::Copy) => *into += &machine.unit_label(program, word),
        Some(Tag::Fraction) => {
            let (over, under) = ratio(&machine.heap, word);
            *into += &if 10_000 % under == 0 {
                (over as f64 / under as f64).to_string()
            } else {
                format!("{over}/{under}")
            };
        }
        Some(Tag::List) => {
            into.push('[');
            for (nth, item) in machine.heap.get(word).iter().take(MAX_CHARS).enumerate() {
                *into += if nth > 0 { ", " } else { "" };
                show(program, machine, *item, into);
            }
            into.push(']');
        }
    }
}

/// `is_truth` says that it is `True` or `False`.
pub(super) fn shown(program: &Program, machine: &Machine, word: Word, is_truth: bool) -> String {
    if is_truth {
        return if word == 0 { "False" } else { "True" }.to_owned();
    }
    let mut text = String::new();
    show(program, machine, word, &mut text);
    shortened(&text)
}

pub(super) fn situation<'a>(
    program: &Program,
    machine: &Machine,
    offer: &'a Offer,
) -> Situation<'a> {
    let options =
        machine.options(offer).iter().map(|it| shown(program, machine, *it, offer.are_truths));
    let numbers = offer.numbers.iter().filter_map(|(name, register, figure)| {
        Some((name.as_str(), machine.figure(machine.get(*register), *figure)?))
    });
    let switches =
        offer.variables.iter().filter(|(.., is_truth)| *is_truth).map(|(name, ..)| name.as_str());
    Situation {
        label: &offer.label,
        options: options.collect(),
        numbers: numbers.collect(),
        switches: switches.collect(),
    }
}

/// "pot = 12, red.score = 30".
pub(super) fn position(program: &Program, machine: &Machine, offer: &Offer) -> String {
    let known = offer
        .variables
        .iter()
        .filter(|(_, register, _)| machine.get(*register) != sandtable_language::word::UNSET);
    let each = known.map(|(name, register, is_truth)| {
        format!("{name} = {}", shown(program, machine, machine.get(*register), *is_truth))
    });
    Vec::from_iter(each).join(", ")
}
