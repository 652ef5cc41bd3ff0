//! Makes a double click on a button marked `data-once` count as one.

use std::cell::Cell;

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent};
use yew::TargetCast;

use super::window;

/// The second click is ignored wherever it lands, since the first may have moved another button there.
pub(crate) fn ignore_second_clicks() -> EventListener {
    let is_spent = Cell::new(false);
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(&window(), "click", options, move |event| {
        if is_spent.get() && event.dyn_ref::<MouseEvent>().is_some_and(|click| click.detail() > 1) {
            event.stop_propagation();
            return event.prevent_default();
        }
        is_spent.set(
            event
                .target_dyn_into::<Element>()
                .is_some_and(|target| matches!(target.closest("[data-once]"), Ok(Some(_)))),
        );
    })
}
