//! The answer: a sentence, and a bar shared among the outcomes.

use sandtable_charts::Ink;
use sandtable_report::{Figure, Headline};
use sandtable_scenario::{Ending, Field, Focus, Listed, Outcome, Quantity, View};
use sandtable_words::odds;
use yew::prelude::*;

use super::{Act, alerts, batch, figure, sends};
use crate::state::{Action, Answer, State};

/// With this many outcomes, they get a chart of their own.
pub(super) const MANY_OUTCOMES: usize = 5;

pub(super) fn summary(state: &State, act: &Act) -> Html {
    let work = &state.work;
    let bad_fields = || {
        work.setup
            .iter()
            .flat_map(|setup| setup.problems.iter().filter_map(|p| setup.field(p.key.as_ref()?)))
    };
    let is_in_a_tab = |field: &Field| {
        field.is_of_a_list() && !matches!(field.listed, Some(Listed::Copies | Listed::Limit))
    };
    let (has_bad_field, has_bad_list) =
        (bad_fields().next().is_some(), bad_fields().any(is_in_a_tab));
    let setups = || work.setup.iter();
    let bad_army = setups().flat_map(|setup| {
        setup.problems.iter().filter(|it| {
            setup.forces().any(|(_, army)| army.is_an_army && it.key.as_ref() == Some(&army.key))
        })
    });
    let bad_army = bad_army.map(ToString::to_string).next();
    let is_of_a_roster = |field: &Field| {
        let list = field.key.split('.').next().unwrap_or_default();
        setups().any(|setup| {
            setup.map.is_none() || setup.list(list).is_some_and(|it| it.roster.is_some())
        })
    };
    let (lists, tab) = match bad_fields().any(is_of_a_roster) {
        true => ("the roster", View::Roster),
        false => ("the armies or the terrain", View::Armies),
    };
    let (pinned, unpinned) = work
        .answer
        .as_ref()
        .map(|answer| outcomes(answer, state.before.as_ref(), act))
        .unwrap_or_default();
    let stale = work.is_dimmed.then_some("stale");
    html! {
        <>
            <div class="summary" id="answer" tabindex="-1">
                { alerts::answer_alerts(state, act) }
                if let Some(answer) = &work.answer {
                    <div class={classes!("answer", stale)} inert={work.is_dimmed}>
                        { sentence(answer) }
                        { pinned }
                    </div>
                } else if work.is_busy() {
                    <p class="loading">{ "Setting out the table…" }</p>
                }
                { batch::search(work, act) }
                if let (Some(progress), Some(setup)) = (work.progress(), &work.setup) {
                    { batch::meter(progress, &setup.trial, act) }
                }
                if has_bad_list && state.view != tab && state.embed.is_none() {
                    <p class="waiting">
                        { format!("Something in {lists} needs mending. ") }
                        <button class="link" onclick={sends(act, move || Action::Show(tab.clone()))}>{ "Show it" }</button>
                    </p>
                } else if let Some(problem) = bad_army {
                    <p class="waiting">{ problem }</p>
                } else if has_bad_field {
                    <p class="waiting">{ "Mend the marked value to get a new answer." }</p>
                }
                <p class="hidden" role="status">{ announcement(state) }</p>
            </div>
            <div class={classes!("unpinned", stale)} inert={work.is_dimmed}>{ unpinned }</div>
        </>
    }
}

/// Only a settled answer is read out, not each step of a batch.
fn announcement(state: &State) -> String {
    let answer = state.work.answer.as_ref().filter(|_| !state.work.is_dimmed);
    let settled = answer.filter(|answer| answer.exact().is_some() || !state.work.is_busy());
    let headline = settled.and_then(|answer| Headline::new(&answer.setup, &answer.best));
    headline.map(|headline| headline.to_string()).unwrap_or_default()
}

fn sentence(Answer { setup, best, .. }: &Answer) -> Html {
    let Some(Headline { before, figure: number, after, tone, .. }) = Headline::new(setup, best)
    else {
        return html! {};
    };
    let only = match best.shown_outcomes(setup)[..] {
        [only] => Some(&only.key),
        _ => None,
    };
    let ink = Ink::of_tone(tone);
    html! {
        <h2 class="headline">
            { before }
            <strong class={ink.name()} data-outcome={only.cloned()} data-p={only.map(|key| best.outcomes[key].p.to_string())}>
                { figure(&number) }
            </strong>
            { after }
        </h2>
    }
}

/// What stays in view with the sentence, and what does not: a long list would fill a phone.
fn outcomes(answer: &Answer, before: Option<&Answer>, act: &Act) -> (Html, Html) {
    let Answer { setup, best, .. } = answer;
    let shown = best.shown_outcomes(setup);
    if shown.len() < 2 {
        return Default::default();
    }
    let show = |outcome: &Outcome| {
        let key = outcome.key.clone();
        sends(act, move || Action::ShowEnding(Ending::Outcome(key.clone())))
    };
    let part = |outcome: &Outcome| {
        let style = format!("width: {:.3}%", best.outcomes[&outcome.key].p * 100.0);
        html! { <span class={Ink::of_tone(outcome.tone).name()} {style} onclick={show(outcome)} /> }
    };
    let row = |outcome: &Outcome| {
        let chance = &best.outcomes[&outcome.key];
        let title = (!chance.impossible)
            .then(|| format!("See {} that ends this way", setup.trial.with_article()));
        html! {
            <li class={Ink::of_tone(outcome.tone).name()}>
                <button onclick={show(outcome)} disabled={chance.impossible} {title}>
                    <span class="who">{ &outcome.label }</span>
                    <b data-outcome={outcome.key.clone()} data-p={chance.p.to_string()}>
                        { figure(&Figure::chance(best, &outcome.key)) }
                    </b>
                    <span class="odds">{ odds(chance.p, &setup.trial).map(|odds| format!("about {odds}")) }</span>
                    <span class="was">{ before.and_then(|before| answer.was(before, &outcome.key)).map(|was| format!("was {was}")) }</span>
                </button>
            </li>
        }
    };
    let bar = html! { <div class="split" aria-hidden="true">{ for shown.iter().copied().map(part) }</div> };
    let class = classes!("outcomes", (shown.len() > 2).then_some("many"));
    let list = html! { <ul {class}>{ for shown.iter().copied().map(row) }</ul> };
    // Under a headline that is about something else, the bar would be taken for its picture.
    if let Some(Focus { of: Quantity::Mean(_), .. }) = setup.focus {
        let lead = format!("How the {} end:", setup.trial.many);
        return (html! {}, html! { <><p class="note lead">{ lead }</p>{ bar }{ list }</> });
    }
    if shown.len() > 3 { (bar, list) } else { (html! { <>{ bar }{ list }</> }, html! {}) }
}
