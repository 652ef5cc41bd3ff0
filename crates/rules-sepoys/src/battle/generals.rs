//! Where the generals go.

use sandtable_battlefield::{Battlefield, Id, Order};
use sandtable_engine::Dice;

/// A unit with an enemy within this many inches is in the fight.
const IN_THE_FIGHT: f32 = 14.0;

/// A general stays with a unit that is in the fight. Otherwise he fetches one that is holding with
/// nothing to do, or joins the one nearest the enemy.
pub(super) fn lead(field: &mut Battlefield, general: Id, dice: &mut impl Dice) {
    let own = field[general].joined;
    let is_idle = |id: Id| {
        let is_waiting = field[id].order == Order::Hold && field[id].gap() > IN_THE_FIGHT;
        field.is_joined() && is_waiting && !field.is_on_an_objective(id)
    };
    let is_free = |id: &Id| {
        let unit = &field[*id];
        unit.is_fighting()
            && !unit.is_general()
            && !unit.is_artillery()
            && (unit.joined.is_none() || own == Some(*id))
    };
    let cost = |id: Id| {
        field.distance(general, id) + if is_idle(id) { 0.0 } else { 1000.0 + 2.0 * field[id].gap() }
    };
    let best = || {
        field.army(field[general].side).filter(is_free).min_by(|a, b| cost(*a).total_cmp(&cost(*b)))
    };
    let chosen = own.filter(|id| field[*id].gap() <= IN_THE_FIGHT).or_else(best);
    let Some((id, is_idle)) =
        chosen.map(|id| (id, is_idle(id))).filter(|(id, is_idle)| *is_idle || own != Some(*id))
    else {
        return field.tell(dice, |field| field.event("stands", general, "stays where he is"));
    };
    if field.ride_to(general, id, dice) && is_idle {
        field.give_order(id, Order::Attack, dice);
    }
}
