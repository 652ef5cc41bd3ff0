//! Rules whose choices have been made already, so that a replay can tell them.

use sandtable_report::{Chooser, Choosing, Event, Stakes};
use sandtable_scenario::Setup;

use crate::{Choice, Dice, Die, Fault, Measures, Rules, Step};

pub(crate) struct Told<'a, R> {
    pub(crate) rules: &'a R,
    pub(crate) setup: Option<&'a Setup>,
    /// With no labels or names yet, since those are the told rules' to give.
    pub(crate) choices: &'a [Choosing],
    /// What becomes of a trial that meets one more choice than those.
    pub(crate) then: Result<usize, Fault>,
}

impl<'a, R: Rules> Told<'a, R> {
    /// For rules with no choices.
    pub(crate) fn plain(rules: &'a R) -> Self {
        Self { rules, setup: None, choices: &[], then: Err(Fault::aimless()) }
    }

    fn choose(
        &self,
        state: &mut R::State,
        choice: Choice,
        nth: usize,
        dice: &mut impl Dice,
    ) -> Result<Step, Fault> {
        let stakes = self.setup.and_then(|setup| Stakes::new(setup, choice.side));
        let Some((made, stakes)) = self.choices.get(nth).zip(stakes) else {
            if self.then.is_ok() {
                dice.tell(|| {
                    Event::new("stall", "From here the play goes round for ever.".to_owned())
                });
            }
            return self.then.clone().map(Step::End);
        };
        if made.by == Chooser::Random {
            dice.roll(Die::among(choice.options));
        }
        dice.tell(|| {
            let situation = self.rules.situation(state);
            let (label, mut options) = (situation.label.to_owned(), situation.options);
            options.extend(
                (options.len()..choice.options.into()).map(|at| format!("option {}", at + 1)),
            );
            Event::of_choice(Choosing { label, options, ..made.clone() }, choice.line, stakes)
        });
        self.rules.take(state, made.taken.ok_or_else(Fault::aimless)?, dice)
    }
}

impl<R: Rules> Rules for Told<'_, R> {
    /// With the choice that is due, and how many have been made.
    type State = (R::State, Option<Choice>, usize);

    fn start(&self) -> Self::State {
        (self.rules.start(), None, 0)
    }

    fn step(
        &self,
        (state, due, made): &mut Self::State,
        dice: &mut impl Dice,
    ) -> Result<Step, Fault> {
        let step = match due.take() {
            None => self.rules.step(state, dice)?,
            Some(choice) => self.choose(state, choice, std::mem::replace(made, *made + 1), dice)?,
        };
        let Step::Choose(choice) = step else { return Ok(step) };
        *due = Some(choice);
        Ok(Step::Continue)
    }

    fn measure(
        &self,
        (state, ..): &Self::State,
        turn: u32,
        into: &mut impl Measures,
    ) -> Result<(), Fault> {
        self.rules.measure(state, turn, into)
    }
}
