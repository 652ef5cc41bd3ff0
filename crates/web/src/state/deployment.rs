//! Moving units on the map. A unit with no room is drawn away from the place that its row gives it.

use std::rc::Rc;

use sandtable_scenario::{Setup, Stand};

use super::{Draft, Edit, State};

/// Places are written to a hundredth, so a smaller difference is none.
const HAIR: f64 = 0.01;

fn rounded(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

/// How far right and up it is drawn from where its row puts it.
fn displacement(Stand { pose, wanted: (x, y), .. }: &Stand) -> [f64; 2] {
    [pose.x - x, pose.y - y].map(f64::from)
}

fn mean_displacement(stands: &[Stand]) -> [f64; 2] {
    [0, 1].map(|axis| {
        stands.iter().map(|stand| displacement(stand)[axis]).sum::<f64>() / stands.len() as f64
    })
}

fn is_in_line(stands: &[Stand]) -> bool {
    let mean = mean_displacement(stands);
    stands.iter().all(|stand| {
        displacement(stand).into_iter().zip(mean).all(|(own, mean)| (own - mean).abs() < HAIR)
    })
}

fn rows(setup: &Setup) -> impl Iterator<Item = &[Stand]> {
    setup.map.iter().flat_map(|map| map.stands.chunk_by(|a, b| a.row == b.row))
}

/// It stops at the table's edge.
fn shift(draft: &mut Draft, setup: &Setup, row: &str, by: [f64; 2]) {
    for (column, by) in ["x", "y"].into_iter().zip(by).filter(|(_, by)| by.abs() >= HAIR) {
        let Some(field) = setup.field(&format!("{row}.{column}")) else { continue };
        if let Some((now, (least, most))) =
            draft.value(field).and_then(|value| value.number()).zip(field.kind.bounds())
        {
            draft.edit(&field.key, Some(field), &Edit::Slide(rounded(now + by).clamp(least, most)));
        }
    }
}

/// Gives each copy in these rows a row of its own, where it is drawn.
fn split(draft: &mut Draft, setup: &Setup, is_wanted: impl Fn(&[Stand]) -> bool) {
    for (list, field) in setup.lists.iter().filter_map(|list| Some((list, setup.field(&list.key)?)))
    {
        let (prefix, whole) = (list.key_of(""), list.sheet(&setup.fields, |cell| draft.text(cell)));
        let mut sheet = whole.clone();
        for stands in rows(setup).filter(|stands| is_wanted(stands)) {
            let copy = |Stand { name, pose, .. }: &Stand| {
                (name.clone(), [pose.x, pose.y].map(|length| rounded(length.into())))
            };
            if let Some(id) = stands[0].row.strip_prefix(&prefix) {
                list.split_row(&mut sheet, id, stands.iter().map(copy).collect());
            }
        }
        if sheet != whole {
            draft.set_list(field, &list.write(&sheet));
        }
    }
}

impl State {
    /// The others are first fixed where they are drawn, or they would close up behind it.
    pub(super) fn move_row(&mut self, row: &str, by: [f64; 2]) {
        let is_drawn = self.work.is_described();
        let (Some(draft), Some(setup)) = (self.draft.as_mut().map(Rc::make_mut), &self.work.setup)
        else {
            return;
        };
        // A late unit takes no room at the start, and the row that is moved forms up in line again.
        let stays = |stands: &[Stand]| is_drawn && stands[0].row != row && stands[0].arrives == 1;
        for stands in rows(setup).filter(|stands| {
            (is_drawn && stands[0].row == row) || (stays(stands) && is_in_line(stands))
        }) {
            shift(draft, setup, &stands[0].row, mean_displacement(stands));
        }
        shift(draft, setup, row, by);
        split(draft, setup, |stands| stays(stands) && !is_in_line(stands));
        self.record(None);
    }

    pub(super) fn split_row(&mut self, row: &str) {
        if let (Some(draft), Some(setup), true) =
            (&mut self.draft, &self.work.setup, self.work.is_described())
        {
            split(Rc::make_mut(draft), setup, |stands| stands[0].row == row);
            self.record(None);
        }
    }
}
