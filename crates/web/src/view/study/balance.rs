//! The Balance tab.

use sandtable_studies::{Balance, Balanced, Goal, Metric, Tried, read_chance};
use sandtable_words::capitalised;
use yew::prelude::*;

use super::chart::StudyChart;
use super::{StudyContext, number_box};
use crate::state::{Action, Edit, Finding};
use crate::view::chart::charts;
use crate::view::download::WithCsv;
use crate::view::{figure, sends};

pub(super) fn controls(context: StudyContext) -> Html {
    let StudyContext { state, setup, study, .. } = context;
    let vary = study.vary.clone().or_else(|| Balance::default_key(setup)).unwrap_or_default();
    let goal = study.goal.clone().unwrap_or_else(|| Goal::default_text(setup));
    let (key, target) = goal.rsplit_once('=').unwrap_or((&goal, ""));
    let metric = Metric::read(setup, key).ok();

    let mut goals = Vec::from_iter(
        Metric::share(setup).map(|_| (Goal::EVEN.to_owned(), "Even odds".to_owned())),
    );
    goals.extend(context.metrics(metric.clone()));
    // A chance starts at a half, and a mean at about what it is now.
    let start = |metric: Metric| {
        let now = || {
            Some(metric.estimate(&state.work.answer.as_ref()?.best).ok()?.value.round().to_string())
        };
        let target =
            if metric.unit.is_none() { "50%".to_owned() } else { now().unwrap_or_default() };
        format!("{}={target}", metric.key)
    };
    let starts = Vec::from_iter(Metric::all(setup).into_iter().map(start));
    let choose = context.edits(false, move |study, key: String| {
        let start = starts.iter().find(|start| start.starts_with(&format!("{key}=")));
        study.goal = Some(start.cloned().unwrap_or(key));
    });
    html! {
        <div class="settings">
            { context.select("study.vary", "Find the value of", context.values(), vary, context.edits(false, |study, key| study.vary = Some(key))) }
            { context.select("study.goal", "That gives", goals, key.to_owned(), choose) }
            { metric.map(|metric| target_box(context, metric, target)) }
        </div>
    }
}

fn target_box(context: StudyContext, Metric { key, unit, .. }: Metric, target: &str) -> Html {
    let (label, sign) =
        unit.map_or(("Percent".to_owned(), "%"), |unit| (capitalised(&unit.many), ""));
    let shown = match target.strip_suffix('%') {
        Some(percent) => percent.to_owned(),
        None => read_chance(target)
            .ok()
            .filter(|_| !sign.is_empty())
            .map_or(target.to_owned(), |chance| ((chance * 1e9).round() / 1e7).to_string()),
    };
    let oninput = context
        .edits(true, move |study, typed: String| study.goal = Some(format!("{key}={typed}{sign}")));
    number_box("study.target".to_owned(), &label, shown, oninput)
}

pub(super) fn found(context: StudyContext) -> Html {
    let Some(Finding::Balance(found)) = &context.state.open_study.finding else {
        return context.says(vec![], "");
    };
    html! {
        <>
            { context.says(found.sentences(), found.method.label()) }
            if found.best.is_some() {
                <WithCsv title="Balance">
                    <table class="neighbours">
                        <thead>
                            <tr><th scope="col">{ &found.name }</th><th scope="col">{ &found.goal.metric.label }</th><td /></tr>
                        </thead>
                        <tbody>{ for found.neighbours().map(|at| neighbour(context, found, at)) }</tbody>
                    </table>
                </WithCsv>
            }
            { charts(context.state, [StudyChart::Balance(found.clone())], context.act) }
        </>
    }
}

fn neighbour(context: StudyContext, found: &Balanced, at: usize) -> Html {
    let (Tried { value, estimate }, is_best) = (&found.tried[at], found.best == Some(at));
    let (key, chosen, words) = (found.field.key.clone(), value.clone(), found.value_in_words(at));
    let is_applied = *value == found.field.value;
    let onclick =
        sends(context.act, move || Action::Edit(key.clone(), Edit::Choose(chosen.clone())));
    let verb = if is_applied { "In use" } else { "Apply" };
    html! {
        <tr class={classes!(is_best.then_some("best"))}>
            <th scope="row">{ &words }</th>
            if let Ok(estimate) = estimate {
                <td>{ figure(&found.figure(*estimate)) }</td>
                <td><button class={if is_best { "solid" } else { "link" }} {onclick} aria-disabled={is_applied.to_string()} aria-label={format!("{verb} {words}")}>{ verb }</button></td>
            } else {
                <td colspan="2" class="why">{ estimate.clone().err() }</td>
            }
        </tr>
    }
}
