//! A list in from a spreadsheet, and out as CSV. One that has a fault or a question replaces nothing.

use std::rc::Rc;

use sandtable_import::reading::Answer;
use sandtable_runtime::{FileJob, FileReply};
use sandtable_scenario::{Imported, Link, List, Setup, View};
use sandtable_words::{Problem, csv, several};

use yew::prelude::*;
use yew_autoprops::autoprops;

use super::sheet_settings::settings;
use crate::browser::{self, Download};
use crate::state::{Action, Draft, File, ListEdit, Shared};
use crate::view::download::use_saver;
use crate::view::reading::SheetReading;
use crate::view::widgets::{file_chooser, typed};
use crate::view::{Act, sends};

/// A file, and what the visitor has said about it.
type Opened = (File, Vec<Answer>);

fn subject(list: &List) -> &str {
    if list.roster.is_some() { "The roster" } else { &list.title }
}

#[autoprops]
#[component]
pub(crate) fn SheetFile(
    /// With none, the sheet starts a script.
    list_key: &Option<String>,
    setup: &Shared<Setup>,
    draft: &Rc<Draft>,
    act: &Act,
) -> Html {
    let (list, name) = (
        list_key.as_ref().and_then(|key| setup.list(key)),
        list_key.as_deref().unwrap_or_default(),
    );
    let (saver, (text, type_in)) =
        (use_saver(), browser::use_typed(format!("{} {name}", setup.experiment)));
    let (opened, news) =
        (use_state(|| None::<Opened>), use_state(|| None::<Result<Box<Imported>, Problem>>));
    // A reading that comes after a newer one has begun, or after the list has gone, is not wanted.
    use_effect_with((*opened).clone(), {
        let (list, sides, act, news) =
            (list.cloned(), setup.sides.clone(), act.clone(), news.setter());
        move |opened| {
            let is_wanted = Rc::new(());
            let (wanted, opened) = (Rc::downgrade(&is_wanted), opened.clone());
            wasm_bindgen_futures::spawn_local(async move {
                let Some((file, answers)) = opened else { return };
                news.set(None);
                let job = match list.clone() {
                    Some(list) => FileJob::List(list.into(), sides, answers),
                    None => FileJob::Script(answers),
                };
                match browser::read(&job, &file).await {
                    _ if wanted.strong_count() == 0 => {}
                    Ok(FileReply::List(imported)) => {
                        if let Some(list) = list.filter(|_| imported.reading.questions.is_empty()) {
                            let edit =
                                ListEdit::Replace(imported.text.clone(), imported.ids.clone());
                            act.emit(Action::EditList(list.key, edit));
                        }
                        news.set(Some(Ok(imported)));
                    }
                    reply => news.set(reply.err().map(Err)),
                }
            });
            move || drop(is_wanted)
        }
    });

    let open = {
        let opened = opened.setter();
        Callback::from(move |named: Option<(String, File)>| {
            opened.set(named.map(|(_, file)| (file, vec![])))
        })
    };

    let answer = {
        let opened = opened.clone();
        Callback::from(move |more: Option<Vec<Answer>>| {
            opened.set((*opened).clone().map(|(file, said)| {
                (file, more.map(|more| [said, more].concat()).unwrap_or_default())
            }));
        })
    };
    let forget =
        opened.as_ref().filter(|(_, said)| !said.is_empty()).map(|_| answer.reform(|()| None));
    let save = list.cloned().map(|list| {
        let (setup, draft) = (setup.clone(), draft.clone());
        let onclick = move |_| {
            let text = list.write(&list.sheet(&setup.fields, |cell| draft.text(cell)));
            let text = format!("{}{}", csv::MARK, text.replace('\n', "\r\n"));
            saver.save(Download::new(&list.title, "csv", text));
        };
        html! { <button {onclick}>{ "Save as CSV" }</button> }
    });
    let status = match (&*news, list) {
        (None, _) if opened.is_some() => "Reading…".to_owned(),
        (Some(Ok(read)), _) if read.reading.questions.is_empty() => {
            let has = list.map_or_else(
                || format!("The sheet has {}", several(read.count, "unit")),
                |list| format!("{} now has {}", subject(list), list.noun.count(read.count)),
            );
            format!("{has}. {}", read.notes.join(" "))
        }
        (Some(Ok(_)), Some(list)) => {
            format!("{} is as it was until these questions are answered.", subject(list))
        }
        (Some(Ok(_)), None) => "Answer these, and the script can start.".to_owned(),
        _ => String::new(),
    };
    let start = news.iter().flatten().find_map(|read| read.script.clone()).map(|script| {
        let onclick = sends(act, move || Action::EditScript(Link::new(script.clone(), View::Results).into()));
        html! { <div class="pin"><button class="solid" {onclick}>{ "Start my script" }</button></div> }
    });
    let keys =
        list.map(|list| Vec::from_iter(list.columns.iter().map(|it| it.key.as_str())).join(","));
    let label = list.map_or("Your units, one to a row".to_owned(), |list| {
        format!("Replace {} with rows from a spreadsheet", list.title)
    });
    let needs = if list.is_some_and(|list| list.roster.is_none()) {
        " Only the type must be given."
    } else {
        ""
    };
    let is_kept = list.map(|list| format!(" {} is as it was.", subject(list))).unwrap_or_default();
    let (id, oninput) = (
        format!("list-text{}", if list.is_some_and(|it| it.roster.is_some()) { name } else { "" }),
        type_in.reform(typed),
    );
    html! {
        <div class="file-drop">
            <label for={id.clone()}>{ label }</label>
            <textarea id={id.clone()} rows="3" value={text.clone()} spellcheck="false" placeholder={keys.unwrap_or("name,points,attacks,hit on,wounds".to_owned())} aria-describedby={format!("{id}-hint")} {oninput} />
            <p class="note" id={format!("{id}-hint")}>{ format!("Paste the rows under their headings, or load or drop a CSV, .xlsx or .ods file.{needs}") }</p>
            <div class="pin">
                if !text.trim().is_empty() {
                    <button class="solid" onclick={open.reform(move |_| browser::block(&text.as_str().into()))}>{ "Use these rows" }</button>
                }
                { file_chooser("Load a file", false, open.reform(|mut files: Vec<_>| files.pop())) }
                { save }
            </div>
            <p role="status">{ status }</p>
            { start }
            { match &*news {
                Some(Ok(read)) => html! {
                    <>
                        <SheetReading name="list" reading={read.reading.clone()} answer={answer.reform(Some)} {forget} />
                        { settings(read, &answer.reform(Some)) }
                    </>
                },
                Some(Err(problem)) => html! {
                    <>
                        <p class="problem" role="alert">{ format!("{problem}{is_kept}") }</p>
                        { forget.map(|forget| html! { <button class="link" onclick={forget.reform(drop)}>{ "Take back my answers" }</button> }) }
                    </>
                },
                None => html! {},
            } }
        </div>
    }
}
