//! The tabs of the studies, and what they share.

mod balance;
mod chart;
mod compare;
mod games_needed;
mod playtest_source;
mod playtests;
mod prices;
mod profiles;
mod sensitivity;
mod sweep;
mod value;

use std::collections::BTreeMap;

use sandtable_scenario::{Field, Listed, Named, Setup, Study, View};
use sandtable_studies::Metric;
use sandtable_words::grouped;

use yew::prelude::*;

use self::chart::StudyChart;
use super::chart::charts;
use super::select::Select;
use super::widgets::{meter, typed};
use super::{Act, batch, credit, sends};
use crate::state::{Action, Finding, State};

/// What every part of a study's tab needs.
#[derive(Clone, Copy)]
struct StudyContext<'a> {
    state: &'a State,
    setup: &'a Setup,
    study: &'a Study,
    act: &'a Act,
}

pub(super) fn panel(state: &State, act: &Act) -> Html {
    let Some(setup) = &state.work.setup else { return html! {} };
    let context = StudyContext { state, setup, study: &state.study, act };
    let (name, controls, found) = match state.view {
        View::Compare => ("compare", compare::controls(context), compare::found(context)),
        View::Sweep => ("sweep", sweep::controls(context), sweep::found(context)),
        View::Balance => ("balance", balance::controls(context), balance::found(context)),
        View::Sensitivity => {
            ("sensitivity", sensitivity::controls(context), sensitivity::found(context))
        }
        View::Prices => ("prices", prices::controls(context), prices::found(context)),
        _ => ("playtests", playtests::controls(context), playtests::found(context)),
    };
    let open_study = &state.open_study;
    // A mean has no goal until one is typed, which is no mistake.
    let is_only_a_prompt =
        state.view == View::Balance && state.study.goal.is_none() && state.study.vary.is_none();
    let is_dead =
        open_study.problem.is_some() || (!setup.problems.is_empty() && state.view != View::Prices);
    html! {
        <div class="study" key={format!("{} {name}", setup.experiment)} data-study={name}>
            { controls }
            if let Some(problem) = &open_study.problem {
                <p class={if is_only_a_prompt { "note" } else { "problem" }} role="alert">{ problem.to_string() }</p>
            }
            <div id={(state.view != View::Playtests).then_some("finding")} class={classes!("found", open_study.is_stale.then_some("stale"))} inert={is_dead}>
                <div class="context">
                    { state.has_landed.then(|| html! { <><p class="note">{ credit(state) }</p>{ batch::folded_changes(setup) }</> }) }
                </div>
                { found }
            </div>
            if state.view == View::Playtests {
                { playtests::sources(context) }
            }
        </div>
    }
}

/// A study's finding without its controls.
pub(super) fn embedded(state: &State, act: &Act) -> Html {
    let Some(setup) = &state.work.setup else { return html! {} };
    let (context, open_study) =
        (StudyContext { state, setup, study: &state.study, act }, &state.open_study);
    let found = match &open_study.finding {
        Some(Finding::Compare(found)) => html! {
            <>{ context.says(found.sentences(), found.method.label()) }{ charts(state, [StudyChart::Variants(found.clone())], act) }{ compare::table(found) }</>
        },
        Some(Finding::Sweep(swept)) => html! {
            <>{ charts(state, [StudyChart::Sweep(swept.clone())], act) }{ context.says(swept.sentences(), swept.method.label()) }</>
        },
        _ => context.says(vec![], ""),
    };
    html! {
        <div class="study">
            { open_study.problem.as_ref().map(|problem| html! { <p class="problem" role="alert">{ problem.to_string() }</p> }) }
            <div class={classes!("found", open_study.is_stale.then_some("stale"))}>{ found }</div>
        </div>
    }
}

