//! Turns a job into a task, for whichever shell runs it.

use sandtable_engine::Library;
use sandtable_engine::Task;
use sandtable_report::{Failure, Story};
use sandtable_words::grouped;

use crate::{Job, Reply, list_trials};

/// As much of one trial as anybody reads on a page.
const MAX_EVENTS: usize = 200;

/// A game with bots is shown a step at a time, so it is told whole.
const MAX_STEPS_SHOWN: usize = 20_000;

/// As many dice as anybody reads in one event.
const MAX_ROLLS: usize = 200;

pub fn start(library: &'static dyn Library, job: &Job) -> Result<Task<Reply>, Failure> {
    let open = |scenario| library.open(scenario);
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
        Job::CheckPublished(experiment) => {
            crate::published::check(library, experiment)?.map(Reply::Checked)
        }
        Job::Study(batch) => {
            crate::study_points::answer_all(library, batch.clone()).map(Reply::Studied)
        }
        Job::Transcribe(scenario) => Task::ready(Reply::Transcribed(library.transcribe(scenario)?)),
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
