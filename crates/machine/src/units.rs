//! Fields of a unit that is known only when the script runs. A named unit's fields are registers.

use sandtable_language::word::{Tag, UNSET, Word, place};

use crate::copies::{FIELDS, NUMBER, original};
use crate::heap::check_length;
use crate::{FieldPlaces, Heap, Machine, Program, Register, Worked};

/// Lists are copied all through, except the constant ones.
fn separate(heap: &mut Heap, word: Word, constants: usize) -> Word {
    if Tag::of(word) != Some(Tag::List) || place(word) < constants {
        return word;
    }
    let items = Vec::from_iter(
        heap.get(word).to_vec().into_iter().map(|item| separate(heap, item, constants)),
    );
    heap.make(Tag::List, items)
}

impl FieldPlaces {
    /// The original's register, and the copy's own place if it has one.
    #[inline(always)]
    fn locate(&self, heap: &Heap, unit: Word) -> Option<(Register, Option<usize>)> {
        let own = self.in_a_copy.filter(|_| Tag::of(unit) == Some(Tag::Copy));
        Some((self.by_unit[place(original(heap, unit))]?, own.map(|own| FIELDS + own)))
    }

    /// `None` if the unit has no such field.
    #[inline(always)]
    pub(crate) fn read(&self, heap: &Heap, registers: &[Word], unit: Word) -> Option<Word> {
        let (register, own) = self.locate(heap, unit)?;
        Some(own.map_or_else(|| registers[register as usize], |own| heap.get(unit)[own]))
    }
}

impl Machine {
    fn lacks(&self, program: &Program, unit: Word, field: u32) -> String {
        program.script.lacks(place(original(&self.heap, unit)), field as usize)
    }

    pub(crate) fn field(&self, program: &Program, unit: Word, field: u32) -> Worked<Word> {
        let value = program.fields[field as usize].read(&self.heap, &self.registers, unit);
        value.ok_or_else(|| self.lacks(program, unit, field))
    }

    pub(crate) fn set_field(
        &mut self,
        program: &Program,
        unit: Word,
        field: u32,
        value: Word,
    ) -> Worked<()> {
        let places = program.fields[field as usize].locate(&self.heap, unit);
        match places.ok_or_else(|| self.lacks(program, unit, field))? {
            (_, Some(own)) => self.heap.get_mut(unit)[own] = value,
            (register, None) => self.set(register, value),
        }
        Ok(())
    }

    pub(crate) fn copies(&mut self, program: &Program, unit: Word, count: Word) -> Worked<Word> {
        if count < 0 {
            return Err(format!("{count} copies are asked for"));
        }
        if program.copies_are_alike {
            return Ok(self
                .heap
                .make(Tag::List, std::iter::repeat_n(unit, check_length(count.into())?)));
        }
        let own = (0..).zip(&program.fields).filter(|(_, places)| places.in_a_copy.is_some());
        let fields =
            Vec::from_iter(own.map(|(field, _)| self.field(program, unit, field).unwrap_or(UNSET)));
        let mut copies = vec![];
        for number in 1..=check_length(count.into())? {
            let mut items = vec![original(&self.heap, unit), number as Word];
            for field in &fields {
                self.heap.weigh(*field)?;
                items.push(separate(&mut self.heap, *field, program.heap.len()));
            }
            copies.push(self.heap.make(Tag::Copy, items));
            self.heap.check_work()?;
        }
        Ok(self.heap.make(Tag::List, copies))
    }

    /// "Spearman 3", for a copy.
    pub fn unit_label(&self, program: &Program, unit: Word) -> String {
        let label = &program.script.checked.units[place(original(&self.heap, unit))].label;
        match Tag::of(unit) {
            // The solver forgets the numbers.
            Some(Tag::Copy) if self.heap.get(unit)[NUMBER] > 0 => {
                format!("{label} {}", self.heap.get(unit)[NUMBER])
            }
            _ => label.clone(),
        }
    }
}
