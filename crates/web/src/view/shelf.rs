//! The Shelf panel: scenarios kept in this browser, and the way in for files and pasted text.

use std::rc::Rc;

use sandtable_scenario::{Link, MAX_SCENARIO_BYTES, Ruleset, Saved, Scenario};
use sandtable_words::{quoted, several};

use yew::prelude::*;
use yew_autoprops::autoprops;

use super::Act;
use super::download::{Saver, use_saver};
use super::widgets::{file_chooser, submits};
use crate::browser::shelf::{self, Entry};
use crate::browser::{self, Download, storage};
use crate::state::{Action, File};

/// A shelf's file may hold all that a browser stores.
const MAX_SHELF_BYTES: u32 = 40 * MAX_SCENARIO_BYTES as u32;

/// What came of the last thing done. A deleted entry is kept, to undo it.
type News = Result<(String, Option<Entry>), String>;

#[autoprops]
#[component]
pub(super) fn Shelf(
    link: &Link,
    /// The name that it gets if none is typed.
    suggestion: &String,
    rulesets: &Rc<[Ruleset]>,
    act: &Act,
) -> Html {
    let (news, redraw, saver) = (use_state(|| None::<News>), use_force_update(), use_saver());
    use_effect_with((), move |()| {
        let listener = storage::on_change(move || redraw.force_update());
        move || drop(listener)
    });
    let tell = {
        let news = news.setter();
        Callback::from(move |latest: News| news.set(Some(latest)))
    };
    let save = {
        let (link, suggestion) = (link.clone(), suggestion.clone());
        tell.reform(move |typed: String| {
            let name =
                if typed.trim().is_empty() { suggestion.clone() } else { typed.trim().to_owned() };
            let saved = Saved { name: name.clone(), date: None, link: link.clone() };
            let is = if shelf::add(&[saved])? > 0 { "is" } else { "is already" };
            Ok((format!("{} {is} on the shelf.", quoted(&name)), None))
        })
    };
    let open_text = {
        let act = act.clone();
        tell.reform(move |text: String| open(&text, &act).map(|words| (words, None)))
    };
    let import = {
        let (tell, act) = (tell.clone(), act.clone());
        move |files| {
            let (tell, act) = (tell.clone(), act.clone());
            wasm_bindgen_futures::spawn_local(async move {
                tell.emit(import(files, &act).await.map(|words| (words, None)))
            });
        }
    };

    let entries = shelf::entries();
    let all = Vec::from_iter(entries.iter().flatten().filter_map(|entry| entry.saved.clone().ok()));
    let export = (!all.is_empty()).then(|| {
        let saver = saver.clone();
        let onclick = move |_| {
            saver.save(Download::new("sandtable shelf", "json", Saved::shelf_to_json(&all)))
        };
        html! { <button {onclick}>{ "Export all" }</button> }
    });
    let list = |class: &'static str, entries: &[Entry]| {
        html! { <ul {class}>{ for entries.iter().map(|entry| row(entry, rulesets, &tell, &saver, act)) }</ul> }
    };
    let fold = |class: &'static str, title: &str, entries: Vec<Entry>| {
        (!entries.is_empty()).then(|| html! {
            <details><summary>{ format!("{title} ({})", entries.len()) }</summary>{ list(class, &entries) }</details>
        })
    };
    html! {
        <>
            <Line label="Name for this scenario" placeholder={suggestion.clone()} action="Save" submit={save} />
            <div role="status">{ news.as_ref().map(|news| report(news, &tell)) }</div>
            { match &entries {
                Err(why) => html! { <p class="note">{ why }</p> },
                Ok(entries) => html! { <>{ list("shelf", entries) }<Lifetime entries={entries.len()} /></> },
            } }
            <div>{ fold("drafts", "Scripts that you have typed", shelf::drafts()) }</div>
            <div>{ fold("deleted", "Deleted, and kept while there is room", shelf::deleted()) }</div>
            <div class="pin">
                { file_chooser("Import files", true, import.into()) }
                { export }
            </div>
            <Line label="Or paste a link, a scenario or a script" placeholder="" action="Open" submit={open_text} takes_lines=true />
        </>
    }
}

/// Asks the browser to keep a shelf that has anything on it, and says what it answered.
#[autoprops]
#[component]
fn Lifetime(entries: &usize) -> Html {
    let is_persistent = use_state_eq(|| false);
    let setter = is_persistent.setter();
    use_effect_with(*entries > 0, |&has_entries| {
        wasm_bindgen_futures::spawn_local(async move {
            setter.set(storage::is_persistent(has_entries).await)
        });
    });
    let words = if *is_persistent {
        "The shelf is in this browser alone, and stays until you delete it or clear the site’s data."
    } else {
        "The shelf is in this browser alone, which may clear it: Safari does after seven days with no visit. Export what you must not lose."
    };
    html! { <p class="note">{ words }</p> }
}

fn report(news: &News, tell: &Callback<News>) -> Html {
    match news.clone() {
        Err(why) => html! { <p class="problem">{ why }</p> },
        Ok((words, deleted)) => {
            let undo = deleted.map(|entry| {
                let onclick = tell.reform(move |_| restore(&entry));
                html! { <button class="link" {onclick}>{ "Undo" }</button> }
            });
            html! { <p>{ words }{ " " }{ undo }</p> }
        }
    }
}

fn restore(entry: &Entry) -> News {
    entry.restore().map(|()| ("It is back.".to_owned(), None))
}

