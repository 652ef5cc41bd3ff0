//! A list in from a spreadsheet, and out as CSV. One that has a fault or a question replaces nothing.

use std::rc::Rc;

use sandtable_import::reading::Answer;
use sandtable_runtime::{FileJob, FileReply};
use sandtable_scenario::{Imported, Setup};
use sandtable_words::{Problem, csv};

use yew::prelude::*;
use yew_autoprops::autoprops;

use crate::browser::{self, Download};
use crate::state::{Action, Draft, File, ListEdit, Shared};
use crate::view::Act;
use crate::view::download::use_saver;
use crate::view::reading::SheetReading;
use crate::view::widgets::{file_chooser, typed};

/// A file, and what the visitor has said about it.
type Opened = (File, Vec<Answer>);

#[autoprops]
#[component]
pub(super) fn ArmyFile(
    list_key: &String,
    setup: &Shared<Setup>,
    draft: &Rc<Draft>,
    act: &Act,
) -> Html {
    let (saver, (text, type_in)) =
        (use_saver(), browser::use_typed(format!("{} {list_key}", setup.experiment)));
    let (opened, news) =
        (use_state(|| None::<Opened>), use_state(|| None::<Result<Box<Imported>, Problem>>));
    // A reading that comes after a newer one has begun, or after the list has gone, is not wanted.
    use_effect_with((*opened).clone(), {
        let (key, setup, act, news) = (list_key.clone(), setup.clone(), act.clone(), news.setter());
        move |opened| {
            let is_wanted = Rc::new(());
            let (wanted, opened) = (Rc::downgrade(&is_wanted), opened.clone());
            wasm_bindgen_futures::spawn_local(async move {
                let Some((file, answers)) = opened else { return };
                news.set(None);
                let job = FileJob::List((*setup).clone().into(), key.clone(), answers);
                match browser::read(&job, &file).await {
                    _ if wanted.strong_count() == 0 => {}
                    Ok(FileReply::List(imported)) => {
                        if imported.reading.questions.is_empty() {
                            let edit = ListEdit::Replace(imported.text.clone());
                            act.emit(Action::EditList(key, edit));
                        }
                        news.set(Some(Ok(imported)));
                    }
                    reply => news.set(reply.err().map(Err)),
                }
            });
            move || drop(is_wanted)
        }
    });
    let Some(list) = setup.list(list_key) else { return html! {} };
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
    let save = {
        let (list, setup, draft) = (list.clone(), setup.clone(), draft.clone());
        move |_| {
            let text = list.write(&list.sheet(&setup.fields, |cell| draft.text(cell)));
            let text = format!("{}{}", csv::MARK, text.replace('\n', "\r\n"));
            saver.save(Download::new(&list.title, "csv", text));
        }
    };
    let status = match &*news {
        None if opened.is_some() => "Reading…".to_owned(),
        Some(Ok(read)) if read.reading.questions.is_empty() => format!(
            "{} now has {}. {}",
            list.title,
            list.noun.count(read.count),
            read.notes.join(" ")
        ),
        Some(Ok(_)) => format!("{} is as it was until these questions are answered.", list.title),
        _ => String::new(),
    };
    let keys = Vec::from_iter(list.columns.iter().map(|column| column.key.as_str()));
    let oninput = type_in.reform(typed);
    html! {
        <div class="file-drop">
            <label for="list-text">{ format!("Replace {} with rows from a spreadsheet", list.title) }</label>
            <textarea id="list-text" rows="3" value={text.clone()} spellcheck="false" placeholder={keys.join(",")} aria-describedby="list-hint" {oninput} />
            <p class="note" id="list-hint">{ "Paste the rows under their headings, or load a CSV, .xlsx or .ods file. Only the type must be given." }</p>
            <div class="pin">
                if !text.trim().is_empty() {
                    <button class="solid" onclick={open.reform(move |_| browser::block(&text.as_str().into()))}>{ "Use these rows" }</button>
                }
                { file_chooser("Load a file", false, open.reform(|mut files: Vec<_>| files.pop())) }
                <button onclick={save}>{ "Save as CSV" }</button>
            </div>
            <p role="status">{ status }</p>
            { match &*news {
                Some(Ok(read)) => html! { <SheetReading name="list" reading={read.reading.clone()} answer={answer.reform(Some)} {forget} /> },
                Some(Err(problem)) => html! { <p class="problem" role="alert">{ format!("{problem} {} is as it was.", list.title) }</p> },
                None => html! {},
            } }
        </div>
    }
}
