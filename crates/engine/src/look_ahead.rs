//! Play for games too large to solve: each option is tried with random playouts (flat Monte Carlo).

use sandtable_scenario::Play;

use crate::dice::{RolledDice, Seeded};
use crate::rules::Shape;
use crate::solve::{Payoff, Solvable};
use crate::{Choice, Dice, Die, Fault, Step};

/// The playouts for one choice stop after this many steps, once each option has had as many.
const STEPS_A_CHOICE: u32 = 2000;
/// A playout that is longer than this tells nothing.
const STEPS_A_PLAYOUT: u32 = 5000;

pub(crate) struct LookAhead<'a, R> {
    pub(crate) rules: &'a R,
    pub(crate) shape: Shape,
    pub(crate) payoff: &'a Payoff,
    pub(crate) plays: [Play; 2],
    /// How many it has taken.
    pub(crate) steps: u32,
}

impl<R: Solvable> LookAhead<'_, R> {
    /// What each option pays side A, on average. All get the same dice, so that luck cancels out.
    pub(crate) fn worths(
        &mut self,
        state: &R::State,
        choice: Choice,
        turn: u32,
        bots: &mut Seeded,
    ) -> Result<Vec<f64>, Fault> {
        let mut totals = vec![(0.0, 0.0); choice.options.into()];
        while self.steps < STEPS_A_CHOICE {
            let seed = bots.below(u32::MAX);
            for (option, (total, count)) in totals.iter_mut().enumerate() {
                if let Some(paid) = self.playout(state.clone(), option, turn, seed)? {
                    (*total, *count) = (*total + paid, *count + 1.0);
                }
            }
        }
        let mean = |(total, count): &(f64, f64)| (*count > 0.0).then(|| total / count);
        let all = totals.iter().filter_map(mean);
        let worst = all.reduce(if choice.side == sandtable_scenario::Side::A {
            f64::min
        } else {
            f64::max
        });
        Ok(totals
            .iter()
            .map(|it| mean(it).or(self.payoff.stall).or(worst).unwrap_or(0.0))
            .collect())
    }

    fn playout(
        &mut self,
        mut state: R::State,
        option: usize,
        mut turn: u32,
        seed: u32,
    ) -> Result<Option<f64>, Fault> {
        let (mut dice, mut option) = (RolledDice(Seeded::new(seed, 0)), Some(option));
        for _ in 0..STEPS_A_PLAYOUT {
            self.steps += 1;
            let step = match option.take() {
                Some(option) => self.rules.take(&mut state, option, &mut dice)?,
                None => self.rules.step(&mut state, &mut dice)?,
            };
            let outcome = match step {
                Step::Continue => continue,
                Step::Choose(Choice { side, options, .. }) => {
                    let among = if self.plays[side] == Play::First { 1 } else { options };
                    option = Some(dice.roll(Die::among(among)) as usize - 1);
                    continue;
                }
                Step::NextTurn if turn < self.shape.last_turn() => {
                    turn += 1;
                    continue;
                }
                Step::NextTurn => self.shape.unfinished()?,
                Step::End(outcome) => self.shape.check_outcome(outcome)?,
            };
            let paid = self.payoff.of(self.rules, &state, outcome, turn)?;
            return Ok(Some(paid + self.payoff.per_turn * f64::from(turn)));
        }
        Ok(None)
    }
}
