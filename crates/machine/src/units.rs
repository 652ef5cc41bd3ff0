//! Fields of a unit that is known only when the script runs. A named unit's fields are registers.

use sandtable_language::word::{Tag, UNSET, Word, place};

use smallvec::SmallVec;

use crate::copies::{FIELDS, NUMBER, original};
use crate::heap::check_length;
use crate::program::FieldTest;
use crate::{FieldPlaces, Heap, Machine, Program, Worked};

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
    /// Of a named unit or a roster's row. `UNSET` if it has no such field.
    #[inline(always)]
    fn of_original(&self, registers: &[Word], unit: Word) -> Word {
        match self.by_unit.get(place(unit)) {
            Some(register) => register.map_or(UNSET, |it| registers[it as usize]),
            None => self.by_row[place(unit) - self.by_unit.len()],
        }
    }

    /// `None` if the unit has no such field.
    #[inline(always)]
    pub(crate) fn read(&self, heap: &Heap, registers: &[Word], unit: Word) -> Option<Word> {
        let value = match (Tag::of(unit), self.in_a_copy) {
            (Some(Tag::Copy), Some(own)) => heap.get(unit)[FIELDS + own],
            _ => self.of_original(registers, original(heap, unit)),
        };
        (value != UNSET).then_some(value)
    }
    /// False unless the unit is a copy that has the field.
    #[inline(always)]
    pub(crate) fn set_in_a_copy(&self, heap: &mut Heap, unit: Word, value: Word) -> bool {
        let Some(own) = self.in_a_copy.filter(|_| Tag::of(unit) == Some(Tag::Copy)) else {
            return false;
        };
        let place = &mut heap.get_mut(unit)[FIELDS + own];
        (*place != UNSET).then(|| *place = value).is_some()
    }
}

impl Machine {
    pub(crate) fn select(
        &mut self,
        program: &Program,
        list: Word,
        test: FieldTest,
    ) -> Worked<Word> {
        let (places, value, mut lacking) =
            (&program.fields[test.field as usize], self.get(test.value), None);
        // Whether a field passes if it is below the value, equal to it, and above it.
        let passes = [-1, 0, 1].map(|order| test.comparison.holds(order, 0));
        let selection = self.heap.make_selection(list, |heap, unit| {
            let field = places.read(heap, &self.registers, unit);
            lacking = lacking.or(field.is_none().then_some(unit));
            field.is_some_and(|field| passes[(field.cmp(&value) as isize + 1) as usize])
        });
        lacking.map_or(Ok(selection), |unit| Err(self.lacks(program, unit, test.field)))
    }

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
        self.field(program, unit, field)?;
        let places = &program.fields[field as usize];
        match places.by_unit.get(place(unit)) {
            _ if places.set_in_a_copy(&mut self.heap, unit, value) => {}
            Some(Some(register)) => self.set(*register, value),
            _ => {
                return Err(
                    "a roster’s row is fixed. Change one of its `copies` instead".to_owned()
                );
            }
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
        let own = program.fields.iter().filter(|places| places.in_a_copy.is_some());
        let fields = own.map(|places| places.read(&self.heap, &self.registers, unit));
        let mut pattern = SmallVec::<[Word; 8]>::from_slice(&[original(&self.heap, unit), 0]);
        pattern.extend(fields.map(|field| field.unwrap_or(UNSET)));
        let length = check_length(count.into())?;
        let copies = self.heap.make(Tag::List, std::iter::repeat_n(0, length));
        for nth in 0..length {
            let copy = self.heap.make(Tag::Copy, pattern.iter().copied());
            self.heap.get_mut(copy)[NUMBER] = nth as Word + 1;
            for (at, field) in
                pattern.iter().enumerate().filter(|(_, it)| Tag::of(**it) == Some(Tag::List))
            {
                self.heap.weigh(*field)?;
                self.heap.get_mut(copy)[at] = separate(&mut self.heap, *field, program.heap.len());
            }
            self.heap.get_mut(copies)[nth] = copy;
            self.heap.check_work()?;
        }
        Ok(copies)
    }

    /// "Spearman 3", for a copy.
    pub fn unit_label(&self, program: &Program, unit: Word) -> String {
        if let Some((names, id)) = self.names.as_ref().zip(self.place_on_the_table(unit)) {
            return names[id].clone();
        }
        let label = program.script.checked.label_of(place(original(&self.heap, unit)));
        match Tag::of(unit) {
            // The solver forgets the numbers.
            Some(Tag::Copy) if self.heap.get(unit)[NUMBER] > 0 => {
                format!("{label} {}", self.heap.get(unit)[NUMBER])
            }
            _ => label.to_owned(),
        }
    }
}
