//! Turns a job into a task, for whichever shell runs it.

use std::future::ready;
use std::sync::{Mutex, PoisonError};

use sandtable_engine::{Game, Library, Task};
use sandtable_report::{Failure, Story};
use sandtable_scenario::{Pick, Scenario};
use sandtable_words::{Problem, grouped};

use crate::study_points::answer_all;
use crate::{Job, Reply, list_trials, published};

/// As much of one trial as anybody reads on a page.
const MAX_EVENTS: usize = 200;

/// A game with bots is shown a step at a time, so it is told whole.
const MAX_STEPS_SHOWN: usize = 20_000;

/// As many dice as anybody reads in one event.
const MAX_ROLLS: usize = 200;

/// The last game that had choices or commanders. The batch and the replays that follow need what it has worked out.
static LAST: Mutex<Option<Game>> = Mutex::new(None);

fn open(library: &dyn Library, scenario: &Scenario) -> Result<Game, Problem> {
    let (game, mut last) =
        (library.open(scenario)?, LAST.lock().unwrap_or_else(PoisonError::into_inner));
    let game = last.iter().fold(game, Game::knowing);
    *last = (game.setup().aim.is_some() || game.setup().map.is_some()).then(|| game.clone());
    Ok(game)
}

/// The game is opened at once, so that the task's time is that of its trials alone.
pub fn start(library: &'static dyn Library, job: Job) -> Result<Task<Reply>, Failure> {
    let open = |scenario| open(library, &scenario);
    Ok(match job {
        Job::Describe(scenario) => {
            Task::new(ready(Ok(Reply::Described(open(scenario)?.setup().clone().into()))))
        }
        Job::Solve(scenario) => open(scenario)?.solve().map(|report| Reply::Solved(report.into())),
        Job::Roll(scenario, span) => open(scenario)?.roll(span).map(Reply::Rolled),
        Job::Replay(scenario, pick) => {
            let game = open(scenario)?;
            let most = if game.is_only_rolled() || matches!(pick, Pick::Played(_)) {
                MAX_STEPS_SHOWN
            } else {
                MAX_EVENTS
            };
            game.replay(&pick, most).map(|story| Reply::Replayed(shortened(story).into()))
        }
        Job::Advise(scenario) => open(scenario)?.advise().map(Reply::Advised),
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
