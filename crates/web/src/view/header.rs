//! The name of the tool, and the ways to the rules and to a link.

use sandtable_model::{Link, View};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Act, sends};
use crate::browser::{self, Address};
use crate::state::Action;

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    pub(super) link: Option<Link>,
    pub(super) question: Option<String>,
    pub(super) act: Act,
}

#[component]
pub(super) fn Header(Props { link, question, act }: &Props) -> Html {
    use_effect_with(question.clone(), |question| {
        question.iter().for_each(|question| browser::set_title(&format!("{question} · Sandtable")));
    });
    let is_open = use_state(|| false);
    // The address that was last tried, and whether the clipboard took it.
    let copied = use_state(|| None::<(String, bool)>);
    let address =
        link.as_ref().map(|link| format!("{}{link}", Address::base())).unwrap_or_default();
    let copy = {
        let (address, copied) = (address.clone(), copied.setter());
        Callback::from(move |_| {
            let (address, copied) = (address.clone(), copied.clone());
            wasm_bindgen_futures::spawn_local(async move {
                let worked = browser::copy(&address).await;
                copied.set(Some((address, worked)));
            });
        })
    };
    let toggle = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    let onkeydown = {
        let is_open = is_open.setter();
        move |event: KeyboardEvent| {
            if event.key() == "Escape" {
                is_open.set(false);
            }
        }
    };
    let status = match &*copied {
        Some((tried, true)) if *tried == address => "Copied.",
        Some((tried, false)) if *tried == address => {
            "The browser would not copy it. Select the link and copy it yourself."
        }
        _ => "It opens this page with these values and the same dice.",
    };
    let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <header {onkeydown}>
            <div class="masthead">
                <h1><img src="icon.svg" alt="" width="26" height="26" />{ "Sandtable" }</h1>
                <p class="motto">{ "The odds of wargame rules" }</p>
                <button class="quiet" onclick={sends(act, || Action::Show(View::Rules))} disabled={link.is_none()}>
                    { "Rules" }
                </button>
                <button class="solid" onclick={toggle} aria-expanded={is_open.to_string()} disabled={link.is_none()}>
                    { "Share" }
                </button>
            </div>
            if *is_open {
                <div class="share">
                    <input aria-label="Link to this page" readonly=true value={address} onfocus={select} />
                    <button onclick={copy}>{ "Copy link" }</button>
                    <p role="status">{ status }</p>
                </div>
            }
        </header>
    }
}
