//! Lists, copies of units and fractions. Nothing is freed within a trial, whose steps bound its size.

use std::cmp::Ordering;
use std::ops::Range;

use sandtable_language::limits::{MAX_ITEMS, MAX_STEPS};
use sandtable_language::word::{Tag, Word, place};
use sandtable_words::grouped;

use crate::Worked;

#[derive(Clone, Copy, Hash)]
struct Extent {
    start: u32,
    length: u32,
    room: u32,
}

#[derive(Clone, Default, Hash)]
pub struct Heap {
    extents: Vec<Extent>,
    items: Vec<Word>,
    /// Steps that the machine has not counted yet.
    pub work: i64,
}

/// How full a heap is.
#[derive(Clone, Copy)]
pub struct Mark(usize, usize);

pub(crate) fn check_length(length: i128) -> Worked<usize> {
    match length {
        ..=0 => Ok(0),
        _ if length <= MAX_ITEMS as i128 => Ok(length as usize),
        _ => Err(too_long()),
    }
}

pub fn too_long() -> String {
    format!("a list would have more than {} items", grouped(MAX_ITEMS as i64))
}

impl Heap {
    pub fn mark(&self) -> Mark {
        Mark(self.extents.len(), self.items.len())
    }

    /// Forgets all that was made since. No older list may have grown.
    #[inline]
    pub fn release(&mut self, Mark(extents, items): Mark) {
        self.extents.truncate(extents);
        self.items.truncate(items);
    }

