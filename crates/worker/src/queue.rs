//! The worker's jobs, and which of them gets the next slice of time.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};
use std::task::Poll;

use sandtable_engine::{Library, Task, progress};
use sandtable_runtime::{FromWorker, Job, Reply, ToWorker};

const SLICE_MS: f64 = 20.0;
/// The page hears at least this often that a long job is alive.
const HEARTBEAT_MS: f64 = 500.0;

/// A solve's steps differ in cost, so a cheap stretch must not earn too long a stride.
const MAX_STEPS: u32 = 1 << 18;

struct Running {
    id: u32,
    kind: Discriminant<Job>,
    /// Whether it may fill much memory, so that it waits for any other such job.
    may_solve: bool,
    has_begun: bool,
    task: Task<Reply>,
    /// How many steps to take between looks at the clock. It starts at 1, as their cost is unknown.
    steps: u32,
    ms: f64,
    /// What it last said of its progress.
    doing: Option<String>,
}

#[derive(Default)]
pub(crate) struct Queue {
    jobs: VecDeque<Running>,
    is_awake: bool,
    quiet_ms: f64,
}

impl Queue {
    pub(crate) fn receive(&mut self, library: &'static dyn Library, message: ToWorker) {
        match message {
            ToWorker::Start { id, job } => {
                let (kind, may_solve) = (discriminant(&*job), job.may_solve());
                let failed = |failure| Task::new(async { Err(failure) });
                let task = sandtable_runtime::start(library, *job).unwrap_or_else(failed);
                let job = Running {
                    id,
                    kind,
                    may_solve,
                    has_begun: false,
                    task,
                    steps: 1,
                    ms: 0.0,
                    doing: None,
                };
                self.jobs.push_back(job);
            }
            ToWorker::Cancel { id } => self.jobs.retain(|job| job.id != id),
        }
    }

    /// True once for each call of `work` that is due.
    pub(crate) fn needs_waking(&mut self) -> bool {
        !self.jobs.is_empty() && !std::mem::replace(&mut self.is_awake, true)
    }

    /// Gives one job one slice, and returns what the page should hear of it.
    pub(crate) fn work(&mut self, now: impl Fn() -> f64) -> Option<FromWorker> {
        self.is_awake = false;
        let is_solving = self.jobs.iter().any(|job| job.may_solve && job.has_begun);
        let next =
            self.jobs.iter().position(|job| !job.may_solve || job.has_begun || !is_solving)?;
        let mut job = Running { has_begun: true, ..self.jobs.remove(next)? };
        let mut spent = 0.0;
        // What an earlier job said is no news of this one.
        progress();
        while spent < SLICE_MS {
            let started = now();
            let progress = job.task.advance(job.steps);
            let ms = now() - started;
            spent += ms;
            job.steps = if ms < SLICE_MS / 8.0 {
                MAX_STEPS.min(job.steps * 4)
            } else {
                job.steps.div_ceil(2)
            };
            let result = match progress {
                Ok(Poll::Pending) => continue,
                Ok(Poll::Ready(reply)) => Ok(reply),
                Err(failure) => Err(failure),
            };
            self.quiet_ms = 0.0;
            return Some(FromWorker::Done { id: job.id, ms: job.ms + spent, result });
        }
        job.ms += spent;
        job.doing = progress().or(job.doing);
        let doing = job.doing.clone();
        // Jobs of one kind finish in order, so that they stream. Different kinds take turns.
        if self.jobs.iter().all(|other| other.kind == job.kind) {
            self.jobs.push_front(job);
        } else {
            self.jobs.push_back(job);
        }
        self.quiet_ms += spent;
        (self.quiet_ms >= HEARTBEAT_MS).then(|| {
            self.quiet_ms = 0.0;
            FromWorker::Working(doing)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use sandtable_scenario::{Scenario, Span};

    use super::*;

    #[test]
    fn a_long_job_lets_others_in_keeps_in_touch_and_can_be_cancelled() {
        let scenario = Scenario::new(&sandtable_catalog::rulesets()[0].experiments[0].id);
        let time = Cell::new(0.0);
        let clock = || time.replace(time.get() + 5.0);
        let mut queue = Queue::default();
        let job = Job::Roll(scenario.clone(), Span { first: 1, count: 1_000_000_000 });
        queue.receive(&sandtable_catalog::Everything, ToWorker::Start { id: 1, job: job.into() });
        queue.receive(
            &sandtable_catalog::Everything,
            ToWorker::Start { id: 2, job: Job::Describe(scenario).into() },
        );
        assert!(queue.needs_waking() && !queue.needs_waking());

        assert_eq!(queue.work(clock), None);
        assert!(matches!(queue.work(clock), Some(FromWorker::Done { id: 2, result: Ok(_), .. })));
        assert_eq!((0..30).find_map(|_| queue.work(clock)), Some(FromWorker::Working(None)));

        queue.receive(&sandtable_catalog::Everything, ToWorker::Cancel { id: 1 });
        assert!(!queue.needs_waking());
    }
}
