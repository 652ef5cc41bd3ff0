//! Changes to a script's roster or a battle's armies and terrain, beyond typing in one cell.

use std::rc::Rc;

use sandtable_scenario::{Field, List, Listed, Sheet};

use super::{Edit, State};

pub(crate) enum ListEdit {
    Add,
    /// The row with this id.
    Remove(String),
    /// Takes these rows, as CSV. A roster's come with their ids.
    Replace(String, Vec<String>),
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
        let ids = |sheet: &Sheet| sheet.0.iter().map(|(id, _)| id.clone()).collect();
        let (text, ids) = match edit {
            ListEdit::Replace(text, ids) => (text, ids),
            ListEdit::Reset => (field.default.to_string(), vec![]),
            ListEdit::Add | ListEdit::Remove(_) if !is_current => return,
            ListEdit::Add => {
                list.add(&mut sheet);
                (list.write(&sheet), ids(&sheet))
            }
            ListEdit::Remove(id) => {
                sheet.0.retain(|(other, _)| *other != id);
                (list.write(&sheet), ids(&sheet))
            }
        };
        let draft = Rc::make_mut(draft);
        draft.set_list(field, &text);
        // A unit or an army cannot keep a row that has gone.
        let is_gone = |field: &&Field| match field.listed {
            Some(Listed::Pick) => !ids.contains(&field.value.to_string()),
            Some(Listed::Copies) => !ids.iter().any(|id| field.key.rsplit('.').next() == Some(id)),
            _ => false,
        };
        for force in list.roster.iter().flat_map(|roster| &roster.forces) {
            let gone = setup.fields.iter().filter(|field| force.owns(&field.key)).filter(is_gone);
            gone.for_each(|field| draft.edit(&field.key, None, &Edit::Reset));
        }
        // Nor can a battle's first lists, whose rows are the roster's.
        let is_first = |army: &&List| {
            list.roster.is_some() && army.side.is_some() && draft.scenario.get(&army.key).is_none()
        };
        for army in Vec::from_iter(setup.lists.iter().filter(is_first)) {
            let gone =
                army.rows(&setup.fields).filter(|(id, _)| !ids.iter().any(|kept| kept == id));
            gone.flat_map(|(_, cells)| cells)
                .for_each(|cell| draft.edit(&cell.key, None, &Edit::Reset));
        }
        self.study.units.take_if(|_| list.roster.is_some());
        self.record(None);
    }
}
