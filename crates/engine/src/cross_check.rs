//! Rolls a short batch beside an exact answer, for callers that roll none of their own.

use std::task::Poll;

use sandtable_report::{Failure, Report, Tally, contradiction};
use sandtable_scenario::Span;

use crate::{Game, Task};

/// The steps that are rolled at a time, whatever the caller allows, so that the check is repeatable.
const STRIDE: u32 = 20_000;
const FIRST_SPAN: u32 = 16;
/// Longer trials get a smaller batch.
const TRIALS_A_STRIDE: u32 = 50;

impl Game {
    /// The exact answer, unless a batch of up to `trials` contradicts it.
    pub fn solve_and_check(&self, trials: u32) -> Result<Task<Report>, Failure> {
        let game = self.clone();
        Ok(self.solve()?.then(move |exact| {
            let (game, exact) = (game.clone(), exact?);
            Ok(game.roll_briefly(trials)?.then(move |tally| {
                let rolled = Report::sampled(game.setup(), &tally?);
                match rolled.and_then(|rolled| contradiction(game.setup(), &exact, &rolled)) {
                    Some(why) => Err(Failure::Withdrawn(why)),
                    None => Ok(Task::ready(exact)),
                }
            }))
        }))
    }

    fn roll_briefly(&self, trials: u32) -> Result<Task<Tally>, Failure> {
        let (game, mut tally) = (self.clone(), Tally::default());
        let mut strides = 0..trials / TRIALS_A_STRIDE;
        let mut span = self.roll(Span { first: 1, count: FIRST_SPAN.min(trials) })?;
        Ok(Task::new(move |_| {
            match strides.next().map(|_| span.advance(STRIDE)) {
                Some(Ok(Poll::Pending)) => return Ok(Poll::Pending),
                Some(Ok(Poll::Ready(more))) => {
                    tally.merge(more);
                    let done = tally.trials();
                    if done < trials {
                        span = game
                            .roll(Span { first: done + 1, count: (3 * done).min(trials - done) })?;
                        return Ok(Poll::Pending);
                    }
                }
                // A trial may pass its limit of steps where the solver needs few.
                Some(Err(_)) | None => {}
            }
            Ok(Poll::Ready(std::mem::take(&mut tally)))
        }))
    }
}