impl StudyContext<'_> {
    fn edits<E: 'static>(
        self,
        is_typed: bool,
        edit: impl Fn(&mut Study, E) + Clone + 'static,
    ) -> Callback<E> {
        self.act.reform(move |event| {
            let edit = edit.clone();
            Action::Study { edit: Box::new(move |study| edit(study, event)), is_typed }
        })
    }

    /// The handlers that rename and remove one of the variants, or of the profiles.
    fn named(
        self,
        list: fn(&mut Study) -> &mut Vec<Named>,
        at: usize,
    ) -> (Callback<InputEvent>, Callback<MouseEvent>) {
        let rename =
            move |study: &mut Study, name| _ = list(study).get_mut(at).map(|it| it.name = name);
        let remove = move |study: &mut Study, _| {
            _ = (at < list(study).len()).then(|| list(study).remove(at))
        };
        (self.edits(true, rename).reform(typed), self.edits(false, remove))
    }

    fn select(
        self,
        name: &'static str,
        label: &'static str,
        options: Vec<(String, String)>,
        chosen: String,
        onchange: Callback<String>,
    ) -> Html {
        let headings = if !["study.over", "study.by", "study.vary"].contains(&name) {
            BTreeMap::new()
        } else {
            self.headings()
        };
        let chosen = options.iter().any(|(value, _)| *value == chosen).then_some(chosen);
        html! {
            <div class="setting wide">
                <label for={name}>{ label }</label>
                <Select {name} {label} {options} {headings} {chosen} {onchange} />
            </div>
        }
    }

    fn metrics(self, chosen: Option<Metric>) -> Vec<(String, String)> {
        let mut metrics = [Metric::all(self.setup), Metric::by_outcome(self.setup)].concat();
        metrics.extend(chosen.filter(|chosen| !metrics.contains(chosen)));
        metrics.into_iter().map(|metric| (metric.key, metric.label)).collect()
    }

    /// The list of figures to watch.
    fn metric(self, label: &'static str) -> Html {
        let of = self.state.study_in_use().and_then(|study| study.of);
        let chosen = Metric::or_default(self.setup, of.as_deref()).ok();
        let key = chosen.as_ref().map(|metric| metric.key.clone()).unwrap_or_default();
        let onchange = self.edits(false, |study, key| study.of = Some(key));
        self.select("study.of", label, self.metrics(chosen), key, onchange)
    }

    /// The rules' own values come first, and then each list's, with its places last.
    fn values(self) -> Vec<(String, String)> {
        let mut fields = Vec::from_iter(self.setup.tunable());
        fields.sort_by_key(|field| {
            let is_a_cell =
                |listed: &Listed| !matches!(listed, Listed::Pick | Listed::Copies | Listed::Limit);
            field.listed.filter(is_a_cell).map(|listed| listed == Listed::Position)
        });
        fields.into_iter().map(|field| (field.key.clone(), self.setup.name_of(field))).collect()
    }

    /// In a battle, the heading that each value stands under.
    fn headings(self) -> BTreeMap<String, String> {
        let heading = |field: &Field| {
            let list = self
                .setup
                .lists
                .iter()
                .find(|list| field.key.starts_with(&format!("{}.", list.key)));
            let title = list.map_or("Rules", |list| &list.title);
            let what = if field.listed == Some(Listed::Position) { ": places" } else { "" };
            (field.key.clone(), format!("{title}{what}"))
        };
        self.setup.tunable().filter(|_| !self.setup.lists.is_empty()).map(heading).collect()
    }

    /// The finding in words, or how far the work has come.
    fn says(self, sentences: Vec<String>, method: &str) -> Html {
        let open_study = &self.state.open_study;
        let meter = open_study.progress().map(|(done, planned)| {
            let so_far =
                format!("{} of {} worked out", grouped(done as i64), grouped(planned as i64));
            let (text, button) = match open_study.is_stopped {
                true => (
                    format!("Stopped with {so_far}."),
                    ("Go on", sends(self.act, || Action::ResumeStudy)),
                ),
                false => (so_far, ("Stop", sends(self.act, || Action::StopStudy))),
            };
            meter("Scenarios worked out".to_owned(), (done as u32, planned as u32), text, button)
        });
        let last = sentences.len().saturating_sub(1);
        html! {
            <div class="says">
                { meter }
                <div role="status">
                    for (at, sentence) in sentences.into_iter().enumerate() {
                        <p>{ sentence }{ " " }if at == last { <span class="tag">{ method.to_owned() }</span> }</p>
                    }
                </div>
            </div>
        }
    }
}

/// A labelled box for a number.
fn number_box(name: String, label: &str, value: String, oninput: Callback<String>) -> Html {
    html! {
        <div class="setting">
            <label for={name.clone()}>{ label }</label>
            <input id={name.clone()} {name} {value} inputmode="decimal" autocomplete="off" oninput={oninput.reform(typed)} />
        </div>
    }
}
