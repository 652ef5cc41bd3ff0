//! An army or the terrain, as a table of fields.

use std::rc::Rc;

use sandtable_scenario::{Field, Setup};
use yew::prelude::*;
use yew_autoprops::autoprops;

use crate::browser;
use crate::state::{Action, Draft, ListEdit, Shared};
use crate::view::control::Control;
use crate::view::{Act, sends};

#[autoprops]
#[component]
pub(super) fn Rows(
    /// The list's key.
    list: &String,
    setup: &Shared<Setup>,
    draft: &Rc<Draft>,
    chosen: &Option<String>,
    choose: &Callback<String>,
    act: &Act,
) -> Html {
    let node = use_node_ref();
    let (Some(list), Some(whole)) = (setup.list(list), setup.field(list)) else { return html! {} };
    let help_ids =
        Vec::from_iter(list.columns.iter().map(|column| format!("column-{}-help", column.key)));
    let control = |field, at: usize| Control { field, setup, draft, act, help_id: &help_ids[at] };
    let edit = |edit: fn() -> ListEdit| {
        let key = list.key.clone();
        sends(act, move || Action::EditList(key.clone(), edit()))
    };
    let row = |(id, cells): (&str, &[Field])| {
        let (key, name) = (list.key_of(id), draft.text(&cells[0]));
        let controls =
            Vec::from_iter(cells.iter().zip(&help_ids).map(|(field, help_id)| Control {
                field,
                setup,
                draft,
                act,
                help_id,
            }));
        let complaints = Vec::from_iter(controls.iter().filter_map(Control::complaint));
        let remove = {
            let (list, id, node) = (list.key.clone(), id.to_owned(), node.clone());
            act.reform(move |_| {
                // The focus would be lost with the row.
                node.cast().iter().for_each(|rows| browser::focus_if_free("add-row", rows));
                Action::EditList(list.clone(), ListEdit::Remove(id.clone()))
            })
        };
        let onfocusin = {
            let key = key.clone();
            choose.reform(move |_| key.clone())
        };
        html! {
            <tbody key={key.clone()} class={classes!((chosen.as_ref() == Some(&key)).then_some("chosen"))} {onfocusin}>
                <tr>
                    for (column, control) in list.columns.iter().zip(&controls) {
                        <td class={format!("is-{}", column.key)}>
                            <span aria-hidden="true">{ &column.label }</span>
                            { control.cell(true) }
                        </td>
                    }
                    <td class="is-remove"><button class="quiet" data-once="" onclick={remove} title="Remove" aria-label={format!("Remove {name}")}>{ "×" }</button></td>
                </tr>
                if !complaints.is_empty() {
                    <tr><td class="is-problem" colspan={(cells.len() + 1).to_string()}>{ for complaints }</td></tr>
                }
            </tbody>
        }
    };
    let is_changed = draft.scenario.values.keys().any(|key| key.starts_with(&list.key));
    html! {
        <div ref={node.clone()}>
            { control(whole, 0).complaint() }
            <table class="roster" aria-label={list.title.clone()}>
                <thead>
                    <tr>
                        for column in &list.columns {
                            <th scope="col" class={format!("is-{}", column.key)}>{ &column.label }</th>
                        }
                        <td class="is-remove" />
                    </tr>
                </thead>
                <>{ for list.rows(&setup.fields).map(row) }</>
            </table>
            <div class="pin">
                <button id="add-row" onclick={edit(|| ListEdit::Add)} disabled={list.rows(&setup.fields).count() as u32 >= list.most}>{ format!("Add {}", list.noun.with_article()) }</button>
                if is_changed {
                    <button class="link" onclick={edit(|| ListEdit::Reset)}>{ "Reset this list" }</button>
                }
            </div>
            <details class="columns-help">
                <summary>{ "What the columns mean" }</summary>
                <dl>
                    for (column, id) in list.columns.iter().zip(&help_ids) {
                        <div><dt>{ &column.label }</dt><dd id={id.clone()}>{ &column.help }</dd></div>
                    }
                </dl>
            </details>
        </div>
    }
}
