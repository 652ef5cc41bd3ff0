//! The source's figures beside ours.

use sandtable_model::{Checked, Preset};
use yew::prelude::*;

use crate::state::State;

/// The note and the figures of the preset that is on the page, if the source prints any.
pub(super) fn of_preset(state: &State) -> Html {
    let designer = state.experiment().map(|(ruleset, _)| ruleset.designer.as_str());
    let title = format!("The figures that {} published, beside ours", designer.unwrap_or_default());
    match state.preset().filter(|preset| !preset.published.is_empty()) {
        Some(preset) => {
            html! {
                <aside class="published" aria-labelledby="published">
                    <h3 id="published">{ title }</h3>
                    { figures(state, preset) }
                </aside>
            }
        }
        None => html! {},
    }
}

pub(super) fn figures(state: &State, preset: &Preset) -> Html {
    let row = |checked: &Checked| {
        let (printed, ours) = checked.figures();
        html! {
            <tr>
                <th scope="row">{ &checked.published.label }</th>
                <td>{ printed }</td>
                <td>{ ours }</td>
                if checked.agrees() {
                    <td class="agrees">{ "agrees" }</td>
                } else {
                    <td class="differs">{ "differs" }</td>
                }
            </tr>
        }
    };
    let ours = if preset.dice.is_some() { "Replayed" } else { "Exact" };
    let table = match &state.work.published {
        None => html! { <p class="loading">{ "Working out our figures…" }</p> },
        Some(Err(failure)) => html! { <p>{ failure.to_string() }</p> },
        Some(Ok(all)) => html! {
            <table>
                <thead>
                    <tr><td /><th scope="col">{ "In the source" }</th><th scope="col">{ ours }</th><td /></tr>
                </thead>
                <tbody>{ for all.iter().filter(|checked| checked.preset == preset.id).map(row) }</tbody>
            </table>
        },
    };
    html! { <>{ table }<p>{ &preset.note }</p></> }
}
