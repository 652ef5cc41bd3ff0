//! Which of a sheet's columns and rows go into a roster.

use sandtable_import::reading::Answer;
use sandtable_scenario::{Imported, Matched, Roster};
use yew::prelude::*;

use crate::view::select::Select;
use crate::view::ticks::Ticks;

pub(super) fn settings(read: &Imported, answer: &Callback<Vec<Answer>>) -> Option<Html> {
    read.columns.first()?;
    let others = [(Answer::IGNORE, "Kept, but not read"), (Answer::DROP, "Left out")];
    let options = [
        read.roles.clone(),
        others.map(|(role, label)| (role.to_owned(), label.to_owned())).into(),
    ]
    .concat();
    let column = |(nth, Matched { heading, role }): (usize, &Matched)| {
        let (name, own) = (format!("list.column.{}", nth + 1), heading.clone());
        let onchange = answer.reform(move |role| vec![Answer::Column(own.clone(), role)]);
        html! {
            <div class="setting">
                <label for={name.clone()}>{ heading }</label>
                <Select {name} label={format!("What “{heading}” holds")} options={options.clone()} chosen={Some(role.clone())} {onchange} />
            </div>
        }
    };
    let names = Vec::from_iter(read.rows.iter().map(|row| (row.name.clone(), row.is_used)));
    let numbers = Vec::from_iter(read.rows.iter().map(|row| row.number));
    let submit = answer.reform(move |ticks: Vec<bool>| {
        let ticked = numbers.iter().zip(ticks).filter(|(_, is_ticked)| *is_ticked);
        vec![Answer::Rows(ticked.map(|(number, _)| (*number, *number)).collect())]
    });
    Some(html! {
        <div>
            if !names.is_empty() {
                <Ticks title={"Rows to use".to_owned()} {names} most={Roster::MAX_ROWS as usize} {submit} />
            }
            <details class="matched" open={read.columns.len() <= 12}>
                <summary>{ "What each column holds" }</summary>
                <div class="settings columns">{ for read.columns.iter().enumerate().map(column) }</div>
            </details>
        </div>
    })
}
