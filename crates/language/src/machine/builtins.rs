//! Everything that is worked out without dice and is not worth an instruction of its own.

use sandtable_words::{grouped, several};

use super::heap::check_length;
use super::numbers::{floor, is_whole, whole};
use super::{Heap, Worked, calculate, copies, fraction, ratio, times};
use crate::operations::Builtin;
use crate::syntax::Operator;
use crate::word::{Tag, Word};

pub(super) fn place_in(items: &[Word], place: Word, wraps: bool) -> Worked<usize> {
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

fn slice(items: &[Word], ends: [Word; 2], wraps: [bool; 2], step: Word) -> Worked<Vec<Word>> {
    let length = items.len() as Word;
    let [from, to] = [0, 1].map(|side| match ends[side] {
        end if wraps[side] => Ok((end + length).max(0) as usize),
        end @ ..0 => Err(format!("an end of a slice works out as {end}. Only a written number may count from the end: for the last n items, write items[len(items) - n:]")),
        end => Ok(end.min(length) as usize),
    });
    let step = step.min(length.max(1)) as usize;
    Ok(items.get(from?..to?).unwrap_or_default().iter().step_by(step).copied().collect())
}

impl Builtin {
    /// The checker has seen to the number and the kinds of the operands.
    pub(crate) fn apply(self, heap: &mut Heap, operands: &[Word]) -> Worked<Word> {
        const ABSENT: &str = "the item that is looked for is not in the list";
        let [first, second, third] =
            [0, 1, 2].map(|at| operands.get(at).copied().unwrap_or_default());
        let made = |heap: &mut Heap, items: Vec<Word>| Ok(heap.make(Tag::List, items));
        match self {
            Self::List => check_length(operands.len() as i128)
                .map(|_| heap.make(Tag::List, operands.iter().copied())),
            Self::Range if third == 0 => Err("a range has a step of 0".to_owned()),
            Self::Range => {
                let length = check_length(-floor((first - second).into(), third.into()))?;
                Ok(heap.make(Tag::List, (0..length as Word).map(|nth| first + nth * third)))
            }
            Self::Join => {
                let items = [heap.get(first), heap.get(second)].concat();
                check_length(items.len() as i128)?;
                made(heap, items)
            }
            Self::Repeat if Tag::of(first).is_none() => self.apply(heap, &[second, first]),
            Self::Repeat => repeated(heap.get(first), second).and_then(|items| made(heap, items)),
            Self::Reversed => {
                let items = heap.get(first).iter().rev().copied().collect();
                made(heap, items)
            }
            Self::Sorted => {
                let items = heap.get(first).to_vec();
                let list = made(heap, items)?;
                heap.sort(list, second != 0).map(|()| list)
            }
            Self::Slice { wraps } => slice(heap.get(first), [second, third], wraps, operands[3])
                .and_then(|items| made(heap, items)),
            Self::Length => Ok(heap.get(first).len() as Word),
            Self::Index { wraps } => {
                place_in(heap.get(first), second, wraps).map(|at| heap.get(first)[at])
            }
            Self::LookUp => {
                let [keys, values] = [0, 1].map(|at| heap.get(first)[at]);
                let key = || {
                    if is_whole(second) {
                        grouped(second)
                    } else {
                        "the key that is looked up".to_owned()
                    }
                };
                let at = places(heap, keys, second)?.last();
                at.map(|at| heap.get(values)[at])
                    .ok_or_else(|| format!("the table has no entry for {}", key()))
            }
            Self::Unpack => match heap.get(first).len() {
                length if length as Word == second => Ok(first),
                length => Err(format!(
                    "{second} names are set from a list of {}",
                    several(length as u32, "item")
                )),
            },
            Self::IsIn => Ok(places(heap, second, first)?.next().is_some().into()),
            Self::Count => Ok(places(heap, first, second)?.count() as Word),
            Self::Find => find(heap, first, second, ABSENT).map(|at| at as Word),
            Self::Sum | Self::Any | Self::All | Self::Least | Self::Greatest => {
                self.over_items(heap, first)
            }
            Self::SetItem { wraps } => {
                let at = place_in(heap.get(first), second, wraps)?;
                heap.get_mut(first)[at] = third;
                Ok(0)
            }
            Self::Append | Self::Collect => heap.push(first, second).map(|()| 0),
            Self::Extend => (0..heap.get(second).len())
                .try_for_each(|at| heap.push(first, heap.get(second)[at]))
                .map(|()| 0),
            Self::RepeatInPlace => {
                let items = repeated(heap.get(first), second)?;
                heap.clear(first);
                items.into_iter().try_for_each(|item| heap.push(first, item)).map(|()| 0)
            }
            Self::Pop { wraps } => {
                place_in(heap.get(first), second, wraps).map(|at| heap.remove(first, at))
            }
            Self::Remove => find(heap, first, second, ABSENT).map(|at| heap.remove(first, at)),
            Self::Tidy => heap.sort(first, false).map(|()| 0),
            Self::IsTrue => Ok(is_true(heap, first).into()),
            Self::Order => heap.weigh(first).map(|()| heap.order(first, second) as Word),
            Self::Exactly(operator) => calculate(heap, operator, first, second),
            Self::Absolute | Self::Floor | Self::Ceiling | Self::Round => {
                self.of_a_number(heap, first)
            }
            Self::Times => times(first).map(Word::from),
            Self::Original => Ok(copies::original(heap, first)),
        }
    }

    fn over_items(self, heap: &mut Heap, list: Word) -> Worked<Word> {
        heap.weigh(list)?;
        let mut items = heap.get(list).iter().copied();
        let best = match self {
            Self::Any => return Ok(items.any(|item| is_true(heap, item)).into()),
            Self::All => return Ok(items.all(|item| is_true(heap, item)).into()),
            Self::Sum if items.clone().all(is_whole) => return whole(items.map(i128::from).sum()),
            Self::Sum => {
                return Vec::from_iter(items)
                    .into_iter()
                    .try_fold(0, |sum, item| calculate(heap, Operator::Add, sum, item));
            }
            Self::Least => items.min_by(|a, b| heap.order(*a, *b)),
            _ => items.min_by(|a, b| heap.order(*b, *a)),
        };
        best.ok_or_else(|| "an empty list has no `min` or `max`".to_owned())
    }

    fn of_a_number(self, heap: &mut Heap, number: Word) -> Worked<Word> {
        let (over, under) = ratio(heap, number);
        match self {
            Self::Absolute => fraction(heap, over.abs(), under),
            Self::Floor => whole(floor(over, under)),
            Self::Ceiling => whole(-floor(-over, under)),
            _ => whole(floor(2 * over + under, 2 * under)),
        }
    }
}
