//! The work on one scenario that is described and has no problems.

use std::rc::Rc;

use sandtable_report::{Failure, Report, contradiction};
use sandtable_runtime::Batch;
use sandtable_scenario::Setup;

use super::Answer;

/// A longer batch is drawn less often as it goes on, down to this, which leaves the cores to the dice.
const SLOWEST_REDRAW_MS: f64 = 1000.0;
/// The batch waits this long for the exact answer, so that a sample does not flash up before it.
const SOLVE_HEAD_START_MS: f64 = 150.0;

/// How far a batch has come, while it is not done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Progress {
    pub(crate) rolled: u32,
    pub(crate) runs: u32,
    pub(crate) is_stopped: bool,
    pub(crate) seconds_left: Option<f64>,
}

pub(super) struct Run {
    pub(super) setup: Rc<Setup>,
    /// `Err` says why there is no exact answer.
    pub(super) exact: Option<Result<Rc<Report>, Failure>>,
    pub(super) batch: Batch,
    pub(super) is_stopped: bool,
    /// Why a game's best play has no batch, although it has an exact answer.
    pub(super) unrolled: Option<Failure>,
    /// When the batch last began to roll, and how many trials it had then.
    since: (f64, u32),
    drawn_at: f64,
    seconds_left: Option<f64>,
}

impl Run {
    /// It takes over whatever still holds of the `earlier` runs, so that Back or a new name repeats no work.
    pub(super) fn new(setup: Rc<Setup>, earlier: &mut Vec<Self>, now: f64) -> Self {
        let exact = earlier
            .iter()
            .rev()
            // The best play stays in a worker, which may have been given another game since.
            .filter(|old| old.setup.plays_like(&setup) && setup.aim.is_none())
            .find_map(|old| old.exact.clone());
        let has_the_same_dice = |old: &Self| {
            old.setup.plays_like(&setup)
                && (old.setup.runs(), old.setup.seed()) == (setup.runs(), setup.seed())
        };
        let old = earlier.iter().position(has_the_same_dice).map(|at| earlier.remove(at));
        let (mut batch, is_stopped) =
            old.map_or((Batch::new(setup.runs()), false), |old| (old.batch, old.is_stopped));
        batch.recall();
        let since = (now, batch.tally().trials());
        Self {
            setup,
            exact,
            batch,
            is_stopped,
            unrolled: None,
            since,
            drawn_at: f64::MIN,
            seconds_left: None,
        }
    }

    /// What is known so far. An exact answer that the batch contradicts is withdrawn first.
    pub(super) fn answer(&mut self) -> Option<Answer> {
        let rolled = Report::sampled(&self.setup, self.batch.tally()).map(Rc::new);
        if let (Some(Ok(exact)), Some(rolled)) = (&self.exact, &rolled)
            && let Some(why) = contradiction(&self.setup, exact, rolled)
        {
            self.exact = Some(Err(Failure::Withdrawn(why)));
        }
        Answer::new(self.setup.clone(), self.exact.clone().and_then(Result::ok), rolled)
    }

    /// No trial can be played until this is over.
    pub(super) fn is_finding_best_play(&self) -> bool {
        self.setup.aim.is_some() && self.exact.is_none()
    }

    pub(super) fn resume(&mut self, now: f64) {
        (self.is_stopped, self.since) = (false, (now, self.batch.tally().trials()));
    }

    /// Whether it is time to show how far a long batch has come.
    pub(super) fn tick(&mut self, now: f64) -> bool {
        let (ms, rolled) = (now - self.since.0, self.batch.tally().trials());
        let is_too_soon =
            ms < SOLVE_HEAD_START_MS || now - self.drawn_at < SLOWEST_REDRAW_MS.min(ms / 3.0);
        if self.is_stopped
            || self.batch.is_done()
            || is_too_soon
            || self.is_finding_best_play()
            || self.unrolled.is_some()
        {
            return false;
        }
        let rate = f64::from(rolled - self.since.1) / ms * 1000.0;
        self.seconds_left = (rate > 0.0).then(|| f64::from(self.setup.runs() - rolled) / rate);
        self.drawn_at = now;
        true
    }

    /// A batch that is over in a blink shows no progress.
    pub(super) fn progress(&self) -> Option<Progress> {
        let Self { is_stopped, seconds_left, .. } = *self;
        let progress = Progress {
            rolled: self.batch.tally().trials(),
            runs: self.setup.runs(),
            is_stopped,
            seconds_left,
        };
        let is_under_way =
            !self.batch.is_done() && !self.is_finding_best_play() && self.unrolled.is_none();
        (is_under_way && (is_stopped || seconds_left.is_some())).then_some(progress)
    }
}
