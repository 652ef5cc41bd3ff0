//! The Roster tab, and the page on which a sheet starts a script.

use sandtable_scenario::{List, Study, View};
use yew::prelude::*;

use super::{Rows, SheetFile};
use crate::state::{Action, Shared, State};
use crate::view::Act;

pub(crate) fn roster(state: &State, act: &Act) -> Html {
    let (Some(setup), Some(draft)) = (state.work.setup.clone().map(Shared), &state.draft) else {
        return html! {};
    };
    let file = |list_key: Option<String>| html! { <SheetFile {list_key} setup={setup.clone()} draft={draft.clone()} act={act.clone()} /> };
    if !setup.has_a_roster() {
        return html! {
            <section class="start" aria-label="Start from a spreadsheet">
                <h2>{ "Start from your spreadsheet" }</h2>
                <p>{ "Your units become a roster, with a plain fight that you can change into your own rules. Then Prices says what each should cost, and which army is strongest." }</p>
                { file(None) }
            </section>
        };
    }
    let everyone = setup.rivals().filter(|(_, sides)| sides.iter().all(|it| !it.is_an_army)).map(
        |(_, sides)| {
            let ([over, by], act) = (sides.map(|it| Some(it.key.clone())), act.clone());
            let of = setup
                .outcomes
                .iter()
                .find(|it| it.winner() == sides[0].side)
                .map(|it| it.key.clone());
            let onclick = move |_| {
                // Side A's units run down the side, so that a row reads as one unit's results.
                let (over, by, of) = (by.clone(), over.clone(), of.clone());
                let edit =
                    Box::new(|study: &mut Study| (study.over, study.by, study.of) = (over, by, of));
                act.emit(Action::Study { edit, is_typed: false });
                act.emit(Action::Show(View::Sweep));
            };
            html! { <button {onclick}>{ "Everyone against everyone" }</button> }
        },
    );
    let list = |list: &List| {
        html! {
            <div key={list.key.clone()}>
                <h3>{ &list.title }</h3>
                <div>
                    if draft.scenario.get(&list.key).is_some() {
                        <p class="note">{ "These rows stand in for the ones in the script." }</p>
                    }
                </div>
                { file(Some(list.key.clone())) }
                <Rows list={list.key.clone()} setup={setup.clone()} draft={draft.clone()} chosen={None::<String>} choose={Callback::noop()} act={act.clone()} />
            </div>
        }
    };
    html! {
        <div>
            <div class="pin">{ everyone }</div>
            <div>{ for setup.lists.iter().filter(|it| it.roster.is_some()).map(list) }</div>
        </div>
    }
}
