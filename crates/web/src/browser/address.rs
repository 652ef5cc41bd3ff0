//! The address bar and the history.

use gloo_events::EventListener;
use wasm_bindgen::JsValue;
use yew::Callback;

use super::window;

/// Browsers refuse a burst of history changes, so what is not yet written is kept and tried again.
#[derive(Default)]
pub(crate) struct Address {
    unwritten: Option<String>,
    is_new_entry: bool,
}

impl Address {
    pub(crate) fn fragment() -> String {
        window().location().hash().unwrap_or_default()
    }

    /// The address without its fragment.
    pub(crate) fn base() -> String {
        let address = window().location().href().unwrap_or_default();
        address.split('#').next().unwrap_or_default().to_owned()
    }

    pub(crate) fn on_navigation(arrived: Callback<String>) -> EventListener {
        EventListener::new(&window(), "popstate", move |_| arrived.emit(Self::fragment()))
    }

    pub(crate) fn push(&mut self, fragment: String) {
        self.is_new_entry = true;
        self.replace(fragment);
    }

    pub(crate) fn replace(&mut self, fragment: String) {
        self.unwritten = Some(fragment);
    }

    /// True when nothing is left to write.
    pub(crate) fn write(&mut self) -> bool {
        let Some(fragment) = &self.unwritten else { return true };
        if let (Ok(history), true) = (window().history(), Self::fragment() != *fragment) {
            // Safari refuses by throwing and Chromium in silence, so the result is read back.
            let _ = if self.is_new_entry {
                history.push_state_with_url(&JsValue::NULL, "", Some(fragment))
            } else {
                history.replace_state_with_url(&JsValue::NULL, "", Some(fragment))
            };
        }
        if Self::fragment() == *fragment {
            *self = Self::default();
        }
        self.unwritten.is_none()
    }
}
