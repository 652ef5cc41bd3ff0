//! Changes to a battle's armies and terrain, beyond typing in one cell.

use std::rc::Rc;

use super::{Edit, State};

pub(crate) enum ListEdit {
    Add,
    /// The row with this id.
    Remove(String),
    /// Takes these rows, as CSV.
    Replace(String),
    Reset,
}

impl State {
    pub(super) fn place(&mut self, values: Vec<(String, f64)>) {
        let (Some(draft), Some(setup)) = (&mut self.draft, &self.work.setup) else { return };
        for (key, number) in values {
            Rc::make_mut(draft).edit(&key, setup.field(&key), &Edit::Slide(number));
        }
        self.record(None);
    }

    pub(super) fn edit_list(&mut self, key: &str, edit: ListEdit) {
        let (Some(draft), Some(setup)) = (&mut self.draft, &self.work.setup) else { return };
        let (Some(list), Some(field)) = (setup.list(key), setup.field(key)) else { return };
        let mut sheet = list.sheet(&setup.fields, |cell| draft.text(cell));
        // The rows on show may be of an older text, or stand in for one that cannot be read.
        let is_current = draft.value(field).as_ref() == Some(&field.value);
        let text = match edit {
            ListEdit::Replace(text) => text,
            ListEdit::Reset => field.default.to_string(),
            ListEdit::Add | ListEdit::Remove(_) if !is_current => return,
            ListEdit::Add => {
                list.add(&mut sheet);
                list.write(&sheet)
            }
            ListEdit::Remove(id) => {
                sheet.0.retain(|(other, _)| *other != id);
                list.write(&sheet)
            }
        };
        Rc::make_mut(draft).set_list(field, &text);
        self.record(None);
    }
}
