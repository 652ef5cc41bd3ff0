//! A machine's live values as bytes, equal whenever the rest of the trial has the same chances.

use sandtable_language::word::{Tag, Word, place};
use smallvec::SmallVec;

use crate::{Machine, Program, Register, copies};

/// Up to here a search for a thing already written is quicker than a map.
const FEW_THINGS: usize = 16;
/// The tag of `UNSET`, which with a number above it repeats the last word that many times.
const REPEAT: u64 = 6;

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
    #[inline(always)]
    fn write(&mut self, word: Word) {
        if (0..16).contains(&word) {
            return self.0.push((word << 3) as u8);
        }
        self.write_bits(match Tag::of(word) {
            Some(tag) => (place(word) as u64) << 3 | tag as u64,
            None if word == sandtable_language::word::UNSET => REPEAT,
            None if word < 0 => word.unsigned_abs() << 3 | 7,
            None => (word as u64) << 3,
        });
    }

    #[inline]
    fn write_bits(&mut self, mut bits: u64) {
        while bits >= 0x80 {
            self.0.push(bits as u8 | 0x80);
            bits >>= 7;
        }
        self.0.push(bits as u8);
    }

    /// Each word with the number of times that it comes.
    #[inline]
    fn runs(&self) -> impl Iterator<Item = (Word, usize)> {
        let (mut bytes, mut last) = (self.0.iter(), 0);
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
            last = match bits & 7 {
                0 => size,
                REPEAT if size > 0 => return Some((last, size as usize)),
                REPEAT => sandtable_language::word::UNSET,
                7 => -size,
                tag => [Tag::Text, Tag::Unit, Tag::List, Tag::Copy, Tag::Fraction]
                    [tag as usize - 1]
                    .at(size as usize),
            };
            Some((last, 1))
        })
    }

    /// The op that it was taken at. `None` for the start of a trial.
    pub fn at(&self) -> Option<usize> {
        self.runs().next().map(|(at, _)| at as usize)
    }
}

/// Numbers the things on the heap in the order in which they are met, wherever they lie.
struct Writer<'a> {
    snapshot: &'a mut Snapshot,
    constants: usize,
    met: SmallVec<[Word; FEW_THINGS]>,
    later: rustc_hash::FxHashMap<Word, usize>,
}

impl Writer<'_> {
    #[inline(always)]
    fn write(&mut self, word: Word) {
        match Tag::of(word).filter(|tag| tag.is_on_heap() && place(word) >= self.constants) {
            Some(tag) => self.write_thing(tag, word),
            None => self.snapshot.write(word),
        }
    }

    fn write_thing(&mut self, tag: Tag, word: Word) {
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
        let mut snapshot = Snapshot::default();
        self.snapshot_into(program, registers, &mut snapshot);
        snapshot
    }

    /// The same, in the room of an older one.
    pub fn snapshot_into(
        &self,
        program: &Program,
        registers: &[Register],
        snapshot: &mut Snapshot,
    ) {
        snapshot.0.clear();
        let (met, later) = Default::default();
        let mut writer = Writer { snapshot, constants: program.heap.len(), met, later };
        writer.write(self.at as Word - 1);
        registers.iter().for_each(|register| writer.write(self.get(*register)));
        let mut next = 0;
        while let Some(&thing) = writer.met.get(next) {
            let (items, is_copy) = (self.heap.get(thing), Tag::of(thing) == Some(Tag::Copy));
            writer.write(items.len() as Word);
            if is_copy {
                // Only the replay tells one copy from another by its number.
                let each = items.iter().enumerate();
                each.for_each(|(at, item)| {
                    writer.write(if at == copies::NUMBER { 0 } else { *item })
                });
            } else {
                for same in items.chunk_by(PartialEq::eq) {
                    writer.write(same[0]);
                    if same.len() > 1 {
                        writer.snapshot.write_bits((same.len() as u64 - 1) << 3 | REPEAT);
                    }
                }
            }
            next += 1;
        }
    }

    /// Leaves `at` on the stop.
    pub fn restore(&mut self, program: &Program, snapshot: &Snapshot) {
        self.heap.release(program.heap.mark());
        let mut runs = snapshot.runs();
        let Some(at) = runs.next().map(|(at, _)| at as usize) else {
            self.registers.copy_from_slice(&program.registers);
            return self.go_to(0);
        };
        for (register, (word, _)) in program.live_at(at).iter().zip(runs.by_ref()) {
            self.set(*register, word);
        }
        while let Some((length, _)) = runs.next() {
            self.heap.make_from_runs(length as usize, &mut runs);
        }
        self.go_to(at);
    }
}
