//! One row of the form: a value, the same value of both sides, or a table of values.

use std::rc::Rc;

use sandtable_scenario::{Field, Kind, Mark, Place, Setup, Value};
use sandtable_words::capitalised;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::control::Control;
use super::widgets::toggles;
use super::{Act, badge, distinct, sends};
use crate::state::{Action, Draft};

#[autoprops]
#[component]
pub(super) fn Row(
    fields: &Vec<Field>,
    /// What a reset gives, if not the default.
    #[prop_or_default]
    back_to: &Option<Value>,
    setup: &Rc<Setup>,
    draft: &Rc<Draft>,
    act: &Act,
) -> Html {
    let shows_help = use_state(|| false);
    let Some(first) = fields.first() else { return html! {} };
    let help_id = format!("{}-help", first.key);
    let controls: Vec<_> = fields
        .iter()
        .map(|field| Control { field, setup, draft, act, help_id: &help_id })
        .collect();

    let title = &match (&first.place, fields.len()) {
        (Some(place), _) => place.table.title.clone(),
        // A value that only one side has must say whose it is.
        (None, 1) => setup.name_of(first),
        _ => first.label.clone(),
    };
    let range = first.kind.bounds().map(|_| format!(" {}.", capitalised(&first.kind.legal())));
    let mark = first.mark.filter(|_| fields.iter().all(|field| field.mark == first.mark));
    let is_lone_flag = first.kind == Kind::Flag && fields.len() == 1;
    let is_labelled = first.place.is_none() && (is_lone_flag || range.is_some());
    html! {
        <div class="row">
            if first.kind != Kind::Name {
                <div class="label">
                    <label for={is_labelled.then(|| controls[0].id())}>{ title }</label>
                    <button class="about" onclick={toggles(&shows_help)} aria-expanded={shows_help.to_string()} aria-label={format!("About {title}")}>
                        <span aria-hidden="true">{ "?" }</span>
                    </button>
                    { own_mark(mark) }
                    <span class="resets">
                        if first.place.is_some() {
                            { reset_table(title, &controls) }
                        } else if is_lone_flag {
                            { controls[0].view() }
                        } else {
                            { for controls.iter().filter_map(|control| control.reset(back_to.as_ref())) }
                        }
                    </span>
                </div>
            }
            <p class="help" id={help_id.clone()} hidden={!*shows_help}>
                { mark.map(|mark| format!("{} ", source_of_rule(mark))) }
                { &first.help }
                { range.filter(|_| fields.iter().all(|field| field.kind == first.kind)) }
            </p>
            if let Some(place) = &first.place {
                { table(place, &controls, mark.is_none()) }
            } else if !is_lone_flag {
                <div class="controls">{ for controls.iter().map(Control::view) }</div>
            }
            // Yew matches children from the last, so a bare list that grew would cost the box its focus.
            <>{ for controls.iter().filter_map(Control::complaint) }</>
        </div>
    }
}

/// The source vouches for the rule, not for our range or our advice.
fn source_of_rule(mark: Mark) -> &'static str {
    if mark == Mark::Stated { "The rule is the source’s." } else { mark.meaning() }
}

/// What the source states needs no badge in the form.
fn own_mark(mark: Option<Mark>) -> Option<Html> {
    mark.filter(|mark| *mark != Mark::Stated).map(badge)
}

fn reset_table(title: &str, controls: &[Control]) -> Option<Html> {
    let changed = controls.iter().filter(|control| control.draft.is_changed(control.field));
    let keys: Vec<_> = changed.map(|control| control.field.key.clone()).collect();
    let (act, label) = (controls.first()?.act, format!("Reset the table: {title}"));
    (!keys.is_empty()).then(|| {
        let onclick = sends(act, move || Action::Reset(keys.clone()));
        html! { <button class="link" {onclick} title={label.clone()} aria-label={label}>{ "↺" }</button> }
    })
}

/// The cells that the rules now read stand out.
fn table(Place { table, .. }: &Place, controls: &[Control], marks_cells: bool) -> Html {
    let cells =
        || controls.iter().filter_map(|control| Some((control.field.place.as_ref()?, control)));
    let rows = distinct(cells().map(|(place, _)| &place.row));
    let columns = distinct(cells().map(|(place, _)| &place.column));
    let is_grid = columns.len() > 1;
    let cell = |row: &String, column: &String| {
        let found = cells().find(|(place, _)| (&place.row, &place.column) == (row, column));
        let Some((place, control)) = found else { return html! { <td /> } };
        let mark = own_mark(control.field.mark.filter(|_| marks_cells));
        html! {
            <td class={classes!(place.is_used.then_some("used"))}>
                <div>{ mark }{ control.cell(is_grid) }</div>
            </td>
        }
    };
    let [row_heading, column_heading] = &table.headings;
    html! {
        <div class="across"><table style={format!("--columns: {}", columns.len())} class={classes!("values", is_grid.then_some("grid"))} aria-label={table.title.clone()}>
            <thead>
                if is_grid && !column_heading.is_empty() {
                    <tr><td /><th scope="colgroup" colspan={columns.len().to_string()}>{ column_heading }</th></tr>
                }
                <tr>
                    if row_heading.is_empty() { <td /> } else { <th scope="col">{ row_heading }</th> }
                    for column in &columns {
                        if is_grid { <th scope="col">{ *column }</th> } else { <td /> }
                    }
                </tr>
            </thead>
            <tbody>
                for row in rows {
                    <tr>
                        <th scope="row">{ row }</th>
                        { for columns.iter().map(|column| cell(row, column)) }
                    </tr>
                }
            </tbody>
        </table></div>
    }
}
