//! Everything that is worked out without dice and is not worth an instruction of its own.

use sandtable_language::limits::times;
use sandtable_language::operations::Builtin;
use sandtable_language::operations::is_among;
use sandtable_language::syntax::Operator;
use sandtable_language::word::{Tag, Word, place};
use sandtable_scenario::Measure;
use sandtable_words::{grouped, several};

use crate::heap::check_length;
use crate::numbers::{floor, is_whole, root, whole};
use crate::{Heap, Worked, calculate, copies, fraction, pools, ratio};

pub(crate) fn place_in(items: &[Word], place: Word, wraps: bool) -> Worked<usize> {
    let length = items.len() as Word;
    match if wraps { place + length } else { place } {
        at @ 0.. if at < length => Ok(at as usize),
        _ if length == 0 => Err("an item is taken from an empty list".to_owned()),
        _ if place < 0 && !wraps => Err(off_the_left(place)),
        _ => Err(format!(
            "item [{place}] is asked for, but the list runs from [0] to [{}]",
            length - 1
        )),
    }
}

fn off_the_left(place: Word) -> String {
    format!(
        "a place in a list works out as {place}. Only a written number may count from the end: use max(0, ...) to stop at the first item"
    )
}

fn is_true(heap: &Heap, word: Word) -> bool {
    match Tag::of(word) {
        Some(Tag::List) => !heap.get(word).is_empty(),
        _ => word != 0 && word != Tag::Text.at(0),
    }
}

/// The places of the items that equal `item`.
fn places(heap: &mut Heap, list: Word, item: Word) -> Worked<impl Iterator<Item = usize>> {
    heap.weigh(list)?;
    let (heap, items) = (&*heap, heap.get(list).iter().enumerate());
    Ok(items.filter(move |(_, other)| heap.order(**other, item).is_eq()).map(|(at, _)| at))
}

fn find(heap: &mut Heap, list: Word, item: Word, missing: &str) -> Worked<usize> {
    places(heap, list, item)?.next().ok_or_else(|| missing.to_owned())
}

fn repeated(items: &[Word], count: Word) -> Worked<Vec<Word>> {
    let length = check_length(items.len() as i128 * i128::from(count))?;
    Ok(items.iter().copied().cycle().take(length).collect())
}

/// The list of a table's values, and the place in it for a key.
fn entry(heap: &mut Heap, table: Word, key: Word) -> Worked<(Word, usize)> {
    let [keys, values] = [0, 1].map(|at| heap.get(table)[at]);
    let shown =
        || if is_whole(key) { grouped(key) } else { "the key that is looked up".to_owned() };
    let at = places(heap, keys, key)?.last();
    Ok((values, at.ok_or_else(|| format!("the table has no entry for {}", shown()))?))
}

fn slice(
    heap: &mut Heap,
    list: Word,
    ends: [Word; 2],
    wraps: [bool; 2],
    step: Word,
) -> Worked<Word> {
    let length = heap.get(list).len() as Word;
    let [from, to] = [0, 1].map(|side| match ends[side] {
        end if wraps[side] => Ok((end + length).max(0) as usize),
        end @ ..0 => Err(format!("an end of a slice works out as {end}. Only a written number may count from the end: for the last n items, write items[len(items) - n:]")),
        end => Ok(end.min(length) as usize),
    });
    let (from, step) = (from?, step.min(length.max(1)) as usize);
    let places = from..to?.max(from);
    if step == 1 {
        return Ok(heap.make_part(list, places));
    }
    let items = Vec::from_iter(heap.get(list)[places].iter().step_by(step).copied());
    Ok(heap.make(Tag::List, items))
}