    /// Becomes another, with no allocation.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.extents.clone_from(&other.extents);
        self.items.clone_from(&other.items);
    }

    pub fn words(&self) -> usize {
        self.items.len() + 2 * self.extents.len()
    }

    /// How many things it holds.
    pub(crate) fn len(&self) -> usize {
        self.extents.len()
    }

    pub fn make(&mut self, tag: Tag, items: impl IntoIterator<Item = Word>) -> Word {
        let start = self.items.len();
        self.items.extend(items);
        self.close(tag, start)
    }

    /// A new list of some items of another.
    pub(crate) fn make_part(&mut self, list: Word, places: Range<usize>) -> Word {
        let (from, start) = (self.extents[place(list)].start as usize, self.items.len());
        self.items.extend_from_within(from + places.start..from + places.end);
        self.close(Tag::List, start)
    }

    #[inline]
    pub(crate) fn make_from_runs(
        &mut self,
        length: usize,
        runs: &mut impl Iterator<Item = (Word, usize)>,
    ) {
        let start = self.items.len();
        while self.items.len() < start + length
            && let Some((item, times)) = runs.next()
        {
            if times == 1 {
                self.items.push(item)
            } else {
                self.items.resize(self.items.len() + times, item)
            }
        }
        self.close(Tag::List, start);
    }

    /// A new list of those items of another that pass a test.
    #[inline]
    pub(crate) fn make_selection(
        &mut self,
        list: Word,
        mut passes: impl FnMut(&Self, Word) -> bool,
    ) -> Word {
        let (Extent { start: from, length, .. }, start) =
            (self.extents[place(list)], self.items.len());
        self.items.extend_from_within(from as usize..(from + length) as usize);
        let mut end = start;
        // Every item is written, so that there is no branch for the processor to guess.
        for at in start..self.items.len() {
            let item = self.items[at];
            self.items[end] = item;
            end += usize::from(passes(self, item));
        }
        self.items.truncate(end);
        self.work += i64::from(length);
        self.close(Tag::List, start)
    }

    /// Gives a list other items, wherever it is held.
    pub fn replace(&mut self, list: Word, items: &[Word]) {
        self.make(Tag::List, items.iter().copied());
        self.extents.swap_remove(place(list));
    }

    /// Makes a thing of the items from `start` on.
    #[inline]
    fn close(&mut self, tag: Tag, start: usize) -> Word {
        let length = (self.items.len() - start) as u32;
        self.extents.push(Extent { start: start as u32, length, room: length });
        self.work += i64::from(length) + 2;
        tag.at(self.extents.len() - 1)
    }

    /// A list of plain numbers, highest first.
    #[inline]
    pub fn make_hand(&mut self, faces: &mut [Word]) -> Word {
        faces.sort_unstable();
        self.work += faces.len() as i64 * i64::from(faces.len().max(1).ilog2() + 1);
        self.make(Tag::List, faces.iter().rev().copied())
    }

    #[inline]
    pub fn get(&self, word: Word) -> &[Word] {
        let Extent { start, length, .. } = self.extents[place(word)];
        &self.items[start as usize..][..length as usize]
    }

    #[inline]
    pub fn get_mut(&mut self, word: Word) -> &mut [Word] {
        let Extent { start, length, .. } = self.extents[place(word)];
        &mut self.items[start as usize..][..length as usize]
    }

    /// False if the list must be moved first, or is full.
    #[inline(always)]
    pub(crate) fn push_in_place(&mut self, list: Word, item: Word) -> bool {
        let extent = &mut self.extents[place(list)];
        let has_room = extent.length < extent.room.min(MAX_ITEMS as u32);
        if has_room {
            self.items[(extent.start + extent.length) as usize] = item;
            extent.length += 1;
        }
        has_room
    }

    pub fn push(&mut self, list: Word, item: Word) -> Worked<()> {
        let extent = &mut self.extents[place(list)];
        let (start, length) = (extent.start as usize, extent.length as usize);
        check_length(length as i128 + 1)?;
        if extent.length == extent.room {
            (extent.start, extent.room) = (self.items.len() as u32, 2 * extent.room + 4);
            self.items.extend_from_within(start..start + length);
            self.items.resize((extent.start + extent.room) as usize, 0);
            self.work += i64::from(extent.room);
        }
        self.items[extent.start as usize + length] = item;
        extent.length += 1;
        self.work += 1;
        Ok(())
    }

    pub fn remove(&mut self, list: Word, at: usize) -> Word {
        let items = self.get_mut(list);
        let (item, moved) = (items[at], items.len() - at);
        items.copy_within(at + 1.., at);
        self.extents[place(list)].length -= 1;
        self.work += moved as i64 / 16;
        item
    }

    /// Counts the work of looking at a value all through, before that is done.
    pub fn weigh(&mut self, word: Word) -> Worked<()> {
        if Tag::of(word) != Some(Tag::List) {
            return Ok(());
        }
        let length = self.get(word).len();
        self.work += length as i64;
        self.check_work()?;
        (0..length).try_for_each(|at| self.weigh(self.get(word)[at]))
    }

    pub(crate) fn check_work(&self) -> Worked<()> {
        if self.work > MAX_STEPS {
            Err("the lists are too large to go through".to_owned())
        } else {
            Ok(())
        }
    }

    /// Numbers by size, texts by the alphabet, lists item by item. Units have no order but equality.
    pub fn order(&self, first: Word, second: Word) -> Ordering {
        match (Tag::of(first), Tag::of(second)) {
            (Some(Tag::List), Some(Tag::List)) => {
                let [ours, theirs] = [first, second].map(|list| self.get(list));
                let mut orders =
                    ours.iter().zip(theirs).map(|(ours, theirs)| self.order(*ours, *theirs));
                orders.find(|order| order.is_ne()).unwrap_or(ours.len().cmp(&theirs.len()))
            }
            (Some(Tag::Fraction), None | Some(Tag::Fraction)) | (None, Some(Tag::Fraction)) => {
                let [(a, b), (c, d)] = [first, second].map(|number| ratio(self, number));
                (a * d).cmp(&(c * b))
            }
            _ => first.cmp(&second),
        }
    }

    pub fn sort(&mut self, list: Word, is_reversed: bool) -> Worked<()> {
        self.weigh(list)?;
        let items = self.get(list);
        self.work += items.len() as i64 * i64::from(items.len().max(1).ilog2());
        let items = self.get_mut(list);
        if items.iter().all(|item| !Tag::of(*item).is_some_and(Tag::is_on_heap)) {
            items.sort_unstable();
            if is_reversed {
                items.reverse();
            }
            return Ok(());
        }
        let mut sorted = items.to_vec();
        sorted.sort_by(|a, b| if is_reversed { self.order(*b, *a) } else { self.order(*a, *b) });
        self.get_mut(list).copy_from_slice(&sorted);
        Ok(())
    }
}

/// What is above and below the line. The second is positive.
pub fn ratio(heap: &Heap, number: Word) -> (i128, i128) {
    match Tag::of(number) {
        Some(_) => (heap.get(number)[0].into(), heap.get(number)[1].into()),
        None => (number.into(), 1),
    }
}
