//! The script editor, which is JavaScript that is loaded only when it is wanted.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::Callback;

#[wasm_bindgen]
extern "C" {

    type SandtableEditor;

    #[wasm_bindgen(constructor, catch)]
    fn new(parent: &Element, text: &str, on_change: &JsValue) -> Result<SandtableEditor, JsValue>;

    #[wasm_bindgen(method, js_name = setText)]
    fn set_text(this: &SandtableEditor, text: &str);

    #[wasm_bindgen(method, js_name = setMarks)]
    fn set_marks(this: &SandtableEditor, marks: JsValue);

    #[wasm_bindgen(method, js_name = goTo)]
    fn go_to(this: &SandtableEditor, mark: JsValue);

    #[wasm_bindgen(method, js_name = showManual)]
    fn show_manual(this: &SandtableEditor, on_try: &JsValue);

    #[wasm_bindgen(method)]
    fn destroy(this: &SandtableEditor);
}

/// What to underline. Lines and columns count from 1, and a width of 0 is the whole line.
#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct Underline {
    pub(crate) line: u32,
    pub(crate) column: u32,
    pub(crate) width: u32,
    pub(crate) is_error: bool,
    pub(crate) text: String,
}

pub(crate) struct Editor {
    inner: SandtableEditor,
    _on_change: Closure<dyn Fn(String)>,
    on_try: Closure<dyn Fn(String)>,
}

fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_or_default()
}

impl Editor {
    /// `None` if it cannot be loaded. `text` is asked for only once it has been.
    pub(crate) async fn open(
        parent: Element,
        text: impl Fn() -> String,
        on_change: Callback<String>,
        on_try: Callback<String>,
    ) -> Option<Self> {
        super::boot::run_script("editor.js").await.ok()?;
        let on_change = Closure::new(move |text| on_change.emit(text));
        Some(Self {
            inner: SandtableEditor::new(&parent, &text(), on_change.as_ref()).ok()?,
            _on_change: on_change,
            on_try: Closure::new(move |text| on_try.emit(text)),
        })
    }

    pub(crate) fn set_text(&self, text: &str) {
        self.inner.set_text(text);
    }

    pub(crate) fn underline(&self, all: &[Underline]) {
        self.inner.set_marks(to_js(&all));
    }

    pub(crate) fn go_to(&self, place: &Underline) {
        self.inner.go_to(to_js(place));
    }

    pub(crate) fn show_manual(&self) {
        self.inner.show_manual(self.on_try.as_ref());
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.inner.destroy();
    }
}
