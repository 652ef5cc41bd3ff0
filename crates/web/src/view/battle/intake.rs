//! A list in and out as CSV. One that has a fault replaces nothing.

use std::rc::Rc;

use sandtable_model::{MAX_SCENARIO_BYTES, Problem, Setup, csv};
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::browser::{self, Download};
use crate::state::{Action, Draft, ListEdit, Shared};
use crate::view::Act;
use crate::view::download::use_saver;

/// Past this many, the rest of a file's problems are only counted.
const PROBLEMS_SHOWN: usize = 8;

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    /// The list's key.
    pub(super) list: String,
    pub(super) setup: Shared<Setup>,
    pub(super) draft: Rc<Draft>,
    pub(super) act: Act,
}

#[component]
pub(super) fn Intake(Props { list, setup, draft, act }: &Props) -> Html {
    let (saver, typed) = (use_saver(), use_state(String::new));
    let news = use_state(|| None::<Result<String, Vec<Problem>>>);
    let Some(list) = setup.list(list) else { return html! {} };
    let read = {
        let (list, act, typed, news) = (list.clone(), act.clone(), typed.setter(), news.setter());
        Callback::from(move |text: Result<String, String>| {
            let imported =
                text.map_err(|why| vec![Problem::new(why)]).and_then(|text| list.import(&text));
            news.set(Some(imported.map(|imported| {
                typed.set(String::new());
                act.emit(Action::EditList(list.key.clone(), ListEdit::Replace(imported.text)));
                let count = list.noun.count(imported.count);
                format!("{} now has {count}. {}", list.title, imported.warning.unwrap_or_default())
            })));
        })
    };
    let onchange = {
        let read = read.clone();
        move |event: Event| {
            let input = event.target_unchecked_into::<HtmlInputElement>();
            if let Some((_, file)) = browser::chosen_files(input.files()).pop() {
                let read = read.clone();
                wasm_bindgen_futures::spawn_local(async move {
                    read.emit(browser::read_text(&file, MAX_SCENARIO_BYTES).await)
                });
            }
            // So that the same file can be chosen again.
            input.set_value("");
        }
    };
    let oninput = {
        let typed = typed.setter();
        move |event: InputEvent| {
            typed.set(event.target_unchecked_into::<HtmlTextAreaElement>().value())
        }
    };
    let save = {
        let (list, setup, draft) = (list.clone(), setup.clone(), draft.clone());
        move |_| {
            let text = list.write(&list.sheet(&setup, |cell| draft.text(cell)));
            saver.save(Download::new(
                &list.title,
                "csv",
                format!("{}{}", csv::MARK, text.replace('\n', "\r\n")),
            ));
        }
    };
    let keys = Vec::from_iter(list.columns.iter().map(|column| column.key.as_str()));
    let text = (*typed).clone();
    html! {
        <div class="intake">
            <label for="list-text">{ format!("Replace {} with rows from a spreadsheet", list.title) }</label>
            <textarea id="list-text" rows="3" value={text.clone()} spellcheck="false" placeholder={keys.join(",")} aria-describedby="list-hint" {oninput} />
            <p class="note" id="list-hint">{ "Paste the rows under their headings. Only the type must be given." }</p>
            <div class="pin">
                if !text.trim().is_empty() {
                    <button class="solid" onclick={read.reform(move |_| Ok(text.clone()))}>{ "Use these rows" }</button>
                }
                <label class="choose">{ "Load a CSV file" }<input type="file" {onchange} /></label>
                <button onclick={save}>{ "Save as CSV" }</button>
            </div>
            <p role="status">{ news.as_ref().and_then(|news| news.clone().ok()) }</p>
            if let Some(Err(problems)) = &*news {
                <div class="problem" role="alert">
                    for problem in problems.iter().take(PROBLEMS_SHOWN) {
                        <p>{ problem.to_string() }</p>
                    }
                    if problems.len() > PROBLEMS_SHOWN {
                        <p>{ format!("And {} more.", problems.len() - PROBLEMS_SHOWN) }</p>
                    }
                    <p>{ format!("{} is as it was.", list.title) }</p>
                </div>
            }
        </div>
    }
}
