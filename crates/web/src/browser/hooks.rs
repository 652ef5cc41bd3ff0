//! What a component must know of its surroundings.

use gloo_events::{EventListener, EventListenerOptions};
use sandtable_charts::Theme;
use wasm_bindgen::prelude::*;
use web_sys::{Element, MediaQueryList, ResizeObserver};
use yew::prelude::*;

use super::{root_attribute, storage, window};

/// A box's text and a way to change it. It outlasts a change of tab, and a reload.
#[hook]
pub(crate) fn use_typed(name: String) -> (String, Callback<String>) {
    let text = use_state(|| storage::typed(&name));
    let setter = text.setter();
    let change = Callback::from(move |text: String| {
        storage::keep_typed(&name, &text);
        setter.set(text);
    });
    ((*text).clone(), change)
}

fn dark_query() -> Option<MediaQueryList> {
    window().match_media("(prefers-color-scheme: dark)").ok()?
}

#[hook]
pub(crate) fn use_theme() -> Theme {
    // boot.js keeps the attribute, and has heard of a change before we do.
    let read = || root_attribute("data-theme").as_deref() == Some("dark");
    let is_dark = use_state_eq(read);
    let setter = is_dark.setter();
    use_effect_with((), move |()| {
        let listener =
            dark_query().map(|q| EventListener::new(&q, "change", move |_| setter.set(read())));
        move || drop(listener)
    });
    Theme { is_dark: *is_dark, is_swapped: super::colours_are_swapped() }
}

/// Keeps a touch on anything that matches `selector` from scrolling the page. `touch-action` would
/// do that, but browsers do not heed it inside an SVG.
#[hook]
pub(crate) fn use_still_under_touch(node: &NodeRef, selector: &'static str) {
    use_effect_with(node.clone(), move |node| {
        let listener = node.cast::<Element>().map(|element| {
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&element, "touchstart", options, move |event| {
                if event
                    .target_dyn_into::<Element>()
                    .is_some_and(|it| matches!(it.closest(selector), Ok(Some(_))))
                {
                    event.prevent_default();
                }
            })
        });
        move || drop(listener)
    });
}

/// The element's width in pixels; zero until it is laid out.
#[hook]
pub(crate) fn use_width(node: &NodeRef) -> u32 {
    let width = use_state_eq(|| 0);
    let setter = width.setter();
    use_effect_with(node.clone(), move |node| {
        let watching = node.cast::<Element>().and_then(|element| {
            let watched = element.clone();
            let measure = move || setter.set(watched.client_width() as u32);
            measure();
            let callback = Closure::<dyn Fn()>::new(measure);
            let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok()?;
            observer.observe(&element);
            Some((observer, callback))
        });
        move || watching.iter().for_each(|(observer, _)| observer.disconnect())
    });
    *width
}