fn row(
    entry: &Entry,
    rulesets: &[Ruleset],
    tell: &Callback<News>,
    saver: &Saver,
    act: &Act,
) -> Html {
    let name = entry
        .saved
        .as_ref()
        .map_or("A scenario that cannot be opened".to_owned(), |saved| saved.name.clone());
    let (saver, file) = (
        saver.clone(),
        Download::new(&name, if entry.is_a_draft() { "rules" } else { "json" }, entry.text.clone()),
    );
    let delete = {
        let (entry, words) = (entry.clone(), format!("{} is deleted.", quoted(&name)));
        tell.reform(move |_| {
            entry.delete();
            Ok((words.clone(), Some(entry.clone())))
        })
    };
    let title = match entry.saved.clone() {
        Ok(Saved { link, .. }) => {
            let experiment =
                Vec::from_iter([subject(&link.scenario, rulesets)].into_iter().chain(entry.when()))
                    .join(", saved ");
            let onclick = act.reform(move |_| Action::Open(link.clone().into()));
            html! { <><button class="link" {onclick}>{ &name }</button><span class="note">{ experiment }</span></> }
        }
        Err(why) => html! { <>{ &name }<span class="note">{ why }</span></> },
    };
    html! {
        <li key={entry.key.clone()}>
            <div>{ title }</div>
            if let Some(entry) = Some(entry.clone()).filter(Entry::is_deleted) {
                <button class="link save" data-once="" onclick={tell.reform(move |_| restore(&entry))} aria-label={format!("Restore {name}")}>{ "Restore" }</button>
                <button class="link save" data-once="" onclick={delete} aria-label={format!("Erase {name}")}>{ "Erase" }</button>
            } else {
                <button class="link save" onclick={move |_| saver.save(file.clone())} aria-label={format!("Export {name}")}>{ "Export" }</button>
                <button class="link save" data-once="" onclick={delete} aria-label={format!("Delete {name}")}>{ "Delete" }</button>
            }
        </li>
    }
}

/// The game that a scenario is of.
fn subject(scenario: &Scenario, rulesets: &[Ruleset]) -> String {
    let has_it = |ruleset: &&Ruleset| {
        ruleset.experiments.iter().any(|about| about.id == scenario.experiment)
    };
    match rulesets.iter().find(has_it) {
        Some(ruleset) => ruleset.title.clone(),
        None if scenario.rules.is_some() => "A script".to_owned(),
        None if scenario.experiment == Scenario::DICE => "Dice".to_owned(),
        None => scenario.experiment.clone(),
    }
}

fn open(text: &str, act: &Act) -> Result<String, String> {
    if text.trim().contains('\n') || text.trim_start().starts_with('{') {
        return take_in(text, "Pasted", act);
    }
    let mut link = Link::read(text).map_err(|problem| problem.to_string())?;
    let warning = link.warning();
    link.embed = None;
    act.emit(Action::Open(link.into()));
    warning.map_or(Ok("It is open.".to_owned()), |warning| Err(warning.to_owned()))
}

async fn import(files: Vec<(String, File)>, act: &Act) -> Result<String, String> {
    let (mut lines, mut has_failed) = (vec![], false);
    for (name, file) in files {
        let done = browser::read_text(&file, MAX_SHELF_BYTES)
            .await
            .map_err(|problem| problem.to_string())
            .and_then(|text| take_in(&text, &name, act));
        has_failed |= done.is_err();
        lines.push(format!("{name}: {}", done.unwrap_or_else(|why| why)));
    }
    if has_failed { Err(lines.join(" ")) } else { Ok(lines.join(" ")) }
}

/// Shelves whatever is not there already. A lone scenario is opened too, even if it cannot be kept.
fn take_in(text: &str, unnamed: &str, act: &Act) -> Result<String, String> {
    let mut all = Saved::read_any(unnamed, text).map_err(|problem| problem.to_string())?;
    all.iter_mut()
        .filter(|saved| saved.name.is_empty())
        .for_each(|saved| saved.name = unnamed.to_owned());
    let warning = all.iter().find_map(|saved| saved.link.warning()).unwrap_or_default();
    if let [only] = &all[..] {
        act.emit(Action::Open(only.link.clone().into()));
        if only.link.may_be_cut() {
            return Err(warning.to_owned());
        }
    }
    let added = format!(
        "Added {} to the shelf. {warning}",
        several(shelf::add(&all)? as u32, "new scenario")
    );
    Ok(added.trim_end().to_owned())
}

/// A box and its button.
#[autoprops]
#[component]
fn Line(
    label: &'static str,
    placeholder: &AttrValue,
    action: &'static str,
    submit: &Callback<String>,
    #[prop_or_default] takes_lines: &bool,
) -> Html {
    let (node, take, takes_lines) = (use_node_ref(), submit.clone(), *takes_lines);
    let (onkeydown, onclick) = submits(&node, submit);
    // The box would run a script's lines together.
    let onpaste = move |event: Event| {
        if let Some(text) =
            browser::pasted_text(&event).filter(|text| takes_lines && text.trim().contains('\n'))
        {
            event.prevent_default();
            take.emit(text);
        }
    };
    let id = format!("shelf-{}", action.to_lowercase());
    html! {
        <div class="entry">
            <label for={id.clone()}>{ label }</label>
            <input {id} ref={node} {placeholder} autocomplete="off" {onpaste} {onkeydown} />
            <button data-once="" {onclick}>{ action }</button>
        </div>
    }
}
