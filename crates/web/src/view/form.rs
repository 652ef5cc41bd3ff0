//! The form, laid out from the declarations.

use std::rc::Rc;

use sandtable_charts::Ink;
use sandtable_model::words::{capitalised, number};
use sandtable_model::{Field, Kind, Preset, Setup, Side};
use web_sys::{HtmlDetailsElement, HtmlSelectElement};
use yew::prelude::*;

use super::control::Row;
use super::{Act, batch, sends};
use crate::browser;
use crate::state::{Action, Draft, Edit, State};

pub(super) fn form(state: &State, act: &Act) -> Html {
    let (Some(setup), Some(draft)) = (&state.work.setup, &state.draft) else {
        return html! { <section class="form" aria-label="Values" /> };
    };
    let parts = Parts { setup, draft, act };
    let presets = state.experiment().map(|(_, about)| about.presets.clone()).unwrap_or_default();
    let mut folds: Vec<&str> = vec![];
    for fold in setup.fields.iter().filter_map(|field| field.fold.as_deref()) {
        if !folds.contains(&fold) {
            folds.push(fold);
        }
    }
    html! {
        <section class="form" aria-label="Values" key={setup.experiment.clone()}>
            <div class="presets">
                <Presets {presets} current={state.preset().map(|preset| preset.id.clone())} act={act.clone()} />
                <button class="link" onclick={sends(act, || Action::ResetAll)} disabled={draft.scenario.values.is_empty()}>
                    { "Reset all" }
                </button>
            </div>
            { parts.rows(None) }
            { parts.derived() }
            { for folds.into_iter().map(|title| parts.fold(title)) }
            { parts.dice(state.work.answer.as_ref().map(batch::check)) }
        </section>
    }
}

struct Parts<'a> {
    setup: &'a Rc<Setup>,
    draft: &'a Rc<Draft>,
    act: &'a Act,
}

impl Parts<'_> {
    fn fields<'s>(&'s self, fold: Option<&'s str>) -> impl Iterator<Item = &'s Field> {
        self.setup.fields.iter().filter(move |field| field.fold.as_deref() == fold)
    }

    fn row(&self, fields: Vec<Field>) -> Html {
        html! { <Row {fields} setup={self.setup.clone()} draft={self.draft.clone()} act={self.act.clone()} /> }
    }

    /// The same value of both sides shares a row.
    fn rows(&self, fold: Option<&str>) -> Html {
        let name = |field: &Field| field.side.map(|_| field.key[2..].to_owned());
        let mut rows: Vec<Vec<Field>> = vec![];
        for field in self.fields(fold) {
            match rows.iter_mut().find(|row| field.side.is_some() && name(&row[0]) == name(field)) {
                Some(row) => row.push(field.clone()),
                None => rows.push(vec![field.clone()]),
            }
        }
        rows.sort_by_key(|row| row[0].kind != Kind::Name);
        rows.into_iter().map(|row| self.row(row)).collect()
    }

    fn derived(&self) -> Html {
        let rows = self
            .setup
            .derived
            .chunk_by(|a, b| a.label == b.label)
            .filter(|_| self.setup.problems.is_empty());
        html! {
            for row in rows {
                <p class="derived">
                    { format!("{}: ", row[0].label) }
                    for (index, derived) in row.iter().enumerate() {
                        { if index > 0 { " against " } else { "" } }
                        <b class={Ink::of_side(derived.side).name()}>{ number(derived.value) }</b>
                    }
                </p>
            }
        }
    }

    fn fold(&self, title: &str) -> Html {
        let fields: Vec<_> = self.fields(Some(title)).collect();
        let changed = fields.iter().filter(|field| self.draft.is_changed(field)).count();
        let note = if changed > 0 { format!("{changed} changed") } else { String::new() };
        let names = [Side::A, Side::B].map(|side| self.setup.field(&side.key("name")));
        html! {
            <Fold title={title.to_owned()} {note} starts_open={changed > 0} has_problem={self.has_problem(&fields)}>
                if fields.iter().any(|field| field.side.is_some()) {
                    <div class="sides" aria-hidden="true">
                        for name in names.into_iter().flatten() {
                            <b class={Ink::of_side(name.side).name()}>{ name.value.to_string() }</b>
                        }
                    </div>
                }
                { self.rows(Some(title)) }
            </Fold>
        }
    }

    fn dice(&self, rolled: Option<Html>) -> Html {
        let Setup { runs, seed, trial, .. } = &**self.setup;
        let runs_in_words =
            Field { label: format!("{} to roll", capitalised(&trial.many)), ..runs.clone() };
        let roll_again = self.act.reform({
            let old = self.setup.seed();
            // Without a source of entropy, the next seed is as good.
            move |_| {
                Action::Edit(
                    "seed".into(),
                    Edit::Choose(getrandom::u32().unwrap_or(old.wrapping_add(1)).into()),
                )
            }
        });
        let has_problem = self.has_problem(&[runs, seed]);
        let note = if has_problem { String::new() } else { trial.count(self.setup.runs()) };
        html! {
            <Fold title="Dice" {note} starts_open={browser::is_wide()} {has_problem}>
                { self.row(vec![runs_in_words]) }
                <div class="seed">
                    { self.row(vec![seed.clone()]) }
                    <button onclick={roll_again}>{ "Roll again" }</button>
                </div>
                <p class="note rolled">{ rolled }</p>
            </Fold>
        }
    }

    fn has_problem(&self, fields: &[&Field]) -> bool {
        let mut keys = self.setup.problems.iter().filter_map(|problem| problem.key.as_ref());
        keys.any(|key| fields.iter().any(|field| field.key == *key))
    }
}

