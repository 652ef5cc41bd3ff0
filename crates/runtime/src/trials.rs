//! The batch's trials as CSV, one to a row.

use std::fmt::Write;
use std::task::Poll;

use sandtable_engine::{Game, Task};
use sandtable_scenario::{MAX_LISTED_TRIALS, Scale};
use sandtable_words::csv;

/// A trial that is watched costs about this many steps of one that is only counted.
const STEPS_A_TRIAL: u32 = 64;

/// Trials 1 to `runs`, or to [`MAX_LISTED_TRIALS`] if that is fewer. `check` reads the file back.
/// `progress` is told how many are listed so far.
pub fn list_trials(game: Game, progress: impl Fn(u32) + 'static) -> Task<String> {
    let setup = game.setup();
    let keys = setup.measures.iter().map(|measure| measure.key.as_str());
    let mut text = csv::row(["trial", "outcome"].into_iter().chain(keys));
    let outcomes = Vec::from_iter(setup.outcomes.iter().map(|outcome| csv::cell(&outcome.key)));
    let scales = setup.measures.clone();
    let mut trials = 1..=setup.runs().min(MAX_LISTED_TRIALS);
    let prepared = game.prepare();
    let listed = Task::in_slices(move |steps| {
        for trial in trials.by_ref().take(steps.div_ceil(STEPS_A_TRIAL) as usize) {
            let (outcome, measures) = game.ending(trial)?;
            // Writing to a string cannot fail.
            let _ = write!(text, "{trial},{}", outcomes[outcome]);
            let _ =
                measures.iter().zip(&scales).try_for_each(|(value, measure)| match measure.scale {
                    Scale::Names(_) => write!(text, ",{}", csv::cell(&measure.in_words(*value))),
                    Scale::Fraction => write!(text, ",{}", measure.value(*value)),
                    _ => write!(text, ",{value}"),
                });
            text += "\r\n";
        }
        progress(trials.start() - 1);
        Ok(if trials.is_empty() { Poll::Ready(std::mem::take(&mut text)) } else { Poll::Pending })
    });
    Task::new(async {
        prepared.await?;
        listed.await
    })
}
