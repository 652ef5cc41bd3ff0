//! The aim as a number that side A wants high, and side B low.

use sandtable_scenario::{Aim, Outcome, Setup, Side, Target};

use crate::{Fault, Rules};

pub(crate) struct Payoff {
    /// A payoff times this is a value of the aim.
    pub(crate) sign: f64,
    by_outcome: Vec<f64>,
    /// A measure's place, and what one of its units pays.
    measure: Option<(usize, f64)>,
    /// Paid as each turn begins.
    pub(crate) per_turn: f64,
    /// What play that never ends pays. A mean has no such value.
    pub(crate) stall: Option<f64>,
}

impl Payoff {
    pub(crate) fn new(aim: &Aim, setup: &Setup) -> Self {
        let sign = aim.sign(Side::A);
        let paid = |outcome: &Outcome| match &aim.target {
            Target::Lead => outcome.winner().map_or(0.0, |side| [sign, -sign][side]),
            Target::Chance(keys) if keys.contains(&outcome.key) => sign,
            _ => 0.0,
        };
        let is_aimed_at = |key: &str| matches!(&aim.target, Target::Mean(it) if it == key);
        let measure = setup.measures.iter().position(|it| is_aimed_at(&it.key));
        let is_a_chance = matches!(aim.target, Target::Lead | Target::Chance(_));
        Self {
            sign,
            by_outcome: setup.outcomes.iter().map(paid).collect(),
            measure: measure.map(|at| (at, sign / setup.measures[at].denominator() as f64)),
            per_turn: if aim.target == Target::Turns { sign } else { 0.0 },
            stall: is_a_chance.then(|| setup.outcome(Outcome::UNFINISHED).map_or(0.0, paid)),
        }
    }

    /// Without what its turns have paid.
    pub(crate) fn of<R: Rules>(
        &self,
        rules: &R,
        state: &R::State,
        outcome: usize,
        turn: u32,
    ) -> Result<f64, Fault> {
        let Some((place, each)) = self.measure else { return Ok(self.by_outcome[outcome]) };
        let mut values = vec![];
        rules.measure(state, turn, &mut values)?;
        Ok(values.get(place).map_or(0.0, |value: &i64| *value as f64 * each))
    }

    /// The least and the most that any ending pays, given what those that are known pay.
    pub(super) fn range(&self, known: impl Iterator<Item = f64>, last_turn: u32) -> [f64; 2] {
        let turns = [0.0, self.per_turn * f64::from(last_turn)]
            .into_iter()
            .filter(|_| self.measure.is_none());
        let all = known
            .chain(turns)
            .chain(self.by_outcome.iter().copied().filter(|_| self.stall.is_some()));
        all.map(|it| [it, it]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
    }
}
