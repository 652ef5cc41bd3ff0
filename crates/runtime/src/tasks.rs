//! Turns a job into a task, for whichever shell runs it.

use std::future::ready;

use sandtable_engine::{Library, Task};
use sandtable_report::{Failure, Story};

use sandtable_words::grouped;

use crate::study_points::answer_all;
use crate::{Job, Reply, list_trials, published};

/// As much of one trial as anybody reads on a page.
const MAX_EVENTS: usize = 200;

/// A game with bots is shown a step at a time, so it is told whole.
const MAX_STEPS_SHOWN: usize = 20_000;

/// As many dice as anybody reads in one event.
const MAX_ROLLS: usize = 200;

/// The game is opened at once, so that the task's time is that of its trials alone.
pub fn start(library: &'static dyn Library, job: Job) -> Result<Task<Reply>, Failure> {
    let open = |scenario| library.open(&scenario);
    Ok(match job {
        Job::Describe(scenario) => {
            Task::new(ready(Ok(Reply::Described(open(scenario)?.setup().clone().into()))))
        }
        Job::Solve(scenario) => open(scenario)?.solve().map(|report| Reply::Solved(report.into())),
        Job::Roll(scenario, span) => open(scenario)?.roll(span).map(Reply::Rolled),
        Job::Replay(scenario, pick) => {
            let game = open(scenario)?;
            let most = if game.is_only_rolled() { MAX_STEPS_SHOWN } else { MAX_EVENTS };
            game.replay(&pick, most).map(|story| Reply::Replayed(shortened(story).into()))
        }
        Job::CheckPublished(id) => Task::new(published::check(library, id)).map(Reply::Checked),
        Job::Study(batch) => Task::new(answer_all(library, batch)).map(Reply::Studied),
        Job::Transcribe(it) => Task::new(ready(Ok(Reply::Transcribed(library.transcribe(&it)?)))),
        Job::ListTrials(scenario) => list_trials(open(scenario)?, drop).map(Reply::Listed),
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
