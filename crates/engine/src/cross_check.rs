//! Rolls a short batch beside an exact answer, for callers that roll none of their own.

use std::task::Poll;

use sandtable_report::{Failure, Report, Tally, contradiction};
use sandtable_scenario::Span;

use crate::{Game, Task, pause};

/// The steps that are rolled at a time, whatever the caller allows, so that the check is repeatable.
const STRIDE: u32 = 20_000;
const FIRST_SPAN: u32 = 16;
/// Longer trials get a smaller batch.
const TRIALS_A_STRIDE: u32 = 50;
/// A trial cannot pause, so where trials are known to be long, this bounds the whole batch.
const MOST_STEPS: f64 = 4e6;

impl Game {
    /// The exact answer, unless a batch of up to `trials` contradicts it.
    pub fn solve_and_check(&self, trials: u32) -> Task<Report> {
        self.task(async move |game| {
            let exact = game.solve().await?;
            let trials = game
                .prepare()
                .await?
                .map_or(trials, |steps| trials.min((MOST_STEPS / steps) as u32));
            let rolled = Report::sampled(game.setup(), &game.roll_briefly(trials).await);
            let why = rolled.and_then(|rolled| contradiction(game.setup(), &exact, &rolled));
            why.map_or(Ok(exact), |why| Err(Failure::Withdrawn(why)))
        })
    }

    async fn roll_briefly(&self, trials: u32) -> Tally {
        let mut tally = Tally::default();
        let mut span = self.roll(Span { first: 1, count: FIRST_SPAN.min(trials) });
        for _ in 0..trials / TRIALS_A_STRIDE {
            // A trial may pass its limit of steps where the solver needs few.
            let Ok(progress) = span.advance(STRIDE) else { break };
            if let Poll::Ready(more) = progress {
                tally.merge(more);
                let done = tally.trials();
                if done >= trials {
                    break;
                }
                span = self.roll(Span { first: done + 1, count: (3 * done).min(trials - done) });
            }
            pause().await;
        }
        tally
    }
}
