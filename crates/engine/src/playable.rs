//! Rules with their types erased, so that dispatch is dynamic once per task.

use std::any::Any;

use sandtable_report::{Advice, DiceList, Failure, Solution, Tally};
use sandtable_scenario::Span;
use sandtable_words::Problem;

use crate::Task;
use crate::replay::{Replayed, TrialDice};
use crate::rules::Shape;
use crate::solve::Goal;

pub(crate) trait Playable: Any + Send + Sync {
    fn has_bots(&self) -> bool {
        false
    }

    /// Does the long work that every trial needs, once. It gives a trial's mean steps, if it knows.
    fn prepare(&self, _shape: Shape) -> Task<Option<f64>> {
        Task::new(async { Ok(None) })
    }

    fn sample(&self, shape: Shape, seed: u32, span: Span) -> Task<Tally>;
    fn solve(&self, shape: Shape) -> Result<Task<Solution>, Failure>;
    fn find(&self, shape: Shape, goal: Goal) -> Result<Task<Option<DiceList>>, Failure>;
}

/// What no first answer needs. It is a trait apart, so that a worker can fetch its code later.
pub(crate) trait Explainable {
    fn replay(
        &self,
        shape: Shape,
        dice: &TrialDice,
        max_events: usize,
    ) -> Result<Replayed, Failure>;

    fn advise(&self, _shape: Shape) -> Result<Task<Advice>, Failure> {
        Err(Problem::new("These rules have no choices.").into())
    }
}

/// The way to the replays and the advice of one type of rules.
#[derive(Clone, Copy)]
pub struct Explainer(fn(&dyn Any) -> Option<&dyn Explainable>);

impl Explainer {
    /// For a worker that has not fetched that code.
    pub const NONE: Self = Self(|_| None);

    pub(crate) const fn of<R: Explainable + 'static>() -> Self {
        Self(|rules| Some(rules.downcast_ref::<R>()?))
    }

    pub(crate) fn explain(self, rules: &dyn Playable) -> Result<&dyn Explainable, Problem> {
        (self.0)(rules).ok_or_else(|| Problem::new("These rules cannot be replayed here."))
    }
}
