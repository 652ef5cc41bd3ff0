//! How a commander sizes up these dice.

use sandtable_battlefield::{Battlefield, Charge, Id, Judgement};

use super::fire::Marksmanship;
use super::rules::Battle;

impl Judgement for Battle {
    /// As if each d10 could fall anywhere from 0 to 10.
    fn odds(&self, field: &Battlefield, id: Id, charge: &Charge) -> f32 {
        let times = |id: Id, foe: Id| (self.stands_in_melee(field, id) + field[foe].damage) as f32;
        let (ours, theirs) = (times(id, charge.target), times(charge.target, id));
        if ours > theirs { 1.0 - theirs / ours / 2.0 } else { ours / theirs / 2.0 }
    }

    fn expected_damage(&self, field: &Battlefield, id: Id, target: Id) -> f32 {
        self.poh(field, id, target) as f32
    }
}
