//! What went wrong, each with a way on.

use sandtable_report::Failure;
use sandtable_scenario::{Setup, View};
use sandtable_words::Problem;
use yew::prelude::*;

use super::remarks::{fixes, with_code};
use super::widgets::alert;
use super::{Act, sends};
use crate::state::{Action, Edit, State};

pub(super) fn page_alerts(state: &State, act: &Act) -> Html {
    let dismiss = Some(("Dismiss", sends(act, || Action::Notify(None))));
    html! { { for state.notice.as_ref().map(|text| alert(text, dismiss)) } }
}

/// Why the answer on the page is not the answer to the values on the page.
pub(super) fn answer_alerts(state: &State, act: &Act) -> Html {
    let work = &state.work;
    let breakdown = work.breakdown.as_ref().map(|why| {
        let text = format!(
            "The worker that rolls the dice has stopped: {}. Your values are safe.",
            why.trim_end_matches('.')
        );
        alert(&text, Some(("Try again", sends(act, || Action::Resume))))
    });
    let problems = work
        .setup
        .iter()
        .flat_map(|setup| setup.problems.iter().filter_map(|p| unknown_key(setup, p, act)));
    html! {
        <>
            { for breakdown }
            if let Some(withdrawn @ Failure::Withdrawn(_)) = work.why_not_exact() {
                { alert(&format!("{withdrawn} The figures here are rolled."), None) }
            }
            { for work.failure.as_ref().and_then(|failure| unanswered(state, failure, act)) }
            { for problems }
        </>
    }
}

/// While the editor is open, a mistake in the script is shown under it.
fn unanswered(state: &State, failure: &Failure, act: &Act) -> Option<Html> {
    match (failure, state.script()) {
        (Failure::Input(_), Some(_)) if state.is_editing => {
            state.work.answer.is_none().then(|| html! { <p class="loading">{ "The answer comes when the script’s mistake is mended." }</p> })
        }
        (Failure::Input(problems), Some(_)) if let Some(offers) = problems.first().and_then(|first| fixes(first, true, act)) => {
            let Problem { message, excerpt, .. } = &problems[0];
            Some(html! {
                <div class="alert doubt" role="alert">
                    <p>{ format!("Line {} of this script needs a choice before it can be answered.", excerpt.as_ref()?.line) }</p>
                    <pre>{ excerpt.as_ref()?.text.trim() }</pre>
                    <p>{ with_code(message) }</p>
                    { offers }
                    for later in &problems[1..] {
                        <p>{ with_code(&later.to_string()) }</p>
                    }
                </div>
            })
        }
        (Failure::Input(_), Some(_)) => {
            let remedy = state.embed.is_none().then(|| ("Open the script", sends(act, || Action::OpenEditor)));
            Some(alert(&format!("This script has a mistake. {failure}"), remedy))
        }
        _ => Some(failed(failure, act)),
    }
}

pub(super) fn failed(failure: &Failure, act: &Act) -> Html {
    let remedy = match failure.clone() {
        Failure::Fault { replay: Some(pick), .. } => {
            Some(("See it happen", sends(act, move || Action::Show(View::Trial(pick.clone())))))
        }
        _ => None,
    };
    alert(&failure.to_string(), remedy)
}

/// Any other problem is shown beside its field.
fn unknown_key(setup: &Setup, problem: &Problem, act: &Act) -> Option<Html> {
    let is_an_army = |key: &String| setup.forces().any(|(_, force)| force.key == *key);
    let key = problem.key.clone().filter(|key| setup.field(key).is_none() && !is_an_army(key))?;
    let remove = sends(act, move || Action::Edit(key.clone(), Edit::Reset));
    Some(alert(&problem.to_string(), Some(("Leave it out", remove))))
}
