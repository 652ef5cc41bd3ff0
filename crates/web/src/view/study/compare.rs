//! The Compare tab.

use sandtable_charts::Ink;
use sandtable_scenario::{MAX_VARIANTS, Named};
use sandtable_studies::{Compare, Comparison};
use yew::prelude::*;

use super::StudyContext;
use super::chart::StudyChart;
use crate::state::{Action, Finding};
use crate::view::chart::charts;
use crate::view::download::WithCsv;
use crate::view::{figure, sends};

pub(super) fn controls(context: StudyContext) -> Html {
    let StudyContext { state, setup, study, .. } = context;
    let (pinned, count) = (Compare::pinned_as(setup, study), study.variants.len());
    let is_free = |name: &String| study.variants.iter().all(|variant| variant.name != *name);
    let title = state.preset().map(|preset| preset.title.clone());
    let name = title
        .into_iter()
        .chain(Compare::one_change(setup, study))
        .chain((count + 1..).map(|nth| format!("Variant {nth}")))
        .find(is_free)
        .unwrap_or_default();
    let variant = Named { name, values: setup.scenario().pinned() };
    let pin = context.edits(false, move |study, _| {
        if study.variants.len() == count {
            study.variants.push(variant.clone());
        }
    });
    let advice = match (count, pinned) {
        (0, _) if setup.rules.is_some() => {
            "Pin this script and its values, then change either to see both together.".to_owned()
        }
        (0, _) => {
            "Pin these values, then change something in the form to see both together.".to_owned()
        }
        (1, Some(_)) if setup.rules.is_some() => "Now change a value or the script.".to_owned(),
        (1, Some(_)) => "Now change something in the form.".to_owned(),
        (MAX_VARIANTS.., None) => format!(
            "{MAX_VARIANTS} is the most. Remove one to see the form’s values beside the others."
        ),
        (_, None) => format!(
            "“{}” is the values in the form. Each is measured against the first.",
            Compare::NOW
        ),
        (_, Some(_)) => "Each is measured against the first.".to_owned(),
    };
    let can_pin = pinned.is_none() && count < MAX_VARIANTS && setup.problems.is_empty();
    html! {
        <>
            <ul class="variants">
                { for study.variants.iter().enumerate().map(|(at, variant)| row(context, at, variant, pinned == Some(at))) }
            </ul>
            <div class="pin">
                <button class="solid" onclick={can_pin.then_some(pin)} aria-disabled={(!can_pin).to_string()}>{ "Pin these values" }</button>
                <p class="note">{ advice }</p>
            </div>
        </>
    }
}

fn row(
    context: StudyContext,
    at: usize,
    Named { name, values }: &Named,
    is_in_the_form: bool,
) -> Html {
    let (oninput, remove) = context.named(|study| &mut study.variants, at);
    let values = values.clone();
    let load = sends(context.act, move || Action::Load(values.clone()));
    html! {
        <li class={Ink::Nth(at).name()}>
            <input name={format!("variant.{}", at + 1)} value={name.clone()} maxlength="60" autocomplete="off" aria-label={format!("Name of variant {}", at + 1)} {oninput} />
            <button class="link" onclick={load} disabled={is_in_the_form} aria-label={format!("Load {name}")}>{ "Load" }</button>
            <button class="link" data-once="" onclick={remove} aria-label={format!("Remove {name}")}>{ "Remove" }</button>
        </li>
    }
}

pub(super) fn found(context: StudyContext) -> Html {
    let Some(Finding::Compare(found)) = &context.state.open_study.finding else {
        return context.says(vec![], "");
    };
    if found.variants.len() < 2 {
        return html! {};
    }
    let charted =
        context.setup.measures.iter().filter(|measure| measure.charted && measure.has_mean());
    let overlays = charted.map(|measure| StudyChart::Overlay(found.clone(), measure.clone()));
    html! {
        <>
            <div class="settings">{ context.metric("Compare them by") }</div>
            { context.says(found.sentences(), found.method.label()) }
            { table(found) }
            { charts(context.state, [StudyChart::Variants(found.clone())].into_iter().chain(overlays), context.act) }
        </>
    }
}

pub(super) fn table(found: &Comparison) -> Html {
    let all = || 0..found.variants.len();
    let span = (found.variants.len() + 1).to_string();
    html! {
        <WithCsv title="Variants">
            <div class="across" tabindex="0" role="group" aria-label="The variants side by side">
                <table class={classes!("beside", (found.variants.len() > 2).then_some("many"))} style={format!("--variants: {}", found.variants.len())}>
                    <thead>
                        <tr>
                            <td />
                            for (at, (name, _)) in found.variants.iter().enumerate() {
                                <th scope="col" class={Ink::Nth(at).name()}><span class="who">{ name }</span></th>
                            }
                        </tr>
                    </thead>
                    <tbody data-part="values">
                        <tr><th scope="rowgroup" colspan={span.clone()}>{ "Values that differ" }</th></tr>
                        for difference in found.differences() {
                            <tr>
                                <th scope="row">{ difference.label }</th>
                                for value in difference.values {
                                    <td>{ value }</td>
                                }
                            </tr>
                        }
                    </tbody>
                    <tbody data-part="figures">
                        <tr><th scope="rowgroup" colspan={span}>{ "What comes of them" }</th></tr>
                        for metric in found.metrics() {
                            <tr>
                                <th scope="row">{ &metric.label }</th>
                                for at in all() {
                                    <td>{ found.estimate(&metric, at).map_or(html! { "–" }, |estimate| figure(&estimate.figure())) }</td>
                                }
                            </tr>
                        }
                    </tbody>
                </table>
            </div>
        </WithCsv>
    }
}
