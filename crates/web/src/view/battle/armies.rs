//! The Armies tab: the map, and one of the three lists under it.

use std::rc::Rc;

use sandtable_charts::Ink;
use sandtable_scenario::{List, Setup};
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::deployment::Deployment;
use crate::state::{Draft, Shared, State};
use crate::view::Act;
use crate::view::lists::{Rows, SheetFile};

pub(crate) fn armies(state: &State, act: &Act) -> Option<Html> {
    let setup = Shared(state.work.setup.clone().filter(|setup| setup.map.is_some())?);
    Some(
        html! { <Armies key={setup.experiment.clone()} setup={setup.clone()} draft={state.draft.clone()?} act={act.clone()} /> },
    )
}

#[autoprops]
#[component]
fn Armies(setup: &Shared<Setup>, draft: &Rc<Draft>, act: &Act) -> Html {
    // The key of a list, or of one of its rows.
    let chosen = use_state_eq(|| None::<String>);
    let has_problem = |list: &&List| {
        setup
            .problems
            .iter()
            .any(|it| it.key.as_ref().is_some_and(|key| key.starts_with(&list.key)))
    };
    let lists = || setup.lists.iter().filter(|list| list.roster.is_none());
    let open = lists().find(|list| chosen.as_ref().is_some_and(|key| key.starts_with(&list.key)));
    let Some(open) = open.or(lists().find(has_problem)).or(lists().next()) else {
        return html! {};
    };
    let choose = {
        let chosen = chosen.setter();
        Callback::from(move |key: String| chosen.set(Some(key)))
    };
    let switch = |list: &List| {
        let (key, ink) = (list.key.clone(), Ink::of_side(list.side));
        html! {
            <button class={ink.name()} aria-pressed={(list.key == open.key).to_string()} onclick={choose.reform(move |_| key.clone())}>
                { &list.title }
                if has_problem(&list) {
                    <span class="problem">{ " needs mending" }</span>
                }
            </button>
        }
    };
    html! {
        <div>
            <Deployment setup={setup.clone()} draft={draft.clone()} chosen={(*chosen).clone()} choose={choose.clone()} act={act.clone()} />
            <div class="lists" role="group" aria-label="List to edit">{ for lists().map(switch) }</div>
            <div>
                <Rows list={open.key.clone()} setup={setup.clone()} draft={draft.clone()} chosen={(*chosen).clone()} {choose} act={act.clone()} />
                <div><SheetFile key={open.key.clone()} list_key={Some(open.key.clone())} setup={setup.clone()} draft={draft.clone()} act={act.clone()} /></div>
            </div>
        </div>
    }
}
