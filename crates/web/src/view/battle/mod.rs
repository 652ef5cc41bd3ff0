//! What only a battle has: its armies and terrain, its map and its replay.

mod armies;

mod deployment;

mod map;
mod replay;

use sandtable_charts::Ink;
use sandtable_report::RollCall;
use sandtable_scenario::{Setup, View};
use sandtable_words::capitalised;
use yew::prelude::*;

use super::download::WithCsv;
use super::{Act, figure, sends};
use crate::state::{Action, Answer};

pub(super) use armies::armies;
pub(super) use replay::Replay;

/// The armies in a few words, for the form.
pub(super) fn summary(setup: &Setup, act: &Act) -> Option<Html> {
    setup.map.as_ref()?;
    Some(html! {
        <div class="armies-in-brief">
            <div class="controls">
                for list in setup.lists.iter().filter(|list| list.side.is_some()) {
                    <p class="note">{ list.in_words(&setup.fields).replace(" × ", "\u{a0}×\u{a0}") }</p>
                }
            </div>
            <button onclick={sends(act, || Action::Show(View::Armies))}>{ "Edit armies and terrain" }</button>
        </div>
    })
}

pub(super) fn roll_call(Answer { setup, best, .. }: &Answer) -> Option<Html> {
    let (map, rows) = (setup.map.as_ref()?, RollCall::of(setup, best));
    let title = "What becomes of each unit";
    Some(html! {
        <div class="figures roll-call">
            <h3>{ title }</h3>
            <WithCsv {title}>
                <table>
                    <thead>
                        <tr>
                            <td />
                            <th scope="col">{ "Survives" }</th>
                            <th scope="col">{ format!("{} inflicted", capitalised(&map.damage.many)) }</th>
                        </tr>
                    </thead>
                    for army in rows.chunk_by(|a, b| a.side == b.side) {
                        <tbody class={Ink::of_side(Some(army[0].side)).name()}>
                            <tr><th scope="rowgroup" colspan="3">{ setup.sides[army[0].side].clone() }</th></tr>
                            for row in army {
                                <tr>
                                    <th scope="row">{ &row.name }{ (row.copies > 1).then(|| format!(", each of {}", row.copies)) }</th>
                                    <td>{ figure(&row.survives) }</td>
                                    <td>{ figure(&row.damage_done) }</td>
                                </tr>
                            }
                        </tbody>
                    }
                </table>
            </WithCsv>
        </div>
    })
}
