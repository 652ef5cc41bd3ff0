//! The form, laid out from the declarations.

use std::rc::Rc;

use sandtable_charts::Ink;
use sandtable_scenario::{Field, Kind, SEED, Setup, Side};
use sandtable_words::number;
use web_sys::HtmlDetailsElement;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::row::Row;
use super::select::Select;
use super::{Act, army, batch, battle, distinct, rules, sends};
use crate::browser;
use crate::state::{Action, Draft, Edit, State};

pub(super) fn form(state: &State, act: &Act) -> Html {
    let (Some(setup), Some(draft)) = (&state.work.setup, &state.draft) else {
        return html! { <section class="form" aria-label="Values" /> };
    };
    let parts = Parts { setup, draft, act };
    let mut groups = distinct(
        setup
            .fields
            .iter()
            .filter(|field| !field.is_of_a_list())
            .map(group_of)
            .filter(|group| *group != (None, None)),
    );
    // The turn limit that a script does not declare has no place among its sections.
    groups.sort_by_key(|group| setup.rules.is_some() && group.0 == Some("More settings"));
    html! {
        <section class="form" id="values" tabindex="-1" aria-label="Values" key={setup.experiment.clone()}>
            <div class="presets">
                if setup.rules.is_some() { <h2>{ "Values" }</h2> } else { { presets(state, act) } }
                <span>
                    if let Some(values) = state.given_values().filter(|given| !draft.holds(setup, given)) {
                        <button class="link" onclick={sends(act, move || Action::Load(values.clone()))}>{ "Back to the link’s" }</button>
                    }
                    <button class="link" onclick={sends(act, || Action::ResetAll)} disabled={draft.scenario.values.is_empty()}>
                        { "Reset all" }
                    </button>
                </span>
            </div>
            { army::armies(setup, draft, act) }
            { parts.rows((None, None)) }
            { parts.derived() }
            { for groups.into_iter().map(|group| parts.group(group)) }
            { parts.dice(state.work.answer.as_ref().map(batch::check)) }
            { setup.script.is_some().then(|| rules::edit_button(state, act)).flatten() }
        </section>
    }
}

/// Only these values, for an embed.
pub(super) fn rows_of(state: &State, keys: &[String], act: &Act) -> Option<Html> {
    let parts = Parts { setup: state.work.setup.as_ref()?, draft: state.draft.as_ref()?, act };
    let fields = Vec::from_iter(parts.setup.tunable().filter(|field| keys.contains(&field.key)));
    fields.first()?;
    // With no row of names above it, each must say whose it is.
    let given = state.given_values().unwrap_or_default();
    let row = |field: &Field| {
        let Parts { setup, draft, act } = parts;
        let fields =
            vec![Field { label: setup.name_of(field), side: None, place: None, ..field.clone() }];
        let back_to = given.get(&field.key).cloned();
        html! { <Row {fields} {back_to} setup={setup.clone()} draft={draft.clone()} act={act.clone()} /> }
    };
    Some(
        html! { <section class="form" aria-label="Values">{ for fields.into_iter().map(row) }</section> },
    )
}

/// The title of a folded part, or else of a section that is in plain sight.
type Group<'a> = (Option<&'a str>, Option<&'a str>);

fn group_of(field: &Field) -> Group<'_> {
    (field.fold.as_deref(), field.section.as_deref())
}

struct Parts<'a> {
    setup: &'a Rc<Setup>,
    draft: &'a Rc<Draft>,
    act: &'a Act,
}

