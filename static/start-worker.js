// Loads the worker's WebAssembly. The query names the build, to keep stale copies out.
/* global wasm_bindgen */
importScripts(`./sandtable-worker.js${location.search}`);

// A rejected promise would not reach the page, but a thrown error does.
// @ts-expect-error: the imported script defines it.
wasm_bindgen({ module_or_path: `./sandtable-worker_bg.wasm${location.search}` }).catch(() => {
  setTimeout(() => {
    throw new Error("its WebAssembly did not load");
  });
});