#[derive(Properties, PartialEq)]
struct FoldProps {
    title: AttrValue,
    note: String,
    starts_open: bool,
    has_problem: bool,
    children: Html,
}

/// It opens to show a problem, and only the visitor closes it.
#[component]
fn Fold(FoldProps { title, note, starts_open, has_problem, children }: &FoldProps) -> Html {
    let node = use_node_ref();
    use_effect_with(
        (*starts_open, *has_problem, node.clone()),
        |(starts_open, has_problem, node)| {
            if let (Some(details), true) =
                (node.cast::<HtmlDetailsElement>(), *starts_open || *has_problem)
            {
                details.set_open(true);
            }
        },
    );
    html! {
        <details ref={node}>
            <summary>{ title }<span>{ note }</span></summary>
            { children.clone() }
        </details>
    }
}

#[derive(Properties, PartialEq)]
struct PresetsProps {
    presets: Vec<Preset>,
    current: Option<String>,
    act: Act,
}

#[component]
fn Presets(PresetsProps { presets, current, act }: &PresetsProps) -> Html {
    // Once a visitor has used a select, it no longer follows its options' `selected` attributes.
    let node = use_node_ref();
    use_effect_with((current.clone(), node.clone()), |(current, node)| {
        let id = current.as_deref().unwrap_or_default();
        node.cast::<HtmlSelectElement>().into_iter().for_each(|select| select.set_value(id));
    });
    let onchange = {
        let (presets, act) = (presets.clone(), act.clone());
        move |event: Event| {
            let id = event.target_unchecked_into::<HtmlSelectElement>().value();
            let chosen = presets.iter().find(|preset| preset.id == id);
            chosen.into_iter().for_each(|preset| act.emit(Action::UsePreset(preset.clone())));
        }
    };
    html! {
        <>
            <label for="preset">{ "Preset" }</label>
            <select id="preset" ref={node} {onchange}>
                <option value="" disabled=true>{ "Your own values" }</option>
                for preset in presets {
                    <option value={preset.id.clone()}>{ &preset.title }</option>
                }
            </select>
        </>
    }
}
