//! Rules with their types erased, so that dispatch is dynamic once per task.

use sandtable_report::{Advice, DiceList, Failure, Solution, Tally};
use sandtable_scenario::Span;
use sandtable_words::Problem;

use crate::Task;
use crate::replay::{Replayed, TrialDice};
use crate::rules::Shape;
use crate::solve::Goal;

pub(crate) trait Playable: Send + Sync {
    fn has_bots(&self) -> bool {
        false
    }

    /// Does the long work that every trial needs, once. It gives a trial's mean steps, if it knows.
    fn prepare(&self, _shape: Shape) -> Task<Option<f64>> {
        Task::new(async { Ok(None) })
    }

    fn sample(&self, shape: Shape, seed: u32, span: Span) -> Task<Tally>;
    fn replay(
        &self,
        shape: Shape,
        dice: &TrialDice,
        max_events: usize,
    ) -> Result<Replayed, Failure>;
    fn solve(&self, shape: Shape) -> Result<Task<Solution>, Failure>;
    fn find(&self, shape: Shape, goal: Goal) -> Result<Task<Option<DiceList>>, Failure>;

    fn advise(&self, _shape: Shape) -> Result<Task<Advice>, Failure> {
        Err(Problem::new("These rules have no choices.").into())
    }
}
