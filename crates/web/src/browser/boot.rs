//! What `static/boot.js` provides: the catalog, and the programs that it fetches.

use sandtable_scenario::Catalog;
use wasm_bindgen::prelude::*;
use web_sys::Worker;

#[wasm_bindgen(js_namespace = sandtable)]
extern "C" {
    #[wasm_bindgen(js_name = catalog)]
    fn catalog_data() -> JsValue;

    #[wasm_bindgen(js_name = runScript, catch)]
    pub(super) async fn run_script(name: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = startWorker, catch)]
    pub(super) fn start_worker(name: &str) -> Result<Worker, JsValue>;
}

pub(crate) fn catalog() -> Catalog {
    serde_wasm_bindgen::from_value(catalog_data()).expect_throw("the build writes the catalog")
}
