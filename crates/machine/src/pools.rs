//! What is read from a pool, where its dice are in plain sight.

use sandtable_language::operations::Builtin;
use sandtable_language::word::{Tag, Word};

use crate::{Heap, Worked};

fn highest_first(heap: &mut Heap, list: Word) -> Worked<Word> {
    let sorted = heap.make_part(list, 0..heap.get(list).len());
    heap.sort(sorted, true).map(|()| sorted)
}

pub(crate) fn keep(builtin: Builtin, heap: &mut Heap, count: Word, list: Word) -> Worked<Word> {
    if count < 0 {
        return Err(format!(
            "the number of items to keep is {count}. Use max(0, ...) to keep none instead"
        ));
    }
    let (length, sorted) = (heap.get(list).len(), highest_first(heap, list)?);
    let kept = count.min(length as Word) as usize;
    Ok(heap.make_part(
        sorted,
        if builtin == Builtin::Highest { 0..kept } else { length - kept..length },
    ))
}

pub(crate) fn groups(heap: &mut Heap, list: Word) -> Worked<Word> {
    let sorted = highest_first(heap, list)?;
    let runs = heap.get(sorted).chunk_by(|a, b| heap.order(*a, *b).is_eq());
    let runs = Vec::from_iter(runs.map(|same| [same.len() as Word, same[0]]));
    let groups = Vec::from_iter(runs.into_iter().map(|group| heap.make(Tag::List, group)));
    let groups = heap.make(Tag::List, groups);
    heap.sort(groups, true).map(|()| groups)
}

pub(crate) fn straight(heap: &mut Heap, list: Word) -> Worked<Word> {
    let sorted = highest_first(heap, list)?;
    let runs = heap.get(sorted).chunk_by(|higher, lower| higher - lower <= 1);
    Ok(runs.map(|run| run[0] - run[run.len() - 1] + 1).max().unwrap_or(0))
}

pub(crate) fn without(heap: &mut Heap, list: Word, other: Word) -> Worked<Word> {
    let left = heap.make_part(list, 0..heap.get(list).len());
    for at in 0..heap.get(other).len() {
        heap.weigh(left)?;
        let taken = heap.get(other)[at];
        if let Some(place) = heap.get(left).iter().position(|it| heap.order(*it, taken).is_eq()) {
            heap.remove(left, place);
        }
    }
    Ok(left)
}

pub(crate) fn zip(heap: &mut Heap, lists: &[Word]) -> Word {
    let length = lists.iter().map(|list| heap.get(*list).len()).min().unwrap_or(0);
    let row = |at: usize| {
        let items = smallvec::SmallVec::<[Word; 8]>::from_iter(
            lists.iter().map(|list| heap.get(*list)[at]),
        );
        heap.make(Tag::List, items)
    };
    let rows = Vec::from_iter((0..length).map(row));
    heap.make(Tag::List, rows)
}
