//! The small controls that several views share.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::browser;
use crate::state::File;

/// The text of the box, text area or list that an event came from.
pub(super) fn typed(event: impl AsRef<Event>) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

pub(super) fn alert(text: &str, remedy: Option<(&str, Callback<MouseEvent>)>) -> Html {
    html! {
        <div class="alert" role="alert">
            <p>{ text }</p>
            if let Some((label, onclick)) = remedy {
                <button {onclick}>{ label }</button>
            }
        </div>
    }
}

pub(super) fn file_chooser(
    label: &str,
    multiple: bool,
    open: Callback<Vec<(String, File)>>,
) -> Html {
    let onchange = move |event: Event| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        open.emit(browser::chosen_files(input.files()));
        // So that the same file can be chosen again.
        input.set_value("");
    };
    html! { <label class="choose">{ label }<input type="file" {multiple} {onchange} /></label> }
}

/// A progress bar, and the button that stops the work or goes on with it.
pub(super) fn meter(
    label: String,
    (done, all): (u32, u32),
    text: String,
    (action, onclick): (&str, Callback<MouseEvent>),
) -> Html {
    html! {
        <div class="meter">
            <progress max={all.to_string()} value={done.to_string()} aria-label={label} />
            <span>{ text }</span>
            <button {onclick}>{ action }</button>
        </div>
    }
}

/// A button that goes to a step of a replay, if there is such a step.
pub(super) fn step_button(label: &str, to: Option<usize>, go: &Callback<usize>) -> Html {
    let onclick = to.map(|to| go.reform(move |_| to));
    html! { <button {onclick} aria-disabled={to.is_none().to_string()}>{ label }</button> }
}

pub(super) fn step_slider(at: usize, last: usize, spoken: String, go: &Callback<usize>) -> Html {
    html! {
        <input
            type="range"
            aria-label="Step"
            aria-valuetext={spoken}
            min="0"
            max={last.to_string()}
            value={at.to_string()}
            style={format!("--filled: {:.4}", at as f64 / last.max(1) as f64)}
            oninput={go.reform(|event: InputEvent| typed(event).parse().unwrap_or(0))}
        />
    }
}

/// The handlers that send a box's text, at Enter and at a click. A sandbox would forbid a form.
pub(super) fn submits(
    node: &NodeRef,
    submit: &Callback<String>,
) -> (impl Fn(KeyboardEvent) + 'static, Callback<MouseEvent>) {
    let node = node.clone();
    let send = submit
        .reform(move |()| node.cast().as_ref().map(HtmlInputElement::value).unwrap_or_default());
    let onclick = send.reform(drop);
    (
        move |event: KeyboardEvent| {
            if event.key() == "Enter" {
                send.emit(())
            }
        },
        onclick,
    )
}

pub(super) fn toggles<E: 'static>(flag: &UseStateHandle<bool>) -> Callback<E> {
    let flag = flag.clone();
    Callback::from(move |_| flag.set(!*flag))
}
