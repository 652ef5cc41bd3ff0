//! How a copy of a unit is laid out on the heap.

use sandtable_language::word::{Tag, Word};

use crate::Heap;

/// A copy holds its original, its number, and then its own fields.
const ORIGINAL: usize = 0;
pub(crate) const NUMBER: usize = 1;
pub(crate) const FIELDS: usize = 2;

#[inline(always)]
pub(crate) fn original(heap: &Heap, unit: Word) -> Word {
    if Tag::of(unit) == Some(Tag::Copy) { heap.get(unit)[ORIGINAL] } else { unit }
}
