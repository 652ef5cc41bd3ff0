//! The name of the tool, and the ways to the rules, the shelf and sharing.

use sandtable_scenario::View;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::{Act, sends};
use crate::browser;
use crate::state::{Action, Part};

#[autoprops]
#[component]
pub(super) fn Header(
    question: &Option<String>,
    /// Each is `None` while the link is in doubt.
    share: &Option<Html>,
    shelf: &Option<Html>,
    act: &Act,
) -> Html {
    use_effect_with(question.clone(), |question| {
        question.iter().for_each(|question| browser::set_title(&format!("{question} · Sandtable")));
    });
    let open = use_state(|| None::<&'static str>);
    let button = |name: &'static str, class: &'static str, panel: &Option<Html>| {
        let (is_open, open) = (*open == Some(name), open.setter());
        let onclick = act.reform(move |_| {
            open.set((!is_open).then_some(name));
            Action::Fetch(Part::Panels)
        });
        html! { <button {class} {onclick} aria-expanded={is_open.to_string()} disabled={panel.is_none()}>{ name }</button> }
    };
    let onkeydown = {
        let open = open.setter();
        move |event: KeyboardEvent| {
            if event.key() == "Escape" {
                open.set(None);
            }
        }
    };
    html! {
        <header {onkeydown}>
            // A link within the page would replace the scenario in the address.
            <div class="skips">
                for (id, words) in [("values", "Skip to the values"), ("answer", "Skip to the answer")] {
                    <button onclick={move |_| browser::focus(id)}>{ words }</button>
                }
            </div>
            <div class="masthead">
                <h1><img src={browser::icon()} alt="" width="26" height="26" />{ "Sandtable" }</h1>
                <p class="motto">{ "The odds of wargame rules" }</p>
                <button class="quiet" onclick={sends(act, || Action::Show(View::Rules))} disabled={question.is_none()}>
                    { "Rules" }
                </button>
                { button("Shelf", "quiet", shelf) }
                { button("Share", "solid", share) }
            </div>
            if let Some(name) = *open {
                <section class="panel" aria-label={name}>{ if name == "Share" { share.clone() } else { shelf.clone() } }</section>
            }
        </header>
    }
}
