//! No two tables set a scenario out alike, or play it alike. So a result does not hang on one alignment of ranges.

use sandtable_engine::{D100, Dice};
use sandtable_scenario::Side;

use crate::Battlefield;
use crate::geometry::{Block, Point};
use crate::unit::Id;

/// Shifts each army and then each of its rows, and gives each commander his temper.
pub(crate) fn set_down(field: &mut Battlefield, dice: &mut impl Dice) {
    let table = field.table.clone();
    let mut draw = |spread: f32| spread * (dice.roll(D100) as f32 - 50.5) / 49.5;
    field.tempers = Side::BOTH.map(|_| draw(table.temper));
    if table.scatter == 0.0 {
        return;
    }
    let mut group = vec![];
    for side in Side::BOTH {
        shift(field, field.army(side), Point::new(0.0, draw(table.scatter)), &mut group);
    }
    for (.., ids) in &table.rows {
        let by = Point::new(draw(table.scatter), draw(table.scatter));
        shift(field, ids.clone(), by, &mut group);
    }
    for id in 0..field.units.len() {
        field.look(id);
    }
}

/// Units go together, or half as far, or not at all. A garrison stays where its designer put it.
fn shift(
    field: &mut Battlefield,
    ids: std::ops::Range<Id>,
    by: Point,
    group: &mut Vec<(Id, Block)>,
) {
    let held = field.table.terrain.cover | field.table.terrain.objectives();
    group.clear();
    let is_free = |id: &Id| field[*id].is_fighting() && field[*id].ground & held == 0;
    group.extend(ids.filter(is_free).map(|id| (id, field[id].block)));
    group.iter().for_each(|(id, _)| field.lift(*id));
    let fits = |by: &Point| {
        group.iter().all(|(id, block)| {
            let block = block.moved(*by);
            let has_room = if field[*id].is_general() {
                field.table.holds(&block)
            } else {
                field.is_free(*id, &block)
            };
            has_room
                && field.table.terrain.under(block.centre) & field.table.terrain.objectives() == 0
        })
    };
    let by = [by, by * 0.5].into_iter().find(fits).unwrap_or_default();
    for (id, block) in group {
        field.units[*id].home = block.centre + by;
        field.put(*id, block.moved(by));
    }
}
