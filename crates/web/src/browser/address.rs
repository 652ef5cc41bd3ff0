//! The address bar and the history.

use gloo_events::EventListener;
use wasm_bindgen::JsValue;
use yew::Callback;

use super::{is_framed, is_single_file, meta, window};

/// Browsers refuse a burst of history changes, so what is not yet written is kept and tried again.
#[derive(Default)]
pub(crate) struct Address {
    unwritten: Option<String>,
    is_new_entry: bool,
}

impl Address {
    /// From the address, or else the one that a downloaded file was given.
    pub(crate) fn fragment() -> String {
        let address = window().location().href().unwrap_or_default();
        address
            .find('#')
            .map(|at| address[at..].to_owned())
            .or_else(|| meta("sandtable-link"))
            .unwrap_or_default()
    }

    /// What goes before a link's fragment. The single file's own address is no use to anybody else.
    pub(crate) fn base() -> Option<String> {
        if is_single_file() {
            return meta("sandtable-home");
        }
        window().location().href().ok()?.split(['?', '#']).next().map(str::to_owned)
    }

    pub(crate) fn open_beside(fragment: &str) {
        let address = Self::base().unwrap_or_default() + fragment;
        _ = window().open_with_url_and_target_and_features(&address, "_blank", "noopener");
    }

    pub(crate) fn on_navigation(arrived: Callback<String>) -> EventListener {
        EventListener::new(&window(), "popstate", move |_| arrived.emit(Self::fragment()))
    }

    pub(crate) fn push(&mut self, fragment: String) {
        // A frame's history is its host's.
        self.is_new_entry = !is_framed();
        self.replace(fragment);
    }

    pub(crate) fn replace(&mut self, fragment: String) {
        self.unwritten = Some(fragment);
    }

    /// Whether the editor was open on this history entry. A copied address does not say.
    pub(crate) fn has_editor() -> bool {
        window().history().and_then(|history| history.state()).is_ok_and(|state| state.is_truthy())
    }

    /// True when nothing is left to write.
    pub(crate) fn write(&mut self, has_editor: bool) -> bool {
        let Some(fragment) = &self.unwritten else { return true };
        let is_new = Self::fragment() != *fragment;
        if let (Ok(history), true) =
            (window().history(), is_new || Self::has_editor() != has_editor)
        {
            // Safari refuses by throwing and Chromium in silence, so the result is read back.
            let _ = if self.is_new_entry && is_new {
                history.push_state_with_url(&JsValue::from(has_editor), "", Some(fragment))
            } else {
                history.replace_state_with_url(&JsValue::from(has_editor), "", Some(fragment))
            };
        }
        if Self::fragment() == *fragment {
            *self = Self::default();
        }
        self.unwritten.is_none()
    }
}
