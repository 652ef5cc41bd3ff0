//! The units of a battle. Each is a copy of a row, whose number is below zero and says which it is.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use sandtable_language::word::{Tag, Word};

use crate::copies::{FIELDS, NUMBER, original};
use crate::{Machine, Program, Worked, ratio};

impl Machine {
    /// A unit of each of these rows. Every machine of a program gives the same words for them.
    pub fn muster(
        &mut self,
        program: &Program,
        rows: &[usize],
        names: Arc<[String]>,
    ) -> Worked<Vec<Word>> {
        self.names = Some(names);
        let each = (1..).zip(rows).map(|(nth, row): (Word, _)| {
            let copies =
                self.copies(program, Tag::Unit.at(program.script.checked.first_row + row), 1)?;
            let copy = self.heap.get(copies)[0];
            self.heap.get_mut(copy)[NUMBER] = -nth;
            Ok(copy)
        });
        each.collect()
    }

    pub fn place_on_the_table(&self, unit: Word) -> Option<usize> {
        let number = (Tag::of(unit) == Some(Tag::Copy)).then(|| self.heap.get(unit)[NUMBER])?;
        usize::try_from(-1 - number).ok()
    }

    /// Becomes another machine of the same program.
    pub fn copy_from(&mut self, other: &Self) {
        self.registers.clone_from(&other.registers);
        self.heap.copy_from(&other.heap);
        self.go_to(other.at);
    }

    /// Makes a unit as it is in another machine. Its fields are a roster's, so none is a list.
    pub fn copy_unit(&mut self, other: &Self, unit: Word) {
        for (at, &field) in other.heap.get(unit).iter().enumerate().skip(FIELDS) {
            let is_a_fraction = Tag::of(field) == Some(Tag::Fraction);
            let field = if is_a_fraction {
                self.heap.make(Tag::Fraction, other.heap.get(field).iter().copied())
            } else {
                field
            };
            self.heap.get_mut(unit)[at] = field;
        }
    }

    pub fn hash_unit(&self, unit: Word, into: &mut impl Hasher) {
        original(&self.heap, unit).hash(into);
        for &field in &self.heap.get(unit)[FIELDS..] {
            if Tag::of(field) == Some(Tag::Fraction) {
                ratio(&self.heap, field).hash(into)
            } else {
                field.hash(into)
            }
        }
    }

    pub fn hash_all(&self, into: &mut impl Hasher) {
        (&self.registers, &self.heap).hash(into);
    }
}
