//! Which unit goes to which objective.

use sandtable_scenario::Side;

use crate::Battlefield;
use crate::unit::{Id, Order};

/// Each objective gets the nearest infantry that is on it already, or is free to attack.
/// One that only the enemy must take is left alone until he has it.
pub(super) fn assign(field: &mut Battlefield, side: Side) {
    let (terrain, army) = (&field.table.terrain, field.table.armies[side].clone());
    field.units[army.clone()].iter_mut().for_each(|unit| unit.post = None);
    for (objective, block) in terrain.among(terrain.objectives()) {
        let is_wanted =
            (terrain.wanted_by[side] | field.score.held[side.other()]) >> objective & 1 == 1;
        let (mut nearest, mut least) = (None::<Id>, f32::INFINITY);
        for (id, unit) in army.clone().zip(&field.units[army.clone()]) {
            let is_on_it = unit.ground >> objective & 1 == 1;
            let is_free = is_on_it || (is_wanted && unit.order == Order::Attack);
            if unit.is_fighting() && unit.is_infantry() && unit.post.is_none() && is_free {
                let offset = unit.block.centre - block.centre;
                let far = if is_on_it { 0.0 } else { offset.dot(offset) };
                if far < least {
                    (nearest, least) = (Some(id), far);
                }
            }
        }
        nearest.into_iter().for_each(|id| field.units[id].post = Some(objective));
    }
}
