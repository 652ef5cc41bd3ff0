//! A machine's live values as bytes, equal whenever the rest of the trial has the same chances.

use sandtable_language::word::{Tag, Word, place};
use smallvec::SmallVec;

use crate::{Machine, Program, Register, copies};

/// Up to here a search for a thing already written is quicker than a map.
const FEW_THINGS: usize = 16;

#[derive(Default, PartialEq, Eq, Hash)]
pub struct Snapshot(pub SmallVec<[u8; 16]>);

/// `SmallVec` itself clones a byte at a time.
impl Clone for Snapshot {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Snapshot {
    /// Seven bits to a byte, with a tag in the lowest three, so that small values take one or two.
    #[inline]
    fn write(&mut self, word: Word) {
        let mut bits = match Tag::of(word) {
            Some(tag) => (place(word) as u64) << 3 | tag as u64,
            None if word == sandtable_language::word::UNSET => 6,
            None if word < 0 => word.unsigned_abs() << 3 | 7,
            None => (word as u64) << 3,
        };
        while bits >= 0x80 {
            self.0.push(bits as u8 | 0x80);
            bits >>= 7;
        }
        self.0.push(bits as u8);
    }

    #[inline]
    fn words(&self) -> impl Iterator<Item = Word> {
        let mut bytes = self.0.iter();
        std::iter::from_fn(move || {
            let (mut bits, mut shift) = (0, 0);
            loop {
                let byte = *bytes.next()?;
                bits |= u64::from(byte & 0x7f) << shift;
                shift += 7;
                if byte < 0x80 {
                    break;
                }
            }
            let size = (bits >> 3) as Word;
            Some(match bits & 7 {
                0 => size,
                6 => sandtable_language::word::UNSET,
                7 => -size,
                tag => [Tag::Text, Tag::Unit, Tag::List, Tag::Copy, Tag::Fraction]
                    [tag as usize - 1]
                    .at(size as usize),
            })
        })
    }

    /// The op that it was taken at. `None` for the start of a trial.
    pub fn at(&self) -> Option<usize> {
        self.words().next().map(|at| at as usize)
    }
}

/// Numbers the things on the heap in the order in which they are met, wherever they lie.
struct Writer {
    snapshot: Snapshot,
    constants: usize,
    met: SmallVec<[Word; FEW_THINGS]>,
    later: rustc_hash::FxHashMap<Word, usize>,
}

impl Writer {
    #[inline]
    fn write(&mut self, word: Word) {
        let Some(tag) =
            Tag::of(word).filter(|tag| tag.is_on_heap() && place(word) >= self.constants)
        else {
            return self.snapshot.write(word);
        };
        let (early, next) =
            (self.met.iter().take(FEW_THINGS).position(|met| *met == word), self.met.len());
        let nth = early.unwrap_or_else(|| {
            if next < FEW_THINGS { next } else { *self.later.entry(word).or_insert(next) }
        });
        if nth == next {
            self.met.push(word);
        }
        self.snapshot.write(tag.at(self.constants + nth));
    }
}

impl Machine {
    /// At the stop just reached.
    pub fn snapshot(&self, program: &Program, registers: &[Register]) -> Snapshot {
        let (snapshot, met, later) = Default::default();
        let mut writer = Writer { snapshot, constants: program.heap.len(), met, later };
        writer.write(self.at as Word - 1);
        registers.iter().for_each(|register| writer.write(self.get(*register)));
        let mut next = 0;
        while let Some(&thing) = writer.met.get(next) {
            let (items, is_copy) = (self.heap.get(thing), Tag::of(thing) == Some(Tag::Copy));
            writer.write(items.len() as Word);
            for (at, item) in items.iter().enumerate() {
                // Only the replay tells one copy from another by its number.
                writer.write(if is_copy && at == copies::NUMBER { 0 } else { *item });
            }
            next += 1;
        }
        writer.snapshot
    }

    /// Leaves `at` on the stop.
    pub fn restore(&mut self, program: &Program, snapshot: &Snapshot) {
        self.heap.release(program.heap.mark());
        let mut words = snapshot.words();
        let Some(at) = words.next().map(|at| at as usize) else {
            self.registers.copy_from_slice(&program.registers);
            return self.go_to(0);
        };
        for (register, word) in program.live_at(at).iter().zip(words.by_ref()) {
            self.set(*register, word);
        }
        while let Some(length) = words.next() {
            self.heap.make(Tag::List, words.by_ref().take(length as usize));
        }
        self.go_to(at);
    }
}
