//! The page as a compact frame in somebody's article.

use sandtable_scenario::{Embed, Pick, View};
use yew::prelude::*;

use super::answer_chart::AnswerChart;
use super::chart::charts;
use super::{Act, LateViews, alerts, batch, credit, form, remarks, summary};
use crate::browser::Address;
use crate::state::State;

pub(super) fn embedded(
    state: &State,
    Embed { keys, .. }: &Embed,
    late: LateViews,
    act: &Act,
) -> Html {
    let work = &state.work;
    let is_study = matches!(state.view, View::Compare | View::Sweep);
    let chart = work.answer.as_ref().and_then(|answer| {
        if answer.setup.map.is_some() {
            return Some(AnswerChart::Breaks(answer.clone()));
        }
        let measure = answer.setup.measures.iter().find(|measure| measure.charted)?;
        Some(AnswerChart::measure_of(state, answer, measure))
    });
    let method = work
        .answer
        .as_ref()
        .filter(|_| !is_study && !state.is_on_the_dice_page())
        .map(|answer| format!("{}. ", answer.best.method_in_words(&answer.setup.trial)));
    let href = Address::base().zip(state.link()).map(|(base, link)| format!("{base}{link}"));
    html! {
        <main class="embedded" id="results" aria-busy={work.is_busy().to_string()}>
            { alerts::page_alerts(state, act) }
            if state.is_on_the_dice_page() {
                { late.dice_page(state, act) }
            } else if matches!(state.view, View::Trial(Pick::Played(_))) {
                { alerts::answer_alerts(state, act) }
                { batch::search(work, act) }
                { form::rows_of(state, keys, act) }
                { late.panel(|it| it.tab, state, act) }
            } else if is_study {
                { alerts::answer_alerts(state, act) }
                { form::rows_of(state, keys, act) }
                { late.study(|it| it.embedded, state, act) }
            } else {
                { summary::summary(state, act) }
                { form::rows_of(state, keys, act) }
                <div class={classes!(work.is_dimmed.then_some("stale"))}>{ charts(state, chart, act) }</div>
            }
            if let Some(setup) = work.setup.as_ref().filter(|setup| !setup.is_of_the_dice_page()) {
                { work.answer.as_ref().and_then(batch::assumptions) }
                { remarks::warnings(setup) }
                { batch::house_rules(setup) }
                <details class="note"><summary>{ "The values" }</summary>{ setup.values_in_words() }</details>
            }
            <p class="note credit">
                { method }{ credit(state) }{ " " }
                if href.is_some() {
                    <a {href} target="_blank" rel="noopener">{ "Open in Sandtable" }</a>
                }
            </p>
        </main>
    }
}
