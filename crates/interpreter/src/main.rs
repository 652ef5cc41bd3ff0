//! The web worker for scripts, which fetches its other parts as jobs need them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use sandtable_engine::{Game, Library};
use sandtable_interpreter::{Parts, SCRIPTS};
use sandtable_scenario::Scenario;
use sandtable_words::Problem;
use sandtable_worker::Job;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

struct Fetched(Mutex<Parts>);

static FETCHED: Fetched = Fetched(Mutex::new(Parts::NONE));

fn parts() -> MutexGuard<'static, Parts> {
    FETCHED.0.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Library for Fetched {
    fn open(&self, scenario: &Scenario) -> Result<Game, Problem> {
        parts().open(scenario)
    }

    fn open_without_form(&self, scenario: &Scenario) -> Result<Game, Problem> {
        parts().open_without_form(scenario)
    }

    fn transcribe(&self, scenario: &Scenario) -> Result<Scenario, Problem> {
        parts().transcribe(scenario)
    }
}

#[wasm_split(choices, fallible)]
fn choices() -> Result<(), SplitLoaderError> {
    parts().choices = SCRIPTS.choices;
    Ok(())
}

#[wasm_split(rosters, fallible)]
fn rosters() -> Result<(), SplitLoaderError> {
    parts().rosters = SCRIPTS.rosters;
    Ok(())
}

#[wasm_split(battle, fallible)]
fn battle() -> Result<(), SplitLoaderError> {
    parts().battle = SCRIPTS.battle;
    Ok(())
}

#[wasm_split(replays, fallible)]
fn replays() -> Result<(), SplitLoaderError> {
    parts().replays = SCRIPTS.replays;
    Ok(())
}

#[wasm_split(advice, fallible)]
fn advice() -> Result<(), SplitLoaderError> {
    parts().advice = SCRIPTS.advice;
    Ok(())
}

#[wasm_split(dice, fallible)]
fn dice_page() -> Result<(), SplitLoaderError> {
    parts().dice_page = SCRIPTS.dice_page;
    Ok(())
}

#[wasm_split(transcribe, fallible)]
fn transcribe() -> Result<(), SplitLoaderError> {
    parts().transcribe = SCRIPTS.transcribe;
    Ok(())
}

/// A word that is only in a comment costs a download, and does no other harm.
async fn fetch_for(job: &Job) -> Result<(), SplitLoaderError> {
    let has =
        |word: &str| job.scenarios().iter().flat_map(|it| &it.rules).any(|it| it.contains(word));
    if has("choose") {
        choices().await?;
    }
    if has("roster") {
        rosters().await?;
        if has("battle") {
            battle().await?;
        }
    }
    if job.scenarios().iter().any(|it| it.experiment == Scenario::DICE) {
        dice_page().await?;
    }
    if matches!(job, Job::Replay(..) | Job::Advise(_) | Job::ListTrials(_)) {
        replays().await?;
        if has("choose") {
            advice().await?;
        }
    }
    if let Job::Transcribe(_) = job {
        transcribe().await?;
    }
    Ok(())
}

fn main() {
    sandtable_worker::serve_in_parts(&FETCHED, async |job| fetch_for(job).await.is_ok());
}
