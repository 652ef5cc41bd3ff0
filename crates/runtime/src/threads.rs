//! Runs a batch or a study on native threads, split as the page splits it among workers.

use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use sandtable_engine::{Game, Library, Task};
use sandtable_report::{Failure, Tally};
use sandtable_studies::{StudyPlan, StudyRun};

use crate::Batch;
use crate::study_points::answer_all;

/// `progress` is told how many trials are counted so far.
pub fn roll_on_threads(
    game: &Game,
    threads: usize,
    progress: impl Fn(u32) + Sync,
) -> Result<Tally, Failure> {
    game.prepare().finish()?;
    let shared = Mutex::new(Ok::<_, Failure>(Batch::new(game.setup().runs())));
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let take = || lock().as_mut().ok()?.take();
    let work = || {
        while let Some(span) = take() {
            let started = Instant::now();
            let rolled = game.roll(span).finish();
            let ms = started.elapsed().as_secs_f64() * 1000.0;
            let mut shared = lock();
            let Ok(batch) = &mut *shared else { return };
            match batch.give(span, rolled, ms) {
                Ok(()) => progress(batch.tally().trials()),
                Err(failure) => *shared = Err(failure),
            }
        }
    };
    on_threads(threads, work);
    lock().as_ref().map(|batch| batch.tally().clone()).map_err(Failure::clone)
}

/// `progress` is shown the study run whenever it has more answers.
pub fn study_on_threads(
    library: &'static dyn Library,
    plan: &dyn StudyPlan,
    study_run: StudyRun,
    threads: usize,
    progress: impl Fn(&mut StudyRun) + Sync,
) -> StudyRun {
    let shared = Mutex::new(study_run);
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let take = || lock().take();
    let work = || {
        while let Some((first, batch)) = take() {
            let (started, is_large) = (Instant::now(), batch.effort.is_large());
            let points = Task::new(answer_all(library, batch)).finish().unwrap_or_default();
            let mut study_run = lock();
            study_run.give(first, points, started.elapsed().as_secs_f64() * 1000.0);
            progress(&mut study_run);
            if is_large {
                // The other threads found nothing to do meanwhile, so they are all started again.
                return;
            }
        }
    };
    while !lock().is_done() {
        on_threads(threads, work);
        lock().go_on(plan);
    }
    shared.into_inner().unwrap_or_else(PoisonError::into_inner)
}

fn on_threads(threads: usize, work: impl Fn() + Sync) {
    thread::scope(|scope| {
        // Threads that the system refuses only make it slower.
        (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, &work)));
        work();
    });
}
