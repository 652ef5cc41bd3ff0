//! The files that the Share panel offers.

use std::rc::Rc;

use sandtable_scenario::{Link, MAX_LISTED_TRIALS, Saved, Setup};
use yew::prelude::*;
use yew_autoprops::autoprops;

use crate::browser::{self, Download};
use crate::state::Action;
use crate::view::download::use_saver;
use crate::view::{Act, sends};

#[autoprops]
#[component]
pub(super) fn ScenarioFile(link: &Link, title: &String) -> Html {
    let (saver, saved) =
        (use_saver(), Saved { name: title.clone(), date: None, link: link.clone() });
    html! { <button onclick={move |_| saver.save(Download::new(&saved.name, "json", saved.to_json()))}>{ "Save the scenario" }</button> }
}

#[autoprops]
#[component]
pub(super) fn Files(
    link: &Link,
    title: &String,
    setup: &Option<Rc<Setup>>,
    is_listing: &bool,
    act: &Act,
) -> Html {
    let (saver, has_failed) = (use_saver(), use_state(|| false));
    let whole_tool = {
        let (fragment, has_failed) = (link.to_string(), has_failed.setter());
        move |_| {
            let (fragment, saver, has_failed) =
                (fragment.clone(), saver.clone(), has_failed.clone());
            wasm_bindgen_futures::spawn_local(async move {
                let page = browser::single_file(&fragment).await;
                has_failed.set(page.is_none());
                page.into_iter()
                    .for_each(|page| saver.save(Download::new("sandtable", "html", page)));
            });
        }
    };
    let trials = setup.as_ref().map(|setup| {
        let (listed, first) = (setup.runs().min(MAX_LISTED_TRIALS), if setup.runs() > MAX_LISTED_TRIALS { "first " } else { "" });
        let label = if *is_listing { "Listing…".to_owned() } else { format!("Save the {}", setup.trial.many) };
        html! {
            <>
                <button onclick={(!is_listing).then(|| sends(act, || Action::ListTrials))} aria-disabled={is_listing.to_string()}>{ label }</button>
                <p class="note">{ format!("The batch’s {first}{} as CSV, one to a row.", setup.trial.count(listed)) }</p>
            </>
        }
    });
    html! {
        <div class="files">
            <button onclick={whole_tool}>{ "Save Sandtable" }</button>
            if *has_failed {
                <p class="problem" role="alert">{ "The file could not be fetched. Check your connection." }</p>
            } else {
                <p class="note">{ "The whole tool in one file, set to these values. It opens with a double click, and needs no network." }</p>
            }
            <ScenarioFile link={link.clone()} title={title.clone()} />
            <p class="note">{ "These values and this study, for the shelf or the command line." }</p>
            { trials }
        </div>
    }
}
