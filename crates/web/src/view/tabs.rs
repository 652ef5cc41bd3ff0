//! The tabs under the answer.

use sandtable_scenario::{Pick, View};
use web_sys::Element;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::{Act, sends};
use crate::browser;
use crate::state::Action;

#[autoprops]
#[component]
pub(super) fn Tabs(
    view: &View,
    /// What the game calls one trial.
    trial: &String,
    has_armies: &bool,
    has_a_roster: &bool,
    /// A new game for the reader, if the rules have choices.
    game: &Option<View>,
    jumps: &u32,
    has_landed: &bool,
    act: &Act,
    children: &Html,
) -> Html {
    let mut views = vec![
        ("Results".to_owned(), View::Results),
        ("Armies".to_owned(), View::Armies),
        ("Roster".to_owned(), View::Roster),
        ("Prices".to_owned(), View::Prices),
        (format!("One {trial}"), View::Trial(Pick::Trial(1))),
        ("Rules".to_owned(), View::Rules),
        ("Compare".to_owned(), View::Compare),
        ("Sweep".to_owned(), View::Sweep),
        ("Balance".to_owned(), View::Balance),
        ("What matters".to_owned(), View::Sensitivity),
        ("Playtests".to_owned(), View::Playtests),
    ];
    views.retain(|(_, view)| match view {
        View::Armies => *has_armies,
        View::Roster => *has_a_roster,
        View::Prices => *has_a_roster && !*has_armies,
        _ => true,
    });
    if let Some(game) = game {
        views.splice(
            1..1,
            [("Choices".to_owned(), View::Choices), ("Play it yourself".to_owned(), game.clone())],
        );
    }
    let open = views.iter().position(|(_, it)| it.is_like(view)).unwrap_or(0);

    let list = use_node_ref();
    let has_landed = *has_landed;
    use_effect_with((*jumps, list.clone()), move |(jumps, list)| {
        let (Some(list), 1..) = (list.cast::<Element>(), jumps) else { return };
        // On a phone, a study's settings would push what the link is about off the screen.
        let finding = browser::element("finding").filter(|_| has_landed && !browser::is_wide());
        browser::reveal(finding.as_ref().unwrap_or(&list));
        if !has_landed {
            browser::focus_if_free(&format!("tab-{open}"), &list);
        }
    });

    let onkeydown = {
        let (views, act) = (views.clone(), act.clone());
        move |event: KeyboardEvent| {
            let next = match event.key().as_str() {
                "ArrowRight" => open + 1,
                "ArrowLeft" => open + views.len() - 1,
                "Home" => 0,
                "End" => views.len() - 1,
                _ => return,
            };
            event.prevent_default();
            act.emit(Action::Show(views[next % views.len()].1.clone()));
        }
    };
    let tab = |(index, (label, view)): (usize, (String, View))| {
        let is_study = !matches!(
            view,
            View::Results
                | View::Armies
                | View::Roster
                | View::Prices
                | View::Choices
                | View::Trial(_)
                | View::Rules
        );
        html! {
            <button
                role="tab"
                class={classes!(is_study.then_some("studies"))}
                id={format!("tab-{index}")}
                aria-selected={(index == open).to_string()}
                aria-controls="panel"
                tabindex={if index == open { "0" } else { "-1" }}
                onclick={(index != open).then(|| sends(act, move || Action::Show(view.clone())))}
            >
                { label }
            </button>
        }
    };
    html! {
        <div class="details">
            <div role="tablist" ref={list} {onkeydown}>{ for views.into_iter().enumerate().map(tab) }</div>
            <div role="tabpanel" id="panel" aria-labelledby={format!("tab-{open}")}>{ children.clone() }</div>
        </div>
    }
}
