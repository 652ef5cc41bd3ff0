//! Musketry's rules.

use sandtable_engine::{Dice, Fault, Measures, Rules, Step};

use super::story;

const DONE: Step = Step::End(0);

pub(super) struct Musketry {
    pub(super) men: u32,
    pub(super) rounds_a_minute: u32,
    pub(super) minutes: u32,
    pub(super) conditions: Conditions,
    pub(super) hit_percent: f64,
    pub(super) kill_percent: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Conditions {
    Ideal,
    Battle,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Casualties {
    /// `None` until the battalion has fired.
    hits: Option<u32>,
    kills: u32,
}

impl Musketry {
    pub(super) fn shots(&self) -> u32 {
        self.men * self.rounds_a_minute * self.minutes
    }

    /// Battle halves the chance.
    fn chance_to_hit(&self) -> f64 {
        match self.conditions {
            Conditions::Ideal => self.hit_percent,
            Conditions::Battle => self.hit_percent / 2.0,
        }
    }
}

impl Rules for Musketry {
    type State = Casualties;

    fn start(&self) -> Casualties {
        Casualties::default()
    }

    /// Each ball may hit, and then each hit may kill.
    fn step(&self, casualties: &mut Casualties, dice: &mut impl Dice) -> Result<Step, Fault> {
        let Some(hits) = casualties.hits else {
            let hits = dice.chances(self.shots(), self.chance_to_hit());
            dice.tell(|| story::fire(self.shots(), hits));
            casualties.hits = Some(hits);
            return Ok(Step::Continue);
        };
        casualties.kills = dice.chances(hits, self.kill_percent);
        dice.tell(|| story::wounds(hits, casualties.kills));
        Ok(DONE)
    }

    fn measure(
        &self,
        casualties: &Casualties,
        _turn: u32,
        into: &mut impl Measures,
    ) -> Result<(), Fault> {
        into.record(casualties.hits.unwrap_or(0));
        into.record(casualties.kills);
        into.record(self.shots());
        Ok(())
    }
}
