//! How a commander sizes up these dice.

use sandtable_battlefield::{Battlefield, Charge, Id, Judgement, chance_of_lead};

use super::rules::{Battle, Contact};

const D6_MEAN: f32 = 3.5;
const D6_VARIANCE: f32 = 35.0 / 12.0;

impl Judgement for Battle {
    fn odds(&self, field: &Battlefield, id: Id, charge: &Charge) -> f32 {
        let total = |id: Id, foe: Id, is_on_the_flank: bool| {
            let contact = Contact { id, foe, place: charge.contact(), is_on_the_flank };
            let (dice, bonus) =
                self.melee.throw(&self.units[id].0, self.held(field, contact).count() as u32);
            (dice as f32 * D6_MEAN + bonus as f32, dice as f32 * D6_VARIANCE)
        };
        let (ours, theirs) =
            (total(id, charge.target, charge.is_in_the_flank), total(charge.target, id, false));
        chance_of_lead(ours.0 - theirs.0, ours.1 + theirs.1)
    }

    fn expected_damage(&self, field: &Battlefield, _id: Id, target: Id) -> f32 {
        if field.is_in_cover(target) { 0.6 } else { 1.0 }
    }
}
