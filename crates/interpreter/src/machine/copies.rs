//! How a copy of a unit is laid out on the heap.

use sandtable_language::word::{Tag, Word};

use super::Heap;

/// A copy holds its original, its number, and then its own fields.
const ORIGINAL: usize = 0;
pub(super) const NUMBER: usize = 1;
pub(super) const FIELDS: usize = 2;

pub(super) fn original(heap: &Heap, unit: Word) -> Word {
    if Tag::of(unit) == Some(Tag::Copy) { heap.get(unit)[ORIGINAL] } else { unit }
}
