//! How a commander sizes up these dice, and where his generals go.

use sandtable_battlefield::{Arm, Charge, Field, Id, Judgement, Order};
use sandtable_engine::Dice;

use super::rules::Battle;

/// A unit with an enemy within this many inches is in the fight.
const IN_THE_FIGHT: f32 = 14.0;

impl Battle {
    fn chance_to_pass(&self, field: &Field, id: Id) -> f32 {
        let tries = self.units[id].0.grade.dice() * (1 + u32::from(field[id].joined.is_some()));
        let miss = (self.fire.nerve.pass_on - 1) as f32 / 6.0;
        1.0 - (0..tries).map(|_| miss).product::<f32>()
    }
}

impl Judgement for Battle {
    /// Of a charge that goes in: the enemy gives way, or cavalry beat him in contact.
    fn odds(&self, field: &Field, id: Id, charge: &Charge) -> f32 {
        let (ours, theirs) =
            (self.chance_to_pass(field, id), self.chance_to_pass(field, charge.target));
        let stands = if charge.is_in_the_flank { theirs * theirs } else { theirs };
        let (wins, loses) = (ours * (1.0 - theirs), theirs * (1.0 - ours));
        let in_contact =
            if field[id].profile.arm == Arm::Horse { wins / (wins + loses) } else { 0.0 };
        1.0 - stands + stands * in_contact
    }

    fn expected_damage(&self, field: &Field, id: Id, target: Id) -> f32 {
        let faces = 7 - self.fire.needs(&self.units[id].0, &self.units[target].0);
        faces as f32 * if field.is_in_cover(target) { 0.5 } else { 1.0 }
    }
}

/// A general stays with a unit that is in the fight. Otherwise he fetches one that is holding with
/// nothing to do, or joins the one nearest the enemy.
pub(super) fn lead(field: &mut Field, general: Id, dice: &mut impl Dice) {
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
