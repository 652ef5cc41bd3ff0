//! Scenarios and drafts kept in the browser, and those that were deleted.

use sandtable_scenario::{Link, Saved, Scenario, View};

use super::drafts;
use super::storage::{self, DELETED};

const PREFIX: &str = "sandtable.shelf.";

#[derive(Clone, PartialEq)]
pub(crate) struct Entry {
    pub(crate) key: String,
    /// As it is stored.
    pub(crate) text: String,
    /// `Err` says why this version cannot open it.
    pub(crate) saved: Result<Saved, String>,
}

/// A script's title, or else its first line.
fn name_of(script: &str) -> String {
    let title = script
        .lines()
        .find_map(|line| line.strip_prefix("rules "))
        .or(script.trim().lines().next());
    title.unwrap_or_default().trim_matches([' ', '"', '#']).chars().take(60).collect()
}

impl Entry {
    fn new((key, text): (String, String)) -> Self {
        let saved = if key.contains(drafts::PREFIX) {
            Ok(Saved {
                name: name_of(&text),
                date: None,
                link: Link::new(Scenario::script(&text), View::Results),
            })
        } else {
            Saved::read(&text)
                .map_err(|problem| problem.to_string())
                .and_then(|all| all.into_iter().next().ok_or_else(|| "It is empty.".to_owned()))
        };
        let date = key.rsplit(['.', '-']).nth(1).and_then(|time| time.parse().ok());
        Self { saved: saved.map(|saved| Saved { date, ..saved }), key, text }
    }

    pub(crate) fn is_a_draft(&self) -> bool {
        self.key.contains(drafts::PREFIX)
    }

    pub(crate) fn is_deleted(&self) -> bool {
        self.key.starts_with(DELETED)
    }

    /// When it was saved, as the visitor writes dates.
    pub(crate) fn when(&self) -> Option<String> {
        let ms = self.saved.as_ref().ok()?.date? as f64;
        Some(
            js_sys::Date::new(&ms.into())
                .to_locale_string("default", &wasm_bindgen::JsValue::UNDEFINED)
                .into(),
        )
    }

    /// It goes among the deleted, if there is room. One that is there already goes for good.
    pub(crate) fn delete(&self) {
        storage::remove(&self.key);
        if !self.is_deleted() {
            drafts::forget(&self.text);
            _ = storage::put(&format!("{DELETED}{}", self.key), &self.text);
        }
    }

    /// Puts it back where it was saved.
    pub(crate) fn restore(&self) -> Result<(), String> {
        let key = self.key.trim_start_matches(DELETED);
        storage::put(key, &self.text).map(|()| storage::remove(&format!("{DELETED}{key}")))
    }
}

/// Newest first, as are the two below.
pub(crate) fn entries() -> Result<Vec<Entry>, String> {
    Ok(storage::all(PREFIX)?.into_iter().map(Entry::new).collect())
}

pub(crate) fn drafts() -> Vec<Entry> {
    drafts::all().into_iter().flatten().map(Entry::new).collect()
}

pub(crate) fn deleted() -> Vec<Entry> {
    storage::all(DELETED).into_iter().flatten().map(Entry::new).collect()
}

/// Adds those that are not there already, and says how many that was. They keep their dates and their order.
pub(crate) fn add(all: &[Saved]) -> Result<usize, String> {
    let undated = |saved: &Saved| Saved { date: None, ..saved.clone() }.to_json();
    let kept = Vec::from_iter(entries()?.iter().flat_map(|entry| &entry.saved).map(undated));
    let new = Vec::from_iter(all.iter().filter(|saved| !kept.contains(&undated(saved))));
    let now = js_sys::Date::now() as u64;
    for (added, saved) in new.iter().enumerate() {
        let key = storage::new_key(PREFIX, saved.date.unwrap_or(now - added as u64));
        storage::put(&key, &undated(saved)).map_err(|why| {
            if added > 0 { format!("{added} of {} were added. {why}", new.len()) } else { why }
        })?;
    }
    Ok(new.len())
}
