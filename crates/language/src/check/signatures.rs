//! The built-in functions, and how many values a call may have.

use std::ops::RangeInclusive;

use sandtable_words::several;

use crate::mistake::{Done, Reach};
use crate::syntax::{Expr, Name};

pub(super) const FUNCTIONS: [(&str, RangeInclusive<usize>, &str); 33] = [
    ("d", 1..=1, "d(sides)"),
    ("roll", 2..=2, "roll(n, sides)"),
    ("pool", 2..=2, "pool(6, 4d6kh3)"),
    ("highest", 2..=2, "highest(3, roll(4, 6))"),
    ("lowest", 2..=2, "lowest(1, roll(2, 20))"),
    ("groups", 1..=1, "groups(roll(5, 6))"),
    ("straight", 1..=1, "straight(roll(5, 6))"),
    ("without", 2..=2, "without(mine, theirs)"),
    ("explode", 1..=1, "explode(d10)"),
    ("reroll", 2..=2, "reroll(d6, [1, 2])"),
    ("count", 2..=2, "count(10, d6 >= 4)"),
    ("total", 2..=2, "total(n, d6)"),
    ("chance", 1..=1, "chance(percent)"),
    ("pick", 1..=1, "pick([1, 2, 2, 3])"),
    ("draw", 1..=1, "draw(deck)"),
    ("choose", 1..=3, "choose(red, [\"fire\", \"wait\"], \"Give fire?\")"),
    ("copies", 2..=2, "copies(unit, n)"),
    ("min", 1..=usize::MAX, "min(a, b)"),
    ("max", 1..=usize::MAX, "max(a, b)"),
    ("abs", 1..=1, "abs(x)"),
    ("floor", 1..=1, "floor(x / 2)"),
    ("ceil", 1..=1, "ceil(x / 2)"),
    ("round", 1..=1, "round(x / 2)"),
    ("sum", 1..=1, "sum(items)"),
    ("any", 1..=1, "any(x > 3 for x in items)"),
    ("all", 1..=1, "all(x > 3 for x in items)"),
    ("len", 1..=1, "len(items)"),
    ("sorted", 1..=2, "sorted(items, reverse=True)"),
    ("range", 1..=3, "range(n)"),
    ("zip", 2..=8, "zip(mine, theirs)"),
    ("enumerate", 1..=2, "enumerate(items)"),
    ("reversed", 1..=1, "reversed(items)"),
    ("sqrt", 1..=1, "sqrt(x)"),
];

pub const NAMES: [&str; FUNCTIONS.len()] = {
    let (mut names, mut at) = ([""; FUNCTIONS.len()], 0);
    while at < names.len() {
        names[at] = FUNCTIONS[at].0;
        at += 1;
    }
    names
};

pub(super) fn check_count(
    name: &Name,
    arguments: &[Expr],
    counts: RangeInclusive<usize>,
    usage: &str,
) -> Done<()> {
    if counts.contains(&arguments.len()) {
        return Ok(());
    }
    let (bound, limit) = match counts.into_inner() {
        (least, most) if least == most => ("", least),
        (least, _) if arguments.len() < least => ("at least ", least),
        (_, most) => ("at most ", most),
    };
    Err(name
        .at
        .mistake(format!(
            "`{}` takes {bound}{}, but is given {}.",
            name.text,
            several(limit as u32, "value"),
            arguments.len()
        ))
        .hint(format!("Write `{usage}`."))
        .reaching(Reach::Itself))
}
