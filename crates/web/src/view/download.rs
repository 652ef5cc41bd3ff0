//! Saves a file, and shows its text where the browser may not let it be saved.

use std::cell::RefCell;
use std::rc::Rc;

use web_sys::{Element, HtmlDialogElement, HtmlTextAreaElement};
use yew::prelude::*;
use yew_autoprops::autoprops;

use crate::browser::{self, Download};

/// A longer text would freeze the box.
const LINES_SHOWN: usize = 20_000;

/// Any part of the page saves through this.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Saver(Rc<RefCell<Callback<Download>>>);

impl Saver {
    pub(crate) fn save(&self, download: Download) {
        // Only a frame blocks downloads, and it never says so.
        if download.start().is_err() || browser::is_framed() {
            let show = self.0.borrow().clone();
            show.emit(download);
        }
    }
}

#[hook]
pub(super) fn use_saver() -> Saver {
    use_context::<Saver>().unwrap_or_default()
}

#[autoprops]
#[component]
pub(crate) fn Downloads(save: &Saver, children: &Html) -> Html {
    let (shown, node) = (use_state(|| None::<Rc<Download>>), use_node_ref());
    use_effect_with(save.clone(), {
        let shown = shown.setter();
        move |save| {
            drop(save.0.replace(Callback::from(move |download| shown.set(Some(Rc::new(download))))))
        }
    });
    use_effect_with((shown.is_some(), node.clone()), |(_, node)| {
        drop(node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal()))
    });
    let onclose = {
        let shown = shown.setter();
        Callback::from(move |()| shown.set(None))
    };
    let dialog = shown.as_ref().map(|download| {
        let text: String = download.text.split_inclusive('\n').take(LINES_SHOWN).collect();
        html! {
            <dialog ref={node} onclose={onclose.reform(|_| ())} aria-label={download.name.clone()}>
                <p>{ format!("If {} was not saved, copy it from here.", download.name) }</p>
                if download.is_png() {
                    <img src={text} alt="The chart" />
                } else {
                    if text.len() < download.text.len() {
                        <p class="note">{ "These are only its first 20,000 lines. Open the page outside this frame to save them all." }</p>
                    }
                    { text_box("Its text", text) }
                }
                <button onclick={onclose.reform(|_| ())}>{ "Close" }</button>
            </dialog>
        }
    });
    html! { <ContextProvider<Saver> context={save.clone()}>{ children.clone() }{ dialog }</ContextProvider<Saver>> }
}

/// Text that is selected as soon as it has the focus.
pub(super) fn text_box(label: &'static str, value: String) -> Html {
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select();
    let rows = value.lines().take(9).count().max(2).to_string();
    html! { <textarea class="copy" aria-label={label} readonly=true {rows} {value} {onfocus} /> }
}

/// Gives the table within it a link that saves it.
#[autoprops]
#[component]
pub(super) fn WithCsv(title: &AttrValue, children: &Html) -> Html {
    let (node, saver) = (use_node_ref(), use_saver());
    let onclick = {
        let (node, title) = (node.clone(), title.clone());
        move |_| {
            node.cast::<Element>().iter().for_each(|holder| {
                saver.save(Download::new(&title, "csv", browser::table_as_csv(holder)))
            })
        }
    };
    html! {
        <div ref={node}>
            { children.clone() }
            <button class="link save" {onclick} aria-label={format!("Save as CSV: {title}")}>{ "Save as CSV" }</button>
        </div>
    }
}
