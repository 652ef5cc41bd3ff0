//! Turns a job into a task, for whichever shell runs it.

mod probe;
mod published;
mod threads;
mod trials;

use std::io::Read;
use std::task::Poll;

use sandtable_catalog::open;
use sandtable_engine::{Game, Task};
use sandtable_model::words::grouped;
use sandtable_model::{Failure, Job, Matching, Problem, Reply, Results, Story};
use sandtable_playtests::Reader;

pub use threads::{roll_on_threads, survey_on_threads};
pub use trials::list_trials;

/// As much of one trial as anybody reads on a page.
const MAX_EVENTS: usize = 200;

/// A game with bots is shown a step at a time, so it is told whole.
const MAX_STEPS_SHOWN: usize = 20_000;

/// As many dice as anybody reads in one event.
const MAX_ROLLS: usize = 200;

/// As many skipped rows as anybody reads on a page.
const MAX_SKIPPED: usize = 200;

/// Reading a line costs about this many steps of a trial.
const STEPS_A_LINE: u32 = 32;

/// `file` is for a job that reads one.
pub fn start(job: &Job, file: Option<Box<dyn Read>>) -> Result<Task<Reply>, Failure> {
    Ok(match job {
        Job::Describe(scenario) => {
            let game = open(scenario)?;
            Task::at_once(move || Ok(Reply::Described(Box::new(game.setup().clone()))))
        }
        Job::Solve(scenario) => open(scenario)?.solve()?.map(|report| Reply::Solved(report.into())),
        Job::Roll(scenario, span) => open(scenario)?.roll(*span)?.map(Reply::Rolled),
        Job::Replay(scenario, pick) => {
            let game = open(scenario)?;
            let most = if game.is_only_rolled() { MAX_STEPS_SHOWN } else { MAX_EVENTS };
            game.replay(pick, most)?.map(|story| Reply::Replayed(shortened(story).into()))
        }
        Job::CheckPublished(experiment) => published::check(experiment)?.map(Reply::Checked),
        Job::Probe(probe) => probe::probe(probe.clone()).map(Reply::Probed),
        Job::Transcribe(scenario) => {
            Task::ready(Reply::Transcribed(sandtable_catalog::transcribe(scenario)?))
        }
        Job::ListTrials(scenario) => list_trials(open(scenario)?).map(Reply::Listed),
        Job::Read(scenario, matching) => {
            let file = file.ok_or_else(|| Problem::new("The file did not arrive."))?;
            read(&open(scenario)?, file, matching, MAX_SKIPPED)?.map(Reply::Read)
        }
    })
}

fn shortened(mut story: Story) -> Story {
    for event in story.events.iter_mut().filter(|event| event.rolls.len() > MAX_ROLLS) {
        event.text += &format!(
            " ({} more dice are left out here.)",
            grouped((event.rolls.len() - MAX_ROLLS) as i64)
        );
        event.rolls.truncate(MAX_ROLLS);
    }
    story
}

/// Reads a file of playtest results. Past `most_listed`, skipped rows are only counted.
pub fn read(
    game: &Game,
    file: Box<dyn Read>,
    matching: &Matching,
    most_listed: usize,
) -> Result<Task<Results>, Problem> {
    let mut reader = Reader::new(game.setup(), game.log(), file, matching, most_listed)?;
    Ok(Task::new(move |steps| {
        Ok(reader.advance(steps.div_ceil(STEPS_A_LINE))?.map_or(Poll::Pending, Poll::Ready))
    }))
}
