//! Every script that was typed in this browser, as it last stood.

use super::storage::{self, new_key};

/// The one that was typed last. It may have no key of its own yet.
const LATEST: &str = "sandtable.draft";
pub(super) const PREFIX: &str = "sandtable.draft.";

pub(crate) fn latest() -> Option<String> {
    storage::get(LATEST).filter(|text| !text.trim().is_empty())
}

/// Each with its key, newest first.
pub(super) fn all() -> Result<Vec<(String, String)>, String> {
    let mut all = storage::all(PREFIX)?;
    if let Some(text) = latest().filter(|latest| all.iter().all(|(_, text)| text != latest)) {
        let key = new_key(PREFIX, js_sys::Date::now() as u64);
        storage::put(&key, &text)?;
        all.insert(0, (key, text));
    }
    Ok(all)
}

/// `text` takes the place of the draft that it is an edit of, and of no other.
/// The address holds the script too, so where storage fails nothing need be said.
pub(crate) fn keep(text: &str, was: Option<&str>) {
    let Ok(earlier) = all() else { return };
    if !text.trim().is_empty()
        && storage::put(&new_key(PREFIX, js_sys::Date::now() as u64), text).is_err()
    {
        return;
    }
    if storage::put(LATEST, text).is_ok() {
        earlier
            .iter()
            .filter(|(_, old)| old == text || Some(old.as_str()) == was)
            .for_each(|(key, _)| storage::remove(key));
    }
}

/// For a draft that has been deleted.
pub(super) fn forget(text: &str) {
    if latest().as_deref() == Some(text) {
        storage::remove(LATEST);
    }
}
