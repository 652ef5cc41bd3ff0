//! What `run` adds for rules with choices.

use std::task::Poll;

use indicatif::ProgressBar;
use sandtable_charts::Picture;
use sandtable_engine::{Game, Task, progress};
use sandtable_report::{Advice, Failure, Report, Stakes};
use sandtable_scenario::Setup;

use crate::error::Error;
use crate::messages::remark;
use crate::output::Folder;

/// Finishes a long task, and says on a terminal how far it has come.
pub(crate) fn patiently<T: 'static>(mut task: Task<T>) -> Result<T, Failure> {
    let spinner = ProgressBar::new_spinner();
    let done = loop {
        match task.advance(1 << 22) {
            Ok(Poll::Pending) => {
                progress().into_iter().for_each(|doing| spinner.set_message(doing))
            }
            Ok(Poll::Ready(answer)) => break Ok(answer),
            Err(failure) => break Err(failure),
        }
    };
    spinner.finish_and_clear();
    done
}

/// `None` for rules with no choices, or with too many to solve.
pub(crate) fn advice(game: &Game, folder: &Folder) -> Result<Option<Advice>, Error> {
    let advice = match game.setup().aim.as_ref().map(|_| patiently(game.advise())) {
        Some(Err(why @ Failure::TooBig(_))) => {
            remark("warning", &format!("{why} So there is no advice on its choices."));
            None
        }
        advice => advice.transpose()?,
    };
    for choice in advice.iter().flat_map(|it| &it.choices) {
        let name = format!("choice-{}-{}", choice.line, choice.side.letter());
        folder.write(&name, || Picture::of_choice(game.setup(), choice))?;
    }
    Ok(advice)
}

pub(crate) fn as_text(setup: &Setup, report: &Report, advice: Option<&Advice>) -> String {
    let Some(aim) = report.aim else { return String::new() };
    let mut lines = vec![Stakes::assumptions(setup, aim.play)];
    if let Some((low, high)) = aim.low.zip(aim.high) {
        lines.push(format!(
            "The aim’s value is {:.9}, proved to within {:.0e}.",
            aim.value,
            high - low
        ));
    }
    if let Some(advice) = advice {
        lines.extend([String::new()].into_iter().chain(advice.on_skill(setup)));
        lines.extend(
            ["\nFalse choices".to_owned()].into_iter().chain(advice.on_false_choices(setup)),
        );
        for choice in advice.choices.iter().filter(|it| it.matters()) {
            lines.extend(
                [format!("\n{}", choice.title(setup))].into_iter().chain(choice.on_play(setup)),
            );
        }
        lines.extend(Advice::footnote(setup).map(|note| format!("\n{note}")));
    }
    lines.join("\n")
}
