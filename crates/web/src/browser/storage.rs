//! The browser's local storage. A key is never written twice, so two tabs cannot overwrite each other.

use gloo_events::EventListener;
use js_sys::Reflect;
use wasm_bindgen_futures::JsFuture;
use web_sys::Storage;

use super::window;

/// Goes before the key of something that was deleted.
pub(super) const DELETED: &str = "sandtable.deleted.";

fn storage() -> Result<Storage, String> {
    window().local_storage().ok().flatten().ok_or_else(|| {
        "This browser does not let the page keep anything here. Save it as a file instead."
            .to_owned()
    })
}

/// Such keys sort by their time, in milliseconds.
pub(super) fn new_key(prefix: &str, time: u64) -> String {
    let luck = getrandom::u32().unwrap_or_else(|_| (js_sys::Math::random() * 4e9) as u32);
    format!("{prefix}{time:015}-{luck:08x}")
}

pub(super) fn get(key: &str) -> Option<String> {
    storage().ok()?.get_item(key).ok()?
}

/// Each key with this prefix, and its text. The newest is first.
pub(super) fn all(prefix: &str) -> Result<Vec<(String, String)>, String> {
    let storage = storage()?;
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok()?);
    let mut keys = Vec::from_iter(keys.filter(|key| key.starts_with(prefix)));
    keys.sort();
    Ok(keys.into_iter().rev().filter_map(|key| Some((key.clone(), get(&key)?))).collect())
}

/// Where there is no room, what was deleted makes way, oldest first.
pub(super) fn put(key: &str, text: &str) -> Result<(), String> {
    while storage()?.set_item(key, text).is_err() {
        let full = "The browser’s storage is full, so this was not kept. What was on the shelf is safe. Delete something, or save it as a file.";
        remove(&all(DELETED)?.pop().ok_or(full)?.0);
    }
    Ok(())
}

pub(super) fn remove(key: &str) {
    storage().iter().for_each(|storage| _ = storage.remove_item(key));
}

/// Another tab's changes.
pub(crate) fn on_change(changed: impl Fn() + 'static) -> EventListener {
    EventListener::new(&window(), "storage", move |_| changed())
}

/// Whether the browser promises not to clear the storage by itself. Firefox puts a request to the visitor.
pub(crate) async fn is_persistent(may_request: bool) -> bool {
    let navigator = window().navigator();
    if !Reflect::has(&navigator, &"storage".into()).unwrap_or(false) {
        return false;
    }
    let Ok(promise) =
        (if may_request { navigator.storage().persist() } else { navigator.storage().persisted() })
    else {
        return false;
    };
    JsFuture::from(promise).await.is_ok_and(|answer| answer.is_truthy())
}

/// What this tab has in a box and has not yet used.
pub(crate) fn typed(name: &str) -> String {
    let stored = window()
        .session_storage()
        .ok()
        .flatten()
        .and_then(|storage| storage.get_item(&format!("sandtable.typed.{name}")).ok()?);
    stored.unwrap_or_default()
}

pub(crate) fn keep_typed(name: &str, text: &str) {
    if let Ok(Some(storage)) = window().session_storage() {
        _ = storage.set_item(&format!("sandtable.typed.{name}"), text);
    }
}
