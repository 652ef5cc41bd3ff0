//! The source's figures beside ours.

use sandtable_report::Checked;
use sandtable_scenario::Preset;
use yew::prelude::*;

use crate::state::State;
use crate::view::download::WithCsv;

/// The note and the figures of the preset that is on the page, if the source prints any.
pub(super) fn of_preset(state: &State) -> Html {
    match state.preset().filter(|preset| !preset.published.is_empty()) {
        Some(preset) => {
            html! {
                <aside class="published" aria-labelledby="published">
                    <h3 id="published">{ "The published figures, beside ours" }</h3>
                    { figures(state, &[preset], |_, checked| html! { &checked.published.label }) }
                </aside>
            }
        }
        None => html! {},
    }
}

/// One table for presets that share a note. `name` heads each row.
pub(super) fn figures(
    state: &State,
    presets: &[&Preset],
    name: impl Fn(&Preset, &Checked) -> Html,
) -> Html {
    let Some(first) = presets.first() else { return html! {} };
    let row = |checked: &Checked| {
        let preset = presets.iter().find(|preset| preset.id == checked.preset)?;
        Some(html! {
            <tr>
                <th scope="row">{ name(preset, checked) }</th>
                <td>{ &checked.published.printed }</td>
                <td>{ checked.ours_in_words() }</td>
                if checked.agrees() {
                    <td class="agrees">{ "agrees" }</td>
                } else {
                    <td class="differs">{ "differs" }</td>
                }
            </tr>
        })
    };
    let ours = |all: &[Checked]| match all
        .iter()
        .any(|checked| checked.preset == first.id && checked.rolled.is_some())
    {
        true => "Rolled",
        false if first.dice.is_some() => "Replayed",
        false => "Exact",
    };
    let table = match &state.work.published {
        None => html! { <p class="loading">{ "Working out our figures…" }</p> },
        Some(Err(failure)) => html! { <p>{ failure.to_string() }</p> },
        Some(Ok(all)) => html! {
            <WithCsv title="Published figures">
                <table>
                    <thead>
                        <tr><td /><th scope="col">{ "In the source" }</th><th scope="col">{ ours(all) }</th><td /></tr>
                    </thead>
                    <tbody>{ for all.iter().filter_map(row) }</tbody>
                </table>
            </WithCsv>
        },
    };
    html! { <>{ table }<p>{ &first.note }</p></> }
}
