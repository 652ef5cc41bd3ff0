//! A script's armies in the form, and the way to its roster.

use sandtable_charts::Ink;
use sandtable_scenario::{Field, Force, List, Setup, View};
use sandtable_words::number;
use yew::prelude::*;

use super::control::Control;
use super::select::Select;
use super::{Act, sends};
use crate::state::{Action, Draft, Edit, ListEdit};

/// Of a longer roster, an army shows only the rows that it has.
const ROWS_SHOWN: usize = 6;

pub(super) fn armies(setup: &Setup, draft: &Draft, act: &Act) -> Option<Html> {
    let armies = setup.forces().filter(|(_, force)| force.is_an_army);
    let rosters = || setup.lists.iter().filter(|list| list.roster.is_some());
    let is_changed =
        |key: &String| rosters().any(|list| *key == list.key || key.starts_with(&list.key_of("")));
    let own_list = |list: &List| {
        let (name, key) = (setup.sides[list.side?].as_ref()?, list.key.clone());
        draft.scenario.get(&key)?;
        Some(html! {
            <p class="note">
                { format!("The list under Armies stands in for the script’s lines for {name}. ") }
                <button class="link" onclick={sends(act, move || Action::EditList(key.clone(), ListEdit::Reset))}>{ "Use the script’s lines" }</button>
            </p>
        })
    };
    let changed = if draft.scenario.values.keys().any(is_changed) {
        "The roster is not as the script has it. "
    } else {
        ""
    };
    setup.has_a_roster().then(|| html! {
        <div>
            <p class="note roster-in-brief">
                { changed }
                <button class="link" onclick={sends(act, || Action::Show(View::Roster))}>{ "Edit the roster, or load your own" }</button>
            </p>
            { for setup.lists.iter().filter_map(own_list) }
            { for armies.map(|(list, force)| army(force, list, setup, draft, act)) }
        </div>
    })
}

fn army(force: &Force, list: &List, setup: &Setup, draft: &Draft, act: &Act) -> Html {
    let (all, points) = (Vec::from_iter(force.copies(&setup.fields)), list.points(&setup.fields));
    let copies = |field: &Field| draft.value(field).and_then(|it| it.number());
    let is_shown = |field: &Field| {
        all.len() <= ROWS_SHOWN || draft.text(field) != "0" || field.default != 0.into()
    };
    let name = |row: usize| {
        let each = points.as_ref().map(|points| format!(" ({})", number(points[row])));
        all[row].row_name().to_owned() + &each.unwrap_or_default()
    };
    let line = |label: String, field: &Field| {
        let control = Control { field, setup, draft, act, help_id: "" };
        html! {
            <div key={field.key.clone()}>
                <div class="line"><label for={control.id()}>{ label }</label>{ control.stepper() }</div>
                { control.complaint() }
            </div>
        }
    };
    let (shown, others): (Vec<_>, Vec<_>) = (0..all.len()).partition(|row| is_shown(all[*row]));
    let options = Vec::from_iter(others.into_iter().map(|row| (all[row].key.clone(), name(row))));
    let add = act.reform(|key| Action::Edit(key, Edit::Choose(1.into())));
    let cost = points.as_ref().map(|points| {
        let cost: f64 =
            all.iter().zip(points).map(|(field, each)| copies(field).unwrap_or(0.0) * each).sum();
        format!("{} points", number(cost))
    });
    let problem = setup.problems.iter().find(|problem| problem.key.as_ref() == Some(&force.key));
    html! {
        <div class={classes!("army", Ink::of_side(force.side).name())} role="group" aria-label={force.label.clone()}>
            <h3>{ &force.label }<span>{ cost }</span></h3>
            <div>{ for shown.into_iter().map(|row| line(name(row), all[row])) }</div>
            if !options.is_empty() {
                <Select name={format!("{}+", force.key)} label={format!("Add a unit to {}", force.label)} blank="Add a unit" {options} chosen={None::<String>} onchange={add} />
            }
            { setup.field(&force.key_of(Force::LIMIT)).map(|limit| line(limit.label.clone(), limit)) }
            { problem.map(|problem| html! { <p class="problem" role="alert">{ problem.to_string() }</p> }) }
        </div>
    }
}
