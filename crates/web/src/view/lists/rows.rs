//! A roster, an army or the terrain, as a table of fields.

use std::rc::Rc;

use sandtable_scenario::{Field, Kind, Setup};
use yew::prelude::*;
use yew_autoprops::autoprops;

use crate::browser;
use crate::state::{Action, Draft, ListEdit, Shared};
use crate::view::control::Control;
use crate::view::widgets::typed;
use crate::view::{Act, sends};

/// Of a longer roster, the others are found by name.
const MOST_SHOWN: usize = 40;

#[autoprops]
#[component]
pub(crate) fn Rows(
    /// The list's key.
    list: &String,
    setup: &Shared<Setup>,
    draft: &Rc<Draft>,
    chosen: &Option<String>,
    choose: &Callback<String>,
    act: &Act,
) -> Html {
    let (node, filter) = (use_node_ref(), use_state(String::new));
    let (Some(list), Some(whole)) = (setup.list(list), setup.field(list)) else { return html! {} };
    let help_ids =
        Vec::from_iter(list.columns.iter().map(|column| format!("column-{}-help", column.key)));
    let control = |field, at: usize| Control { field, setup, draft, act, help_id: &help_ids[at] };
    let edit = |edit: fn() -> ListEdit| {
        let key = list.key.clone();
        sends(act, move || Action::EditList(key.clone(), edit()))
    };
    let extras = Vec::from_iter(list.roster.iter().flat_map(|roster| &roster.extras));
    let class = |column: &Field| match (&list.roster, &column.kind) {
        (Some(_), _) if column.key == "name" => "is-name is-text".to_owned(),
        (Some(_), Kind::Text) => "is-text".to_owned(),
        (Some(_), _) => String::new(),
        (None, _) => format!("is-{}", column.key),
    };
    let row = |(nth, (id, cells)): (usize, (&str, &[Field]))| {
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
                        <td class={class(column)}>
                            <span aria-hidden="true">{ column.heading() }</span>
                            { control.cell(true) }
                        </td>
                    }
                    for (heading, cell) in extras.iter().zip(list.extra_cells(nth)) {
                        <td class="is-extra"><span aria-hidden="true">{ *heading }</span><div>{ cell }</div></td>
                    }
                    <td class="is-remove"><button class="quiet" data-once="" onclick={remove} title="Remove" aria-label={format!("Remove {name}")}>{ "×" }</button></td>
                </tr>
                if !complaints.is_empty() {
                    <tr><td class="is-problem" colspan={(cells.len() + extras.len() + 1).to_string()}>{ for complaints }</td></tr>
                }
            </tbody>
        }
    };
    let is_own = |key: &str| {
        key.strip_prefix(&list.key).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    let is_changed = draft.scenario.values.keys().any(|key| is_own(key));
    let count = list.rows(&setup.fields).count();
    let (is_long, lower) = (list.roster.is_some() && count > MOST_SHOWN, filter.to_lowercase());
    let is_faulty =
        |cell: &Field| setup.problems.iter().any(|it| it.key.as_ref() == Some(&cell.key));
    let mut found = 0;
    // The last row is shown because a new one goes there.
    let shown = list.rows(&setup.fields).enumerate().filter(|(nth, (_, cells))| {
        let is_found = cells[0].default.to_string().to_lowercase().contains(&lower);
        found += usize::from(is_found);
        !is_long
            || (is_found && (found <= MOST_SHOWN || nth + 1 == count))
            || cells.iter().any(is_faulty)
    });
    let shown = Vec::from_iter(shown);
    let oninput = {
        let filter = filter.setter();
        move |event: InputEvent| filter.set(typed(event))
    };
    html! {
        <div ref={node.clone()}>
            { control(whole, 0).complaint() }
            <div>
                if is_long {
                    <input class="find" aria-label="Find by name" placeholder="Find by name" value={(*filter).clone()} {oninput} />
                    <p class="note">{ format!("{} of its {count} rows are shown.", shown.len()) }</p>
                }
            </div>
            <div class={classes!(list.roster.is_some().then_some("across"))}><table class={classes!("roster", list.roster.is_some().then_some("own"))} style={format!("--columns: {}", list.columns.len() + extras.len())} aria-label={list.title.clone()}>
                <thead>
                    <tr>
                        for column in &list.columns {
                            <th scope="col" class={class(column)}>{ column.heading() }</th>
                        }
                        for heading in &extras {
                            <th scope="col">{ *heading }</th>
                        }
                        <td class="is-remove" />
                    </tr>
                </thead>
                <>{ for shown.into_iter().map(row) }</>
            </table></div>
            <div class="pin">
                <button id="add-row" onclick={edit(|| ListEdit::Add)} disabled={count as u32 >= list.most}>{ format!("Add {}", list.noun.with_article()) }</button>
                if is_changed {
                    <button class="link" onclick={edit(|| ListEdit::Reset)}>{ "Reset this list" }</button>
                }
            </div>
            <details class="columns-help">
                <summary>{ "What the columns mean" }</summary>
                <dl>
                    for (column, id) in list.columns.iter().zip(&help_ids) {
                        <div><dt>{ column.heading() }</dt><dd id={id.clone()}>{ &column.help }</dd></div>
                    }
                </dl>
            </details>
        </div>
    }
}