/// The checker has seen to the number and the kinds of the operands.
pub fn apply(
    builtin: Builtin,
    heap: &mut Heap,
    operands: &[Word],
    texts: &[String],
) -> Worked<Word> {
    const ABSENT: &str = "the item that is looked for is not in the list";
    let [first, second, third] = [0, 1, 2].map(|at| operands.get(at).copied().unwrap_or_default());
    let made = |heap: &mut Heap, items: Vec<Word>| Ok(heap.make(Tag::List, items));
    match builtin {
        Builtin::List => check_length(operands.len() as i128)
            .map(|_| heap.make(Tag::List, operands.iter().copied())),
        Builtin::Range if third == 0 => Err("a range has a step of 0".to_owned()),
        Builtin::Range => {
            let length = check_length(-floor((first - second).into(), third.into()))?;
            Ok(heap.make(Tag::List, (0..length as Word).map(|nth| first + nth * third)))
        }
        Builtin::Join => {
            let items = [heap.get(first), heap.get(second)].concat();
            check_length(items.len() as i128)?;
            made(heap, items)
        }
        Builtin::Repeat if Tag::of(first).is_none() => {
            apply(builtin, heap, &[second, first], texts)
        }
        Builtin::Repeat => repeated(heap.get(first), second).and_then(|items| made(heap, items)),
        Builtin::Reversed => {
            let items = heap.get(first).iter().rev().copied().collect();
            made(heap, items)
        }
        Builtin::Sorted => {
            let list = heap.make_part(first, 0..heap.get(first).len());
            heap.sort(list, second != 0).map(|()| list)
        }
        Builtin::Slice { wraps } => slice(heap, first, [second, third], wraps, operands[3]),
        Builtin::Highest | Builtin::Lowest => pools::keep(builtin, heap, first, second),
        Builtin::Groups => pools::groups(heap, first),
        Builtin::Straight => pools::straight(heap, first),
        Builtin::Without => pools::without(heap, first, second),
        Builtin::Zip => Ok(pools::zip(heap, operands)),
        Builtin::Length => Ok(heap.get(first).len() as Word),
        Builtin::Index { wraps } => {
            place_in(heap.get(first), second, wraps).map(|at| heap.get(first)[at])
        }
        Builtin::LookUp => entry(heap, first, second).map(|(values, at)| heap.get(values)[at]),
        Builtin::SetEntry => {
            let (values, at) = entry(heap, first, second)?;
            heap.get_mut(values)[at] = third;
            Ok(0)
        }
        Builtin::Unpack => match heap.get(first).len() {
            length if length as Word == second => Ok(first),
            length => Err(format!(
                "{second} names are set from a list of {}",
                several(length as u32, "item")
            )),
        },
        Builtin::IsIn => Ok(places(heap, second, first)?.next().is_some().into()),
        Builtin::IsAmong => {
            let [item, items] = [first, second].map(|text| &texts[place(text)]);
            heap.work += items.len() as i64;
            Ok(is_among(item, items).into())
        }
        Builtin::Count => Ok(places(heap, first, second)?.count() as Word),
        Builtin::Find => find(heap, first, second, ABSENT).map(|at| at as Word),
        Builtin::Sum | Builtin::Any | Builtin::All | Builtin::Least | Builtin::Greatest => {
            over_items(builtin, heap, first)
        }
        Builtin::SetItem { wraps } => {
            let at = place_in(heap.get(first), second, wraps)?;
            heap.get_mut(first)[at] = third;
            Ok(0)
        }
        Builtin::Append | Builtin::Collect => heap.push(first, second).map(|()| 0),
        Builtin::Extend => (0..heap.get(second).len())
            .try_for_each(|at| heap.push(first, heap.get(second)[at]))
            .map(|()| 0),
        Builtin::RepeatInPlace => {
            let items = repeated(heap.get(first), second)?;
            heap.replace(first, &items);
            Ok(0)
        }
        Builtin::Pop { wraps } => {
            place_in(heap.get(first), second, wraps).map(|at| heap.remove(first, at))
        }
        Builtin::Remove => find(heap, first, second, ABSENT).map(|at| heap.remove(first, at)),
        Builtin::Tidy => heap.sort(first, false).map(|()| 0),
        Builtin::IsTrue => Ok(is_true(heap, first).into()),
        Builtin::Order => heap.weigh(first).map(|()| heap.order(first, second) as Word),
        Builtin::Exactly(operator) => calculate(heap, operator, first, second),
        Builtin::Power if second < 0 => Err(format!(
            "a power works out as {second}. Only a written power may be below zero: divide instead"
        )),
        Builtin::Power => calculate(heap, Operator::Power, first, second),
        Builtin::Number => {
            let items = if Tag::of(first) == Some(Tag::List) { heap.get(first) } else { operands };
            let has_symbols = items.iter().any(|item| Tag::of(*item) == Some(Tag::Text));
            if has_symbols {
                Err("a symbol is used as a number. Test for it first, with `==` or `!=`".to_owned())
            } else {
                Ok(first)
            }
        }
        Builtin::Absolute
        | Builtin::Floor
        | Builtin::Ceiling
        | Builtin::Round
        | Builtin::Root
        | Builtin::Billionths => of_a_number(builtin, heap, first),
        Builtin::Times => times(first).map(Word::from),
        Builtin::Original => Ok(copies::original(heap, first)),
    }
}

fn over_items(builtin: Builtin, heap: &mut Heap, list: Word) -> Worked<Word> {
    heap.weigh(list)?;
    let mut items = heap.get(list).iter().copied();
    let best = match builtin {
        Builtin::Any => return Ok(items.any(|item| is_true(heap, item)).into()),
        Builtin::All => return Ok(items.all(|item| is_true(heap, item)).into()),
        Builtin::Sum if items.clone().all(is_whole) => return whole(items.map(i128::from).sum()),
        Builtin::Sum => {
            return Vec::from_iter(items)
                .into_iter()
                .try_fold(0, |sum, item| calculate(heap, Operator::Add, sum, item));
        }
        Builtin::Least => items.min_by(|a, b| heap.order(*a, *b)),
        _ => items.min_by(|a, b| heap.order(*b, *a)),
    };
    best.ok_or_else(|| "an empty list has no `min` or `max`".to_owned())
}

fn of_a_number(builtin: Builtin, heap: &mut Heap, number: Word) -> Worked<Word> {
    let (over, under) = ratio(heap, number);
    match builtin {
        Builtin::Absolute => fraction(heap, over.abs(), under),
        Builtin::Floor => whole(floor(over, under)),
        Builtin::Root => root(heap, (over, under)),
        Builtin::Billionths => {
            whole(floor(2 * over * i128::from(Measure::BILLIONTHS) + under, 2 * under)).map_err(
                |_| "a measure that is a fraction must stay within 9 million of zero".to_owned(),
            )
        }
        Builtin::Ceiling => whole(-floor(-over, under)),
        _ => whole(floor(2 * over + under, 2 * under)),
    }
}
