//! What a chart must know of its surroundings.

use gloo_events::EventListener;
use sandtable_charts::Theme;
use wasm_bindgen::prelude::*;
use web_sys::{Element, MediaQueryList, ResizeObserver};
use yew::prelude::*;

use super::{root_attribute, window};

fn dark_query() -> Option<MediaQueryList> {
    window().match_media("(prefers-color-scheme: dark)").ok()?
}

#[hook]
pub(crate) fn use_theme() -> Theme {
    // boot.js keeps the attribute, and has heard of a change before we do.
    let read = || {
        if root_attribute("data-theme").as_deref() == Some("dark") {
            Theme::Dark
        } else {
            Theme::Light
        }
    };
    let theme = use_state_eq(read);
    let setter = theme.setter();
    use_effect_with((), move |()| {
        let listener =
            dark_query().map(|q| EventListener::new(&q, "change", move |_| setter.set(read())));
        move || drop(listener)
    });
    *theme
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
