//! How a commander sizes up these dice.

use sandtable_battlefield::{Arm, Battlefield, Charge, Id, Judgement};

use super::rules::Battle;

impl Battle {
    fn chance_to_pass(&self, field: &Battlefield, id: Id) -> f32 {
        let tries = self.units[id].0.grade.dice() * (1 + u32::from(field[id].joined.is_some()));
        let miss = (self.fire.nerve.pass_on - 1) as f32 / 6.0;
        1.0 - (0..tries).map(|_| miss).product::<f32>()
    }
}

impl Judgement for Battle {
    /// Of a charge that goes in: the enemy gives way, or cavalry beat him in contact.
    fn odds(&self, field: &Battlefield, id: Id, charge: &Charge) -> f32 {
        let (ours, theirs) =
            (self.chance_to_pass(field, id), self.chance_to_pass(field, charge.target));
        let stands = if charge.is_in_the_flank { theirs * theirs } else { theirs };
        let (wins, loses) = (ours * (1.0 - theirs), theirs * (1.0 - ours));
        let in_contact =
            if field[id].profile.arm == Arm::Horse { wins / (wins + loses) } else { 0.0 };
        1.0 - stands + stands * in_contact
    }

    fn expected_damage(&self, field: &Battlefield, id: Id, target: Id) -> f32 {
        let faces = 7 - self.fire.needs(&self.units[id].0, &self.units[target].0);
        faces as f32 * if field.is_in_cover(target) { 0.5 } else { 1.0 }
    }
}
