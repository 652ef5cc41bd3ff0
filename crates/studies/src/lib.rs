//! Turns a job into a task, for whichever shell runs it.

mod published;
mod threads;

use sandtable_catalog::open;
use sandtable_engine::Task;
use sandtable_model::{Failure, Job, Reply};

pub use threads::roll_on_threads;

/// As much of one trial as anybody reads on a page.
const MAX_EVENTS: usize = 200;

pub fn start(job: &Job) -> Result<Task<Reply>, Failure> {
    Ok(match job {
        Job::Describe(scenario) => {
            let game = open(scenario)?;
            Task::at_once(move || Ok(Reply::Described(Box::new(game.setup().clone()))))
        }
        Job::Solve(scenario) => open(scenario)?.solve()?.map(|report| Reply::Solved(report.into())),
        Job::Roll(scenario, span) => open(scenario)?.roll(*span)?.map(Reply::Rolled),
        Job::Replay(scenario, pick) => {
            open(scenario)?.replay(pick, MAX_EVENTS)?.map(|story| Reply::Replayed(story.into()))
        }
        Job::CheckPublished(experiment) => published::check(experiment)?.map(Reply::Checked),
    })
}
