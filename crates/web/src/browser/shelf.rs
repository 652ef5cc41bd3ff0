//! Scenarios kept in the browser.
//!
//! Each has a key of its own that is never written twice. So two tabs cannot overwrite each other,
//! and a save that fails harms nothing.

use gloo_events::EventListener;
use sandtable_model::{Link, Saved, Scenario, View};
use web_sys::Storage;

use super::window;

const DRAFT: &str = "sandtable.draft";
const PREFIX: &str = "sandtable.shelf.";

#[derive(Clone, PartialEq)]
pub(crate) struct Entry {
    pub(crate) key: String,
    /// As it is stored.
    pub(crate) text: String,
    /// `Err` says why this version cannot open it.
    pub(crate) saved: Result<Saved, String>,
}

impl Entry {
    /// When it was saved, as the visitor writes dates.
    pub(crate) fn when(&self) -> Option<String> {
        let ms: f64 = self.key.strip_prefix(PREFIX)?.split('-').next()?.parse().ok()?;
        Some(
            js_sys::Date::new(&ms.into())
                .to_locale_string("default", &wasm_bindgen::JsValue::UNDEFINED)
                .into(),
        )
    }
}

fn storage() -> Result<Storage, String> {
    window().local_storage().ok().flatten().ok_or_else(|| {
        "This browser does not let the page keep anything here. Save it as a file instead."
            .to_owned()
    })
}

/// Newest first.
pub(crate) fn entries() -> Result<Vec<Entry>, String> {
    let storage = storage()?;
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok()?);
    let mut keys = Vec::from_iter(keys.filter(|key| key.starts_with(PREFIX)));
    keys.sort_unstable();
    let entry = |key: String| {
        let text = storage.get_item(&key).ok()??;
        let first =
            |all: Vec<Saved>| all.into_iter().next().ok_or_else(|| "It is empty.".to_owned());
        Some(Entry {
            saved: Saved::read(&text).map_err(|problem| problem.to_string()).and_then(first),
            key,
            text,
        })
    };
    Ok(keys.into_iter().rev().filter_map(entry).collect())
}

pub(crate) fn add(saved: &Saved) -> Result<(), String> {
    let luck = getrandom::u32().unwrap_or_else(|_| (js_sys::Math::random() * 4e9) as u32);
    put(&format!("{PREFIX}{:015}-{luck:08x}", js_sys::Date::now() as u64), &saved.to_json())
}

pub(crate) fn put(key: &str, text: &str) -> Result<(), String> {
    storage()?.set_item(key, text).map_err(|_| {
        "The browser’s storage is full, so this was not kept. What was on the shelf is safe. Delete something, or save it as a file.".to_owned()
    })
}

pub(crate) fn remove(key: &str) -> Result<(), String> {
    storage()?.remove_item(key).map_err(|_| "The browser would not delete it.".to_owned())
}

/// Another tab's changes.
pub(crate) fn on_change(changed: impl Fn() + 'static) -> EventListener {
    EventListener::new(&window(), "storage", move |_| changed())
}

/// A draft that `text` is no edit of goes on the shelf first.
/// The address holds the script too, so where storage fails nothing need be said.
pub(crate) fn keep_draft(text: &str, was: &str) {
    if draft().filter(|old| old != was).is_none_or(|old| shelve(&old).is_ok()) {
        _ = put(DRAFT, text);
    }
}

fn shelve(script: &str) -> Result<(), String> {
    let is_it = |saved: &Saved| saved.link.scenario.rules.as_deref() == Some(script);
    if entries()?.iter().flat_map(|entry| &entry.saved).any(is_it) {
        return Ok(());
    }
    let link = Link::new(Scenario::script(script), View::Results);
    add(&Saved { name: "An earlier draft".to_owned(), link })
}

pub(crate) fn draft() -> Option<String> {
    storage().ok()?.get_item(DRAFT).ok()?.filter(|text| !text.trim().is_empty())
}
