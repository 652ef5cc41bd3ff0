//! The Playtests tab.

use sandtable_scenario::Outcome;
use sandtable_studies::{Checks, blank_sheet};
use sandtable_words::{grouped, number};

use yew::prelude::*;
use yew_autoprops::autoprops;

use super::chart::StudyChart;
use super::games_needed::GamesNeeded;
use super::{StudyContext, playtest_source};
use crate::browser::{self, Download};
use crate::state::{Action, Finding, PlaytestFile, Shared};
use crate::view::Act;
use crate::view::chart::charts;
use crate::view::download::{WithCsv, use_saver};
use crate::view::widgets::{file_chooser, typed};

pub(super) fn controls(StudyContext { setup, act, .. }: StudyContext) -> Html {
    let log = setup.log.as_ref().map(|log| format!("{log}, or ")).unwrap_or_default();
    let hint = format!(
        "It may be {log}a sheet with a row for each {} or a count of each outcome: .xlsx, .ods, CSV or copied cells. It is read and kept in this browser alone.",
        setup.trial.one
    );
    let blank = Download::new(&format!("{} results", setup.experiment), "csv", blank_sheet(setup));
    let tally = |(outcome, count): (&Outcome, u32)| {
        format!("\n{}, {count}", outcome.label.replace(',', ""))
    };
    let example = "Outcome, Count".to_owned()
        + &String::from_iter(setup.outcomes.iter().zip([7, 3]).map(tally));
    html! { <FileDrop {hint} {example} {blank} act={act.clone()} /> }
}

/// A paste is taken at once and never put in the box, which a long log would freeze.
#[autoprops]
#[component]
fn FileDrop(hint: &String, example: &String, blank: &Download, act: &Act) -> Html {
    let (text, type_in) = browser::use_typed("results".to_owned());
    let (saver, blank) = (use_saver(), blank.clone());
    let (is_over, has_text) = (use_state_eq(|| false), !text.is_empty());
    let add = act.reform(Action::AddSources);
    let onpaste = {
        let add = add.clone();
        move |event: Event| {
            if !has_text {
                event.prevent_default();
                add.emit(browser::pasted(&event));
            }
        }
    };
    let oninput = type_in.reform(typed);
    let read_box = {
        let (text, add) = (text.clone(), add.clone());
        move |_| {
            add.emit(Vec::from_iter(browser::block(&text.as_str().into())));
            type_in.emit(String::new());
        }
    };
    let hover = |is: bool| {
        let is_over = is_over.setter();
        move |event: DragEvent| {
            event.prevent_default();
            is_over.set(is);
        }
    };
    let ondrop = {
        let (add, leave) = (add.clone(), hover(false));
        move |event: DragEvent| {
            let Some(data) = event.data_transfer() else { return };
            let mut files = browser::chosen_files(data.files());
            let text = data
                .get_data("text/plain")
                .ok()
                .filter(|text| files.is_empty() && !text.is_empty());
            files.extend(text.and_then(|text| browser::block(&text.into())));
            leave(event);
            add.emit(files);
        }
    };

    html! {
        <div class={classes!("file-drop", is_over.then_some("over"))} ondragover={hover(true)} ondragleave={hover(false)} {ondrop}>
            <label for="results-text">{ "Paste or drop what your testers sent" }</label>
            <textarea id="results-text" rows="3" placeholder={example.clone()} value={text.clone()} spellcheck="false" aria-describedby="results-hint" {onpaste} {oninput} />
            <p class="note" id="results-hint">{ hint }</p>
            <div class="pin">
                if has_text {
                    <button class="solid" data-once="" onclick={read_box}>{ "Read this text" }</button>
                }
                { file_chooser("Choose files", true, add) }
                <button class="link" onclick={move |_| saver.save(blank.clone())}>{ "Blank sheet to hand out" }</button>
            </div>
        </div>
    }
}

fn checks(context: StudyContext<'_>) -> Option<&Shared<Checks>> {
    match &context.state.open_study.finding {
        Some(Finding::Check(checks)) => Some(checks),
        _ => None,
    }
}

pub(super) fn found(context: StudyContext) -> Html {
    if context.state.playtests.in_use(&context.setup.experiment).any(PlaytestFile::has_questions) {
        return html! { <div class="says"><p role="status">{ "There is no verdict until the questions below are answered." }</p></div> };
    }
    let Some(checks) = checks(context).filter(|checks| checks.all.trials > 0) else {
        return context.says(vec![], "");
    };
    let all = &checks.all;
    let outcomes = all.outcomes.iter().filter(|counted| counted.is_worth_a_row());
    let outcomes = outcomes.map(|c| {
        (&c.outcome.key, c.outcome.label.clone(), grouped(c.observed), number(c.expected))
    });
    let measures = all
        .measures
        .iter()
        .map(|m| (&m.measure.key, all.label_of(m), number(m.observed), number(m.expected)));
    let skipped: u32 =
        checks.sources.iter().map(|source| source.skipped.len() as u32 + source.unlisted).sum();
    html! {
        <>
            { context.says(checks.sentences(), &format!("{} prediction", checks.method.label())) }
            <WithCsv title="Playtests">
                <table class="played" data-trials={all.trials.to_string()} data-p-value={all.p_value.to_string()}>
                    <thead>
                        <tr><td /><th scope="col">{ "Played" }</th><th scope="col">{ "Predicted" }</th></tr>
                    </thead>
                    <tbody>
                        for (key, label, observed, expected) in outcomes.chain(measures) {
                            <tr><th scope="row">{ label }</th><td data-observed={key.clone()}>{ observed }</td><td>{ expected }</td></tr>
                        }
                    </tbody>
                </table>
            </WithCsv>
            if skipped > 0 {
                <p class="note">{ format!("{} more had no result to count. Each is listed under its source.", grouped(skipped)) }</p>
            }
        </>
    }
}

/// What comes under the verdict: each source, the charts, and the games needed.
pub(super) fn sources(context: StudyContext) -> Html {
    let sent = Vec::from_iter(context.state.playtests.of(&context.setup.experiment));
    let checks = checks(context);
    let charted = checks.iter().flat_map(|checks| {
        let measures = checks.all.measures.iter().enumerate();
        measures
            .filter(|(_, averaged)| averaged.measure.charted)
            .map(|(at, _)| StudyChart::Played((*checks).clone(), at))
    });
    html! {
        <>
            if !sent.is_empty() {
                <h3>{ "Each source" }</h3>
                <ul class="sent">{ for sent.iter().map(|sent| playtest_source::row(context, sent, checks.map(|checks| &**checks))) }</ul>
            }
            <div class={classes!("found", context.state.open_study.is_stale.then_some("stale"))}>{ charts(context.state, charted, context.act) }</div>
            <GamesNeeded trial={context.setup.trial.clone()} />
        </>
    }
}