impl Parts<'_> {
    fn fields<'s>(&'s self, group: Group<'s>) -> impl Iterator<Item = &'s Field> {
        self.setup
            .fields
            .iter()
            .filter(move |field| group_of(field) == group && !field.is_of_a_list())
    }

    fn row(&self, fields: Vec<Field>) -> Html {
        html! { <Row {fields} setup={self.setup.clone()} draft={self.draft.clone()} act={self.act.clone()} /> }
    }

    /// The same value of both sides shares a row, and so does a table.
    fn rows(&self, group: Group) -> Html {
        let name = |field: &Field| match (&field.place, field.side) {
            (Some(place), _) => place.table.title.clone(),
            (_, Some(_)) if field.kind == Kind::Name => String::new(),
            (_, Some(_)) => format!(".{} {}", field.stem(), field.label),
            _ => field.key.clone(),
        };
        let row =
            |wanted| Vec::from_iter(self.fields(group).filter(|f| name(f) == wanted).cloned());
        let rows = distinct(self.fields(group).map(name)).into_iter().map(row);
        let (mut rows, others): (Vec<_>, _) = rows.partition(|row| row[0].kind == Kind::Name);
        rows.extend::<Vec<_>>(others);
        // The sides are named above the first row that they share, unless their names are values there.
        let shared = rows
            .iter()
            .position(|row| row[0].side.is_some() && row[0].place.is_none() && row.len() > 1);
        let named = shared.filter(|at| rows[*at][0].kind != Kind::Name);
        let each = |(at, row): (usize, Vec<Field>)| {
            let armies = (row[0].kind == Kind::Name)
                .then(|| battle::summary(self.setup, self.act))
                .flatten();
            html! { <>{ (named == Some(at)).then(|| self.sides()) }{ self.row(row) }{ armies }</> }
        };
        rows.into_iter().enumerate().map(each).collect()
    }

    fn sides(&self) -> Html {
        let name = |side: Side| html! { <b class={Ink::of_side(self.setup.colour_of(Some(side))).name()}>{ self.setup.sides[side].clone() }</b> };
        html! { <div class="sides" aria-hidden="true">{ for Side::BOTH.map(name) }</div> }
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

    fn group(&self, group: Group) -> Html {
        let Some(title) = group.0 else {
            return html! { <div class="section"><h3>{ group.1 }</h3>{ self.rows(group) }</div> };
        };
        let fields: Vec<_> = self.fields(group).collect();
        let changed = fields.iter().filter(|field| self.draft.is_changed(field)).count();
        let note = if changed > 0 { format!("{changed} changed") } else { String::new() };
        html! {
            <Fold title={title.to_owned()} {note} starts_open={changed > 0} has_problem={self.has_problem(&fields)}>
                { self.rows(group) }
            </Fold>
        }
    }

    fn dice(&self, rolled: Option<Html>) -> Html {
        let Setup { runs, seed, trial, .. } = &**self.setup;
        let roll_again = self.act.reform({
            let old = self.setup.seed();
            // Without a source of entropy, the next seed is as good.
            move |_| {
                Action::Edit(
                    SEED.into(),
                    Edit::Choose(getrandom::u32().unwrap_or(old.wrapping_add(1)).into()),
                )
            }
        });
        let has_problem = self.has_problem(&[runs, seed]);
        let note = if has_problem { String::new() } else { trial.count(self.setup.runs()) };
        html! {
            <Fold title="Dice" {note} starts_open={browser::is_wide()} {has_problem}>
                { self.row(vec![runs.clone()]) }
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

/// It opens to show a problem, and only the visitor closes it.
#[autoprops]
#[component]
fn Fold(
    title: &AttrValue,
    note: &String,
    starts_open: &bool,
    has_problem: &bool,
    children: &Html,
) -> Html {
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

fn presets(state: &State, act: &Act) -> Html {
    let presets = state.experiment().map(|(_, about)| about.presets.clone()).unwrap_or_default();
    let options: Vec<_> = presets.iter().map(|p| (p.id.clone(), p.title.clone())).collect();
    let onchange = act.filter_reform(move |id: String| {
        presets.iter().find(|preset| preset.id == id).cloned().map(Action::UsePreset)
    });
    let chosen = state.preset().map(|preset| preset.id.clone());
    let is_given =
        || Some(state.draft.as_ref()?.holds(state.work.setup.as_ref()?, &state.given_values()?));
    let blank = if is_given() == Some(true) { "The link’s values" } else { "Your own values" };
    html! {
        <>
            <label for="preset">{ "Preset" }</label>
            <Select name="preset" label="Preset" {blank} {options} {chosen} onchange={move |id| { onchange.emit(id); }} />
        </>
    }
}
